use minecart::{Cause, Ending, Map, Note, Size, solve};
use proptest::prelude::*;

use crate::{map, seeded};

const CLEAN: &str = "  /->-\\ \n/-+-\\ | \n| \\-+</ \n\\->-/   \n";

#[test]
fn text_as_people_save_it_reads_like_the_clean_text() {
    let saved = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.lines().map(|line| line.trim_end().to_owned() + "\n").collect(),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("\u{200b}{}\x1a", CLEAN.replace('+', "+\u{2060}")),
        format!("\n\r\n{CLEAN}\n\n"),
    ];
    for text in saved {
        assert_eq!(solve(&text), solve(CLEAN), "{text:?}");
        assert_eq!(map(&text).notes(), []);
    }
}

#[test]
fn a_trimmed_first_line_gets_its_indent_back() {
    let trimmed = map(CLEAN.trim_start());
    assert_eq!(trimmed.notes(), [Note::IndentRestored(2)]);
    assert_eq!(trimmed.to_string(), CLEAN);
}

#[test]
fn a_first_line_beyond_repair_is_taken_as_given_and_blamed() {
    let text = "/->--\\\n  |  |\n  \\>-/\n";
    assert_eq!(map(text).to_string(), text);
    let Ending::Derailed(derailment) = solve("/<---\\\n  |  |\n  \\>-/\n").unwrap().ending else {
        panic!()
    };
    assert!(derailment.at_trimmed_line);
}

#[test]
fn an_ordinary_loose_end_is_not_blamed_on_trimming() {
    for text in ["-<<", "<-\\\n  ^\n", "<--\n<--\n"] {
        let Ending::Derailed(derailment) = solve(text).unwrap().ending else { panic!() };
        assert!(!derailment.at_trimmed_line, "{text}");
    }
}

#[test]
fn margins_count_and_are_noted() {
    let margin = map(" \n  ><\n");
    assert_eq!(margin.notes(), [Note::LeftMargin(2), Note::TopMargin(1)]);
    assert_eq!(margin.solve().part1().unwrap().to_string(), "3,1");
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let cases = [
        ("--\n-\t-", 2, 2, Cause::Tab),
        ("\n\nDay 13\n--", 3, 1, Cause::Title),
        ("\u{a0}-&gt;-", 1, 3, Cause::HtmlEscape),
        ("->-X-v", 1, 4, Cause::CrashMarker),
        ("let map = r\"->-\n--\";", 1, 1, Cause::SourceCode),
        ("```\n->-\n```", 1, 1, Cause::SourceCode),
        ("Please log in first.", 1, 1, Cause::WebPage),
        ("<!DOCTYPE html>", 1, 2, Cause::WebPage),
        ("-\0-\0", 1, 2, Cause::NotText),
        ("--─v", 1, 3, Cause::Stray('─')),
        ("-\x1b[31m>", 1, 2, Cause::Stray('\x1b')),
        ("/>\t\\\n  \\-/", 1, 3, Cause::Tab),
        ("--\r-?-\n--\n", 2, 2, Cause::Stray('?')),
        ("Part 1: 7,3", 1, 1, Cause::NoMap),
        ("-V-", 1, 2, Cause::Stray('V')),
        ("", 1, 1, Cause::NoTrack),
        (" \n  \n", 1, 1, Cause::NoTrack),
    ];
    for (text, line, column, cause) in cases {
        let error = solve(text).unwrap_err();
        assert_eq!((error.line, error.column, error.cause), (line, column, cause), "{text:?}");
    }
}

#[test]
fn the_size_goes_by_the_number_of_cells() {
    let sizes = [2_499, 2_500, 100_000, 100_001].map(|cells| map(&"-".repeat(cells)).size());
    assert_eq!(sizes, [Size::Example, Size::Puzzle, Size::Puzzle, Size::Large]);
}

#[test]
fn the_limits_are_enforced() {
    let flag = format!("{}{}", "-".repeat(100_000), "\n|".repeat(1_000));
    assert_eq!(solve(&flag).unwrap_err().cause, Cause::TooManyCells);
    let zeros = String::from_utf8(vec![0; Map::MAX_BYTES + 1]).unwrap();
    assert_eq!(solve(&zeros).unwrap_err().cause, Cause::TooManyBytes);
}

/// A map prints as text that reads as the same map; an error points into the text.
fn reads_or_points_at_the_fault(text: &str) {
    match text.parse::<Map>() {
        Ok(read) => assert_eq!(solve(&read.to_string()).unwrap().part1(), read.solve().part1()),
        Err(error) => assert!(error.line <= text.split(['\n', '\r']).count()),
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in any::<Vec<u8>>()) {
        reads_or_points_at_the_fault(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn nor_does_text_that_is_nearly_a_map(text in "[-|/\\\\+<>^v \n\r\u{a0}]{0,40}[\u{feff}é&X]?") {
        reads_or_points_at_the_fault(&text);
    }

    #[test]
    fn every_trimmed_closed_map_is_restored(seed: u64, width in 5..30u32, height in 5..12u32) {
        let request = minecart::Generator::new(seed).size(width, height).carts(0);
        let text = request.generate().unwrap();
        prop_assert_eq!(map(&text).notes().len(), 0);
        prop_assert_eq!(map(text.trim_start()).to_string(), text);
    }
}
