//! Maps that were damaged on their way to a file. None may give another answer in silence.

use minecart::{Cause, Damage, Ending, Generator, Heading, Map, Note, Part, Position, solve};
use proptest::prelude::*;

use crate::{map, seeded};

const MINE: &str = include_str!("../../examples/mine.txt");
const SMALL: &str = include_str!("../../examples/small.txt");

fn each_line(text: &str, edit: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| edit(line) + "\n").collect()
}

fn collapse_spaces(line: &str) -> String {
    let mut symbols: Vec<char> = line.chars().collect();
    symbols.dedup_by(|a, b| (*a, *b) == (' ', ' '));
    symbols.into_iter().collect()
}

fn without_lines(text: &str, lost: impl std::ops::RangeBounds<usize>) -> String {
    let kept = text.lines().enumerate().filter(|(y, _)| !lost.contains(y));
    kept.map(|(_, line)| format!("{line}\n")).collect()
}

fn damaged_copies(text: &str) -> [(String, Damage); 6] {
    [
        (text.replace('\n', "\n\n"), Damage::DoubleSpaced),
        (text.replace('\\', r"\\"), Damage::DoubledBackslashes),
        (each_line(text, collapse_spaces), Damage::CollapsedSpaces),
        (each_line(text, |line| line.trim().into()), Damage::TrimmedLines),
        (without_lines(text, ..3), Damage::CutOff(Heading::North)),
        (without_lines(text, text.lines().count() * 2 / 3..), Damage::CutOff(Heading::South)),
    ]
}

#[test]
fn a_damaged_puzzle_input_is_refused_and_the_damage_named() {
    for (text, damage) in damaged_copies(MINE) {
        assert_eq!(solve(&text).unwrap_err().cause, Cause::Damaged(damage));
    }
}

#[test]
fn a_smaller_map_of_loops_is_read_with_a_note() {
    for (text, expected) in damaged_copies(SMALL) {
        let read = map(&text);
        let found = read.notes().iter().find_map(|note| match *note {
            Note::LooseEnds { damage, .. } => Some(damage),
            _ => None,
        });
        assert_eq!(found, Some(expected), "\n{text}");
    }
}

#[test]
fn one_loose_end_is_enough_to_refuse_a_puzzle_input_even_on_a_curve() {
    let gap = MINE.replacen("-----", "-- --", 1);
    assert_eq!(solve(&gap).unwrap_err().cause, Cause::Damaged(Damage::Other));
    let last_line = MINE.lines().last().unwrap();
    let error = solve(&format!("{MINE}{last_line}")).unwrap_err();
    assert!(matches!(error.cause, Cause::Damaged(_)) && error.line == 150, "{error}");
}

#[test]
fn a_doubled_line_with_a_curve_at_the_edge_is_not_called_cut_off() {
    let lines: Vec<&str> = MINE.lines().collect();
    let has_edge_curve =
        |&y: &usize| lines[y].starts_with(['/', '\\']) || lines[y].ends_with(['/', '\\']);
    let rows: Vec<usize> = (1..lines.len()).filter(has_edge_curve).collect();
    assert!(rows.len() > 2);
    for y in rows {
        let text = [&lines[..=y], &lines[y..]].concat().join("\n");
        assert_eq!(solve(&text).unwrap_err().cause, Cause::Damaged(Damage::Other), "row {y}");
    }
    let cut = each_line(MINE, |line| line[3..].into());
    assert_eq!(solve(&cut).unwrap_err().cause, Cause::Damaged(Damage::CutOff(Heading::West)));
}

#[test]
fn a_puzzle_input_without_its_carts_is_noted() {
    let bare = map(&MINE.replace(['<', '>'], "-").replace(['^', 'v'], "|"));
    assert_eq!(bare.notes(), [Note::NoCarts]);
    assert_eq!(bare.solve().explain(Part::One), "the map has no carts");
}

#[test]
fn a_cart_typed_as_a_capital_is_named() {
    let advice = solve(&MINE.replace('v', "V")).unwrap_err().cause.advice();
    assert!(advice.contains("capital V"), "{advice}");
}

#[test]
fn a_test_line_or_a_broken_loop_beside_a_drawing_is_track() {
    let drawings = [
        ("v /><\\\n| |  |\n^ \\--/\n", "4,0"),
        ("v/>-<\\\n||   |\n^\\---/\n", "3,0"),
        (">-<\n/>--\\\n\\---/\n", "1,0"),
        ("/ -\\\n\\--/\n/><\\\n\\--/\n", "2,2"),
    ];
    for (text, crash) in drawings {
        assert_eq!(solve(text).unwrap().part1().unwrap().to_string(), crash, "\n{text}");
    }
}

#[test]
fn stray_lines_and_columns_are_refused_at_any_size() {
    for text in [MINE, SMALL, "/>-<\\\n\\---/\n"] {
        for top in ["---\n", "+++\n---\n\n", "|\n", "  +--+\n", "\\\n", "//\n---\n"] {
            let error = solve(&format!("\n{top}{text}")).unwrap_err();
            assert_eq!((error.line, error.cause), (2, Cause::StrayLine), "{top}");
        }
        for prefix in ["+", "-", "> ", ">> ", "| ", "  + ", "// ", "/"] {
            let error = solve(&each_line(text, |line| format!("{prefix}{line}"))).unwrap_err();
            assert_eq!(error.cause, Cause::StrayColumn, "{prefix}");
        }
    }
}

