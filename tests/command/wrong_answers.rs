use serde_json::{Value, json};

use crate::{MINE, minecart};

fn diagnose(map: &str, answer: &str, options: &[&str]) -> (i32, Value) {
    let run = minecart(&[&["diagnose", "-", answer, "--json"], options].concat(), map);
    let object = &run.json()[0];
    assert_eq!(object["correct"], run.status == 0);
    (run.status, object["mistakes"].clone())
}

#[test]
fn diagnose_tells_right_answers_from_misprints() {
    let mine = std::fs::read_to_string(MINE).unwrap();
    assert_eq!(diagnose(&mine, "43,98", &[]), (0, json!([])));
    assert_eq!(diagnose(&mine, "(121, 34)", &["--part", "2"]), (0, json!([])));
    assert_eq!(diagnose(&mine, "43,98", &["--part", "2"]), (1, json!(["other-part"])));
    assert_eq!(diagnose(&mine, "34,121", &[]), (1, json!(["x-and-y-swapped"])));
    assert_eq!(diagnose(&mine, "44,99", &[]), (1, json!(["one-based-coordinates"])));
}

#[test]
fn diagnose_replays_mistakes_alone_and_in_pairs() {
    let map = "/-->-<-------\\\n\\-------<----/\n";
    let names = |answer| diagnose(map, answer, &["--part", "2"]).1.to_string();
    assert!(names("8,1").contains("last-tick-cut-short"));
    assert!(names("1,8").contains("last-tick-cut-short") && names("1,8").contains("swapped"));
    assert_eq!(names("99,99"), "[]");
    assert!(minecart(&["diagnose", "-", "99,99"], map).out.contains("minecart judge --"));
}
