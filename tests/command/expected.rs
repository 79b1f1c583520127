//! Maps that may not be published with the project, from the folder that `MINECART_MAPS` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::minecart;

#[test]
#[ignore = "needs MINECART_MAPS: a folder of maps with an expected.tsv"]
fn every_map_gives_its_expected_result() {
    let folder =
        PathBuf::from(std::env::var_os("MINECART_MAPS").expect("MINECART_MAPS is not set"));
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
