use serde_json::{Value, json};

use crate::{Folder, MINE, minecart};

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

fn diagnose_mine(answer: &str, options: &[&str]) -> crate::Run {
    minecart(&[&["diagnose", MINE, answer, "--part", "2"], options].concat(), "")
}

#[test]
fn diagnose_replays_mistakes_alone_and_in_pairs() {
    let names = |answer| diagnose_mine(answer, &["--json"]).json()[0]["mistakes"].clone();
    assert_eq!(names("95,116"), json!(["wrong-move-order"]));
    assert_eq!(names("116,95"), json!(["wrong-move-order", "x-and-y-swapped"]));
    assert_eq!(names("999,999"), json!([]));
    assert!(diagnose_mine("999,999", &[]).out.contains("minecart judge --"));
}

#[test]
fn diagnose_says_what_a_mistake_gives_and_offers_a_map_to_check_it() {
    let text = diagnose_mine("34,121", &[]).out;
    assert!(text.contains("You get exactly this answer if you make this mistake:"), "{text}");

    let check = &diagnose_mine("34,121", &["--json"]).json()[0]["test_map"];
    let map = check["map"].as_str().unwrap();
    let right = minecart(&["--part", "2"], map).out.trim().to_owned();
    let (x, y) = right.split_once(',').unwrap();
    assert_ne!(x, y);
    assert_eq!(check["expected"], right);
    assert_eq!(check["answers"], json!([[format!("{y},{x}")]]));
    assert!(map.lines().all(|row| text.contains(row.trim_end())), "{text}");
    assert!(text.contains(&format!("\"x-and-y-swapped\", it prints {y},{x}")), "{text}");
}

#[test]
fn a_pair_that_could_fit_by_chance_is_only_a_guess() {
    let run = minecart(
        &["diagnose", "-", "1,8", "--part", "2", "--json"],
        "/-->-<-------\\\n\\-------<----/\n",
    );
    let result = &run.json()[0];
    assert_eq!(result["mistakes"], json!([]));
    assert!(result["guesses"].to_string().contains(r#"["x-and-y-swapped","last-tick-cut-short"]"#));
}

#[test]
fn an_answer_beside_the_right_one_or_an_explained_one_gets_a_remark() {
    let near = |answer| diagnose_mine(answer, &["--json"]).json()[0]["near"].clone();
    let sideways = |answers: [&'static str; 2]| {
        answers.map(near).into_iter().find(|near| !near.is_null()).unwrap()
    };
    assert_eq!(
        sideways(["121,35", "122,34"]),
        json!({ "part": 2, "answer": "121,34", "mistakes": [] })
    );
    assert_eq!(sideways(["95,117", "96,116"])["mistakes"], json!(["wrong-move-order"]));
}

#[test]
fn diagnose_says_what_it_did_not_try_to_the_end() {
    let (left, right) = ("-".repeat(100_000), "-".repeat(120_008));
    let indent = " ".repeat(left.len() + 2);
    let marathon = format!("/>{left}\\\n\\-{left}/>{right}\\\n{indent}\\-{right}/\n");
    let run = minecart(&["diagnose", "-", "1,1", "--part", "1"], marathon);
    assert!(run.words().contains("we could not try most"), "{}", run.out);
}

#[test]
fn without_spoilers_no_answer_is_shown() {
    let runs = [
        diagnose_mine("95,116", &["--no-spoilers"]),
        diagnose_mine("121,35", &["--no-spoilers", "--json"]),
    ];
    for run in runs {
        assert!(
            run.status == 1 && !["43,98", "121,34"].iter().any(|answer| run.out.contains(answer)),
            "{}",
            run.out
        );
    }
}

#[test]
#[cfg(unix)]
fn without_spoilers_judge_hides_the_answer_to_the_smallest_input() {
    let input = minecart(&["generate", "--size", "50x50", "--seed", "3"], "").out;
    let answer = minecart(&["--part", "1"], &*input).out.trim().to_owned();
    let project = Folder::with(&[("input.txt", &input)]);
    let swapped = format!(r"'{}' --part 1 input.txt | sed 's/\(.*\),\(.*\)/\2,\1/'", crate::SELF);

    let shown = project.judge(".", &["--", "sh", "-c", &swapped]);
    assert!(shown.out.contains(&answer), "{}", shown.out);
    let hidden = project.judge(".", &["--no-spoilers", "--", "sh", "-c", &swapped]);
    assert!(hidden.out.contains("input.txt") && !hidden.out.contains(&answer), "{}", hidden.out);
}

#[test]
fn cases_have_the_right_answers_and_never_replace_a_file() {
    let folder = Folder::with(&[("taken/case-03.txt", "mine")]);
    let write =
        |name: &str| minecart(&["cases", "--json", "-o", folder.path(name).to_str().unwrap()], "");
    write("taken").fails(2, "case-03.txt is there already");
    assert_eq!(
        (folder.read("taken/case-03.txt"), folder.path("taken/case-01.txt").exists()),
        ("mine".into(), false)
    );
    for case in write("new").json() {
        let map = folder.read(&format!("new/{}.txt", case["name"].as_str().unwrap()));
        let answer = |part| minecart(&["--part", part], &*map).out.trim().to_owned();
        assert_eq!(
            [&case["map"], &case["part1"], &case["part2"]],
            [&json!(map), &json!(answer("1")), &json!(answer("2"))]
        );
    }
    assert_eq!(write("new").status, 0);
}
