//! Maps that may not be published with the project, from the folder that `MINECART_MAPS` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::minecart;

fn folder() -> PathBuf {
    std::env::var_os("MINECART_MAPS").expect("MINECART_MAPS is not set").into()
}

#[test]
#[ignore = "needs MINECART_MAPS: a folder of maps with an expected.tsv"]
fn every_map_gives_its_expected_result() {
    let folder = folder();
    let table =
        std::fs::read_to_string(folder.join("expected.tsv")).expect("no expected.tsv there");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());

    for row in rows {
        let path = folder.join(row[0]);
        assert!(path.is_file(), "{} is missing", row[0]);
        let run = minecart(&["--json", path.to_str().unwrap()], "");
        let result = &run.json()[0];
        let text = |value: &Value| if value.is_null() { String::new() } else { value.to_string() };
        let cell = |at: &Value| {
            if at.is_null() { String::new() } else { format!("{},{}", at["x"], at["y"]) }
        };
        let (first, last) = (&result["first_crash"], &result["last_cart"]);
        let found = [
            result["ending"].as_str().unwrap_or("refused").to_owned(),
            text(&result["crashes"]),
            cell(first),
            text(&first["tick"]),
            cell(last),
            text(&last["tick"]),
        ];
        assert_eq!(found, row[1..7], "{}", row[0]);
        assert_eq!(run.status, if ["refused", "derailed"].contains(&row[1]) { 2 } else { 0 });
    }
}

#[test]
#[ignore = "needs MINECART_MAPS: a folder with damaged copies in pasted/"]
fn no_damaged_copy_gives_another_answer_in_silence() {
    let solve = |name: &str| minecart(&[folder().join(name).to_str().unwrap()], "");
    let messages = [
        ("rule-on-top", "line 1, column 1: this line is not part of the track"),
        ("diff-prefix", "column 1: this column is not part of the track"),
        ("quote-prefix", "column 1: this column is not part of the track"),
        ("double-spaced", "broken here, probably because every second line is empty"),
        ("doubled-backslashes", r"broken here, probably because every \ is written twice"),
        ("collapsed-spaces", "broken here, probably because each group of spaces became one"),
        ("twice", "the same track 2 times"),
        ("stacked-frames", "the same track 4 times"),
        ("cart-across-its-rail", "the cart at 2,0 starts on the wrong kind of track"),
        ("cart-on-a-junction", "the cart at 4,1 starts on the wrong kind of track"),
        ("trimmed-beside-curves", "read with 1 space at its start"),
        ("trimmed-two-indents", "read with 1 space at its start"),
        ("answers-only", "there is no map"),
    ];
    for (name, message) in messages {
        let run = solve(&format!("pasted/{name}.txt"));
        assert!(run.err.contains(message), "{name}: {}", run.err);
    }
    let clean = solve("real/01.txt").out;
    for file in std::fs::read_dir(folder().join("pasted")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let run = solve(path.to_str().unwrap());
            assert_eq!(run.out == clean, run.err.is_empty(), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs MINECART_MAPS: a folder with rejected/answers.tsv"]
fn real_rejected_answers_are_mostly_explained() {
    let table = std::fs::read_to_string(folder().join("rejected/answers.tsv")).unwrap();
    let is_explained = |row: &&str| {
        let row: Vec<&str> = row.split('\t').collect();
        let map = folder().join("rejected").join(row[0]);
        let run =
            minecart(&["diagnose", map.to_str().unwrap(), row[2], "--part", row[1], "--json"], "");
        let first = run.json()[0]["mistakes"][0].clone();
        // Where the table names a mistake of the catalogue, that must come first.
        let named = row[3].split([' ', ';']).next().filter(|word| word.contains('-'));
        assert!(named.is_none_or(|name| first == name), "{}: {first}", row[2]);
        !first.is_null()
    };
    assert!(table.lines().skip(1).filter(is_explained).count() >= 13);
}

#[test]
#[ignore = "needs MINECART_MAPS: a folder with real/ and saved/"]
fn rejected_answers_with_a_published_fix_are_explained() {
    for (map, answer, mistake) in [
        ("real/14.txt", "93,8", "vacated-cell-crashes"),
        ("real/17.txt", "106,119", "negative-remainder"),
        ("saved/first-line-trimmed.txt", "73,122", "trimmed-input"),
    ] {
        let map = folder().join(map);
        let run =
            minecart(&["diagnose", map.to_str().unwrap(), answer, "--part", "2", "--json"], "");
        let mistakes = &run.json()[0]["mistakes"];
        assert!(mistakes.as_array().unwrap().contains(&mistake.into()), "{answer}: {mistakes}");
    }
}