#[test]
fn drawings_with_loose_ends_get_no_note() {
    for text in ["->>-", ">--+<<-\n   |\n", ">-<\n/>\\\n\\-/\n", "|\nv\n|\n^\n|\n", ">-\n\n>-\n"] {
        assert_eq!(map(text).notes(), [], "{text}");
    }
}

#[test]
fn the_same_track_several_times_is_noted() {
    assert_eq!(map(&MINE.repeat(2)).notes(), [Note::Repeated(2)]);
    let frames: Vec<String> = map(SMALL).timeline().take(9).map(|now| now.to_string()).collect();
    assert_eq!(map(&frames.join("\n")).notes(), [Note::Repeated(9)]);
    assert_eq!(map(&format!("{SMALL}{MINE}")).notes(), []);
}

#[test]
fn a_derailment_is_blamed_on_the_cart_that_hides_a_rail() {
    for (text, x, y) in [("/--v-\\\n\\-<--/\n", 3, 0), ("/--\\\n|/-<\\\n\\+-/|\n \\>-/\n", 3, 1)] {
        let read = map(text);
        let Ending::Derailed(off) = read.solve().ending else { panic!("{text}") };
        assert_eq!(read.damage_at(off.loose_end()), Damage::HiddenRail(Position { x, y }));
    }
}

/// Small loops laid over one another. Where two share a corner, one curve serves both.
fn tangle() -> impl Strategy<Value = String> {
    let rectangle = (0..7usize, 0..3usize, 1..4usize, 1..3usize);
    proptest::collection::vec(rectangle, 2..12).prop_map(|rectangles| {
        let mut grid = [[b' '; 11]; 6];
        for (left, top, width, height) in [(2, 0, 2, 1)].into_iter().chain(rectangles) {
            let (right, bottom, mut drawn) = (left + width, top + height, grid);
            let corners = [
                (left, top, b'/'),
                (right, top, b'\\'),
                (left, bottom, b'\\'),
                (right, bottom, b'/'),
            ];
            let across = (left + 1..right).flat_map(|x| [(x, top, b'-'), (x, bottom, b'-')]);
            let down = (top + 1..bottom).flat_map(|y| [(left, y, b'|'), (right, y, b'|')]);
            let fits = corners.into_iter().chain(across).chain(down).all(|(x, y, new)| {
                drawn[y][x] = match (drawn[y][x], new) {
                    (b' ', _) | (b'/', b'/') | (b'\\', b'\\') => new,
                    (b'-', b'|') | (b'|', b'-') => b'+',
                    _ => return false,
                };
                true
            });
            if fits {
                grid = drawn;
            }
        }
        grid.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect()
    })
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn closed_maps_have_no_loose_ends(text in tangle()) {
        prop_assert_eq!(map(&text).loose_ends().next(), None);
        prop_assert_eq!(map(&text).to_string(), text);
    }

    #[test]
    fn an_indent_is_restored_rightly_or_doubted(text in tangle()) {
        let read = map(text.trim_start());
        let is_doubted = read.notes().iter().any(|note| matches!(note, Note::LooseEnds { .. }));
        let is_another_closed_map = read.notes().is_empty() && read.loose_ends().next().is_none();
        prop_assert!(read.to_string() == text || is_doubted || is_another_closed_map, "\n{}", text);
    }

    #[test]
    fn every_derailment_is_at_a_loose_end(text in r"([-|/\\+<>^v ]{5}\n){4}") {
        if let Ok(read) = text.parse::<Map>() && let Ending::Derailed(off) = read.solve().ending {
            prop_assert!(read.loose_ends().any(|end| end == off.loose_end()));
        }
    }
}

/// The copies of a text in which line `y` is doubled or lost, every line is doubled, `mark`
/// stands on top or before each row, or the first rows or columns are lost.
fn slips(text: &str, y: usize, mark: &str) -> [String; 7] {
    let mut doubled: Vec<&str> = text.lines().collect();
    doubled.insert(y, doubled[y]);
    [
        doubled.join("\n"),
        without_lines(text, y..=y),
        each_line(text, |line| format!("{line}\n{line}")),
        format!("{mark}\n{text}"),
        each_line(text, |line| format!("{mark}{line}")),
        without_lines(text, ..=y % 3),
        each_line(text, |line| line[1 + y % 3..].into()),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_puzzle_input_with_a_loose_end_never_gives_another_result(
        seed: u64,
        side in 60..=150u32,
        line in 0..150usize,
        mark in r"[-|/\\+<>^v ]{1,3}|[-|/\\+<>^v ]{4,12}",
    ) {
        let text = Generator::new(seed).size(side, side).any_ending(true).generate().unwrap();
        let (right, height) = (map(&text).solve(), side as usize);
        // The outer lines have the fewest rails, so damage to them is the hardest to see.
        for y in [0, 1, line % height, height - 2, height - 1] {
            for copy in slips(&text, y, &mark) {
                if let Ok(read) = copy.parse::<Map>() {
                    let is_closed = read.loose_ends().next().is_none();
                    prop_assert!(is_closed || read.solve() == right, "\n{}", copy);
                }
            }
        }
    }
}
