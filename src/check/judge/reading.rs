//! Finds the answers in whatever a solver prints.

use std::sync::LazyLock;

use crate::Position;
use regex_lite::{Captures, Regex};

/// The answers to parts 1 and 2.
pub type Reading = [Option<Position>; 2];

/// Of a longer line, such as a dump of the whole state, only the start is read.
const LONGEST_LINE: usize = 2_000;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are fixed, and tested")
}

/// `x=7, y=3` in either order; a list of numbers with commas; `[7 3]`; or `(7+3j)`.
static CELL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?i)\b(?<axis>x|y|col|row)["']?\s*[:=]\s*(?<a>\d+)\W{1,4}(?:x|y|col|row)["']?\s*[:=]\s*(?<b>\d+)"#,
        r"|(?<list>\d+(?:\.\d+)*(?:\s?,\s*-?\d+(?:\.\d+)*)+)(?<unit>\s?(?:[nuµμm]?s|sec\w*|ticks|bytes)\b)?",
        r"|[(\[{](?<c>\d+)(?:\s+|\+)(?<d>\d+)[ji]?[)\]}]",
    ))
});

/// Words that say which part follows, in groups: surely 1, surely 2, probably 1, probably 2.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:part|p|star|answer|solution|task)[\s_#-]*(?:(1|one|a|i)|(2|two|b|ii))\b",
        r"|(first)|(?:(?:last|final)[\s_]+(?:crash|colli)|(last|final|remaining|surviv))",
    ))
});

/// Part 1 is the first cell labelled as such, or else the first cell. Part 2 is the last cell
/// labelled as such, or else the last cell. If both are `wanted`, one cell is not taken for both.
pub fn read(output: &str, wanted: [bool; 2]) -> Reading {
    let mut cells: Vec<(Option<usize>, Position)> = Vec::new();
    for line in output.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit())) {
        let line: String = line.chars().take(LONGEST_LINE).collect();
        let mut read_up_to = 0;
        for found in CELL.captures_iter(&line) {
            let span = found.get(0).map_or(0..0, |all| all.range());
            let before = &line[read_up_to..span.start];
            if let Some(cell) = cell(&found, before) {
                let label = label(before);
                // A line has one cell to a label: the rest are cart numbers, headings and the like.
                if read_up_to == 0
                    || label.is_some()
                    || cells.last().is_some_and(|last| last.0.is_none())
                {
                    cells.push((label, cell));
                }
                read_up_to = span.end;
            }
        }
    }

    let indices = || 0..cells.len();
    let first = |label: usize| indices().find(|&index| cells[index].0 == Some(label));
    let last = |label: usize| indices().rfind(|&index| cells[index].0 == Some(label));
    let (one, two) = (first(0).or(first(2)), last(1).or(last(3)));
    let one = one.or(indices().find(|&index| Some(index) != two)).filter(|_| wanted[0]);
    let is_free =
        |&index: &usize| Some(index) != one && cells[index].0.is_none_or(|label| label % 2 == 1);
    let two = two.or(indices().rfind(is_free)).filter(|_| wanted[1]);
    [one, two].map(|index| index.map(|index| cells[index].1))
}

/// The surest of the groups of [`LABEL`] in the text before a cell.
fn label(text: &str) -> Option<usize> {
    let groups = LABEL
        .captures_iter(text)
        .filter_map(|found| (0..4).find(|group| found.get(group + 1).is_some()));
    // "3 carts remaining after the crash at" announces a crash.
    let ends_on_crash = || {
        text.to_lowercase()
            .rsplit_once("remaining")
            .is_some_and(|(_, rest)| rest.contains("crash") || rest.contains("colli"))
    };
    groups.min().filter(|&group| group != 3 || !ends_on_crash())
}

fn cell(found: &Captures<'_>, before: &str) -> Option<Position> {
    let text = |name: &str| found.name(name).map(|part| part.as_str());
    let (x, y) = if let Some(list) = text("list") {
        if text("unit").is_some() || before.ends_with('-') && !before.ends_with("--") {
            return None;
        }
        let numbers: Vec<&str> = list.split(',').map(str::trim).collect();
        let mut tight = list.split(", ").filter(|item| item.matches(',').count() == 1);
        match (&numbers[..], tight.next()) {
            (&[x, y], _) => (x, y),
            (_, Some(pair)) => pair.split_once(',')?,
            (&[x, y, ..], None) if before.ends_with(['(', '[']) => (x, y),
            _ => return None,
        }
    } else if text("axis").is_some_and(|axis| axis.starts_with(['y', 'Y', 'r', 'R'])) {
        (text("b")?, text("a")?)
    } else {
        (text("a").or(text("c"))?, text("b").or(text("d"))?)
    };
    let whole =
        |number: &str| number.trim().strip_suffix(".0").unwrap_or(number.trim()).parse().ok();
    Some(Position { x: whole(x)?, y: whole(y)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(output: &str) -> [Option<String>; 2] {
        read(output, [true; 2]).map(|cell| cell.map(|cell| cell.to_string()))
    }

    #[test]
    fn ordinary_output_is_read() {
        let outputs = [
            "7,3\n6,4\n",
            "7,3 6,4",
            "(7, 3)\r\n(6, 4)\r\n",
            "((7, 3), (6, 4))",
            "x=7, y=3\nx=6, y=4",
            "Point { x: 7, y: 3 }\nPoint { y: 4, x: 6 }",
            "{7 3}\n[6 4]",
            "(7+3j)\n7.0,9.0\n6.0, 4.0",
            "(7, 3, 0)\n(6, 4, '^')",
            "Part 2: 6,4\nPart 1: 7,3",
            "Part 1: 7,3  Part 2: 6,4",
            "2018 day 13\nPart 1: 7,3 (1,204 µs)\nPart 2: 6,4 (1,5 ms)\ntotal 1,234,567",
            "crash at 7,3\ncrash at 1,1\nlast crash at 2,2\nlast cart at 6,4\ntook 1,200ms",
            "tick 14, 7,3\ntick 90, 6,4",
            "Part 1:\n7,3\nPart 2:\ncrash 7,3\ncrash 1,1\n6,4",
            "3 remaining after crash at 7,3\n6,4",
            r#"{"first_crash":{"tick":1,"x":7,"y":3,"carts":[5,12]},"last_cart":{"x":6,"y":4}}"#,
        ];
        for output in outputs {
            assert_eq!(both(output), [Some("7,3".into()), Some("6,4".into())], "{output}");
        }
    }

    #[test]
    fn one_cell_is_one_answer() {
        assert_eq!(both("7,3"), [Some("7,3".into()), None]);
        assert_eq!(both("last cart: 6,4"), [None, Some("6,4".into())]);
        assert_eq!(read("6,4", [false, true]), [None, Some(Position { x: 6, y: 4 })]);
    }

    #[test]
    fn what_is_no_cell_is_not_read() {
        assert_eq!(both("-1,-1 and 99999999999,3 in 0.5, 1.5"), [None, None]);
    }
}
