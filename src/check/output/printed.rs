//! The output of one run, as the pairs of numbers in it.
//!
//! Any two numbers in a row may be a cell. To find "the same" pair in the output of another run,
//! we put pairs that look alike into a *group*. A *slot* is one place in a group, counted from
//! either end. For example, in
//!
//! ```text
//! crash at 7,3
//! crash at 2,9
//! left: 6,4
//! ```
//!
//! the pair 7,3 is the first of the group `crash at _,_`, and 6,4 is the last of the group `_,_`.

use std::fmt;

use rustc_hash::FxHashMap;

use super::label::Label;
use super::numbers::{Number, numbers};
use super::shape::{fingerprint, shape};
use crate::geometry::Position;

/// Text that is further from a pair than the width of a terminal says nothing about it.
const CONTEXT: usize = 80;

/// Two numbers that a solver printed. Unlike a cell, they may be negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(i64, i64);

impl Answer {
    pub fn cell(self) -> Option<Position> {
        Some(Position { x: self.0.try_into().ok()?, y: self.1.try_into().ok()? })
    }

    pub fn is(self, cell: Option<Position>) -> bool {
        cell.is_some() && self.cell() == cell
    }

    pub fn swapped(self) -> Self {
        Self(self.1, self.0)
    }

    /// Whether it is within one step of a cell, if its order and its signs are left aside.
    pub fn is_near(self, cell: Position) -> bool {
        let is_close = |number: i64, to: u32| number.abs().abs_diff(to.into()) <= 1;
        [self, self.swapped()].iter().any(|it| is_close(it.0, cell.x) && is_close(it.1, cell.y))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// What two pairs must share to be in one group, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Likeness {
    WholeLine,
    TextBefore,
    WordBefore,
    Separator,
    Stream,
}

const LIKENESSES: [Likeness; 5] = [
    Likeness::WholeLine,
    Likeness::TextBefore,
    Likeness::WordBefore,
    Likeness::Separator,
    Likeness::Stream,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    pub likeness: Likeness,
    pub is_from_end: bool,
    group: u64,
    pub index: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub answer: Answer,
    /// Its group for each likeness.
    groups: [u64; 5],
    /// Its line up to the first number, what stands between the two, and the rest of the line.
    before: &'a [u8],
    separator: &'a [u8],
    after: &'a [u8],
    pub is_error: bool,
}

impl Pair<'_> {
    pub fn label(&self) -> Label {
        Label::new(self.before)
    }

    /// A comma is how nearly everybody prints a cell.
    pub fn has_comma(&self) -> bool {
        self.separator.contains(&b',') && !self.separator.contains(&b'\n')
    }

    /// Whether it is a measurement, as in `Part 1: 1,204 µs` or `12 ms, 5 runs`.
    pub fn has_unit(&self) -> bool {
        let starts_with_unit = |text: &[u8]| {
            let text = String::from_utf8_lossy(&text[..text.len().min(CONTEXT)]);
            let word = text.trim_start().split(|c: char| !c.is_alphabetic()).next();
            word.is_some_and(|word| word.ends_with('s') || ["sec", "B", "KB", "MB"].contains(&word))
        };
        starts_with_unit(self.separator) || starts_with_unit(self.after)
    }

    /// Whether its line is `X,Y` and nothing else, as the puzzle asks for an answer.
    pub fn is_bare(&self) -> bool {
        self.before.is_empty() && self.separator == b"," && self.after.trim_ascii().is_empty()
    }
}

#[derive(Debug)]
pub struct Printed<'a> {
    pub stdout: &'a str,
    /// Those of standard output come last, so that its end is the end of all.
    pub pairs: Vec<Pair<'a>>,
    /// Indices into `pairs`.
    groups: FxHashMap<u64, Vec<usize>>,
}

impl<'a> Printed<'a> {
    pub fn new(stdout: &'a str, stderr: &'a str) -> Self {
        let pairs = [pairs(stderr.as_bytes(), true), pairs(stdout.as_bytes(), false)].concat();
        let mut groups: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (index, pair) in pairs.iter().enumerate() {
            for group in pair.groups {
                groups.entry(group).or_default().push(index);
            }
        }
        Self { stdout, pairs, groups }
    }

    /// The pairs with a comma in them.
    pub fn likely_cells(&self) -> Vec<Answer> {
        self.pairs.iter().filter(|pair| pair.has_comma()).map(|pair| pair.answer).collect()
    }

