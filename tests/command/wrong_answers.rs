use serde_json::{Value, json};

use crate::{MINE, SELF, minecart};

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

#[test]
fn minecart_passes_its_own_judge_by_stdin_and_by_path() {
    assert_eq!(minecart(&["judge", "--json", "--", SELF], "").json()[0]["passed"], true);
    let run =
        minecart(&["judge", "--part", "2", "--map", MINE, "--", SELF, "--part", "2", "{}"], "");
    assert!(run.out.starts_with("Passed"), "{}", run.out);
}

#[test]
fn a_solver_that_ignores_the_map_or_does_one_part_is_told_so() {
    let run = minecart(&["judge", "--", SELF, MINE], "");
    assert!(run.status == 1 && run.out.contains("seems not to read our map"), "{}", run.out);
    assert!(
        minecart(&["judge", "--", SELF, "--part", "1"], "").out.contains("--part 1 or --part 2")
    );
    minecart(&["judge", "--", "no such solver"], "").fails(2, "no shell is involved");
}

#[cfg(unix)]
mod with_shell_scripts {
    use std::process::Command;

    use super::SELF;
    use crate::minecart;

    fn failure(options: &[&str], script: &str) -> String {
        let run =
            minecart(&[&["judge", "--json"], options, &["--", "sh", "-c", script]].concat(), "");
        run.json()[0]["failure"].as_str().unwrap().to_owned()
    }

    #[test]
    fn kinds_of_failure_are_told_apart() {
        assert_eq!(failure(&[], "exit 3"), "crash");
        assert_eq!(failure(&[], "echo hello"), "unreadable");
        assert_eq!(failure(&[], "yes"), "unreadable");
        assert_eq!(failure(&[], "echo $$,1 1,1"), "varies");
    }

    #[test]
    fn the_repeat_command_repeats_the_failure() {
        let swap = format!("'{SELF}' --part 1 | sed 's/\\(.*\\),\\(.*\\)/\\2,\\1/'");
        let report =
            &minecart(&["judge", "--json", "--part", "1", "--", "sh", "-c", &swap], "").json()[0];
        assert_eq!(report["mistakes"][0], "x-and-y-swapped");
        let repeat =
            report["repeat"].as_str().unwrap().replacen("minecart", &format!("'{SELF}'"), 1);
        let again = Command::new("sh").args(["-c", &repeat]).output().unwrap();
        assert!(
            String::from_utf8(again.stdout).unwrap().starts_with("The solver gives a wrong answer")
        );
    }
}