    /// The cell as an answer, if it stands anywhere in the output.
    pub fn find_cell(&self, cell: Option<Position>) -> Option<Answer> {
        self.pairs.iter().map(|pair| pair.answer).find(|answer| answer.is(cell))
    }

    pub fn group_size(&self, slot: Slot) -> usize {
        self.groups.get(&slot.group).map_or(0, Vec::len)
    }

    /// How many lines look like the line of a pair.
    pub fn lines_like(&self, pair: &Pair<'_>) -> usize {
        self.groups[&pair.groups[Likeness::WholeLine as usize]].len()
    }

    /// The index of the pair in a slot.
    pub fn find(&self, slot: Slot) -> Option<usize> {
        let mut members = self.groups.get(&slot.group)?.iter().copied();
        if slot.is_from_end { members.nth_back(slot.index) } else { members.nth(slot.index) }
    }

    pub fn at(&self, slot: Slot) -> Option<&Pair<'a>> {
        self.find(slot).map(|index| &self.pairs[index])
    }

    /// The slots that lead to the pair with this index.
    pub fn slots_of(&self, pair: usize) -> impl Iterator<Item = Slot> {
        LIKENESSES.into_iter().zip(self.pairs[pair].groups).flat_map(move |(likeness, group)| {
            let members = &self.groups[&group];
            let index = members.partition_point(|&member| member < pair);
            [(false, index), (true, members.len() - 1 - index)].map(|(is_from_end, index)| Slot {
                likeness,
                is_from_end,
                group,
                index,
            })
        })
    }
}

fn pairs(text: &[u8], is_error: bool) -> Vec<Pair<'_>> {
    let (mut pairs, mut line, mut line_shape) = (Vec::new(), 0..0, 0);
    let (mut previous_end, mut place_in_line) = (0, 0);
    let mut all = numbers(text).peekable();
    while let (Some(x), Some(&y)) = (all.next(), all.peek()) {
        place_in_line += 1;
        if x.start >= line.end {
            let start = memchr::memrchr(b'\n', &text[..x.start]).map_or(0, |at| at + 1);
            let end = memchr::memchr(b'\n', &text[x.start..]).map_or(text.len(), |at| x.start + at);
            (line, line_shape, place_in_line) = (start..end, shape(&text[start..end]), 0);
        }
        let before = &text[line.start.max(x.start.saturating_sub(CONTEXT))..x.start];
        let since_last_number = &text[previous_end.max(x.start - before.len())..x.start];
        let separator = &text[x.end..y.start];
        previous_end = x.end;
        if x.value.max(y.value) == Number::NO_COORDINATE || separator.len() > CONTEXT {
            continue;
        }
        let between = shape(separator);
        let groups = LIKENESSES.map(|likeness| {
            let shared: [u64; 3] = match likeness {
                Likeness::WholeLine => [between, line_shape, place_in_line],
                Likeness::TextBefore => [between, shape(since_last_number), 0],
                Likeness::WordBefore => [between, shape(from_last_word(since_last_number)), 0],
                Likeness::Separator => [between, 0, 0],
                Likeness::Stream => [0; 3],
            };
            fingerprint((likeness, is_error, shared))
        });
        let (answer, after) =
            (Answer(signed(text, x), signed(text, y)), &text[y.end..line.end.max(y.end)]);
        pairs.push(Pair { answer, groups, before, separator, after, is_error });
    }
    pairs
}

/// The dash in `7-3` or `--3` is no sign. Nor is that of an imaginary part such as `-3j`, as
/// those who use complex numbers often let Y grow upwards.
fn signed(text: &[u8], number: Number) -> i64 {
    let has_sign = match text[..number.start] {
        [.., earlier, b'-'] => !earlier.is_ascii_alphanumeric() && earlier != b'-',
        ref start => start == b"-",
    };
    let is_imaginary = number.start == number.end || text.get(number.end) == Some(&b'j');
    if has_sign && !is_imaginary { -i64::from(number.value) } else { number.value.into() }
}

fn from_last_word(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(u8::is_ascii_alphabetic).unwrap_or(0);
    let gap = text[..end].iter().rposition(|byte| !byte.is_ascii_alphabetic());
    &text[gap.map_or(0, |gap| gap + 1)..]
}
