//! Learns where a solver prints its answers, from maps whose answers we know.
//!
//! Any two numbers in a row may be a cell. Pairs that look alike form a *family*, and a *slot* is
//! one of a family, counted from either end. The slot that holds the right cell on map after map
//! is the answer, whatever else is printed round it.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::{Number, numbers};
use super::shape::{fingerprint, shape};
use crate::geometry::Position;
use crate::outcome::{Outcome, Part};

/// The answers to parts 1 and 2.
pub type Reading = [Option<Position>; 2];

/// Of the text on either side of a pair, this much counts as its context.
const CONTEXT: usize = 80;
/// A log can hold the right cell thousands of times. This many from either end are candidates.
const MOST_CANDIDATES: usize = 40;

/// How much two pairs must share to be of one family, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Likeness {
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

#[derive(Clone, Copy, Debug)]
struct Pair<'a> {
    /// As printed.
    cell: Position,
    families: [u64; 5],
    /// Where it starts in its stream.
    offset: usize,
    /// Its line up to the first number, and what stands between the two.
    before: &'a [u8],
    separator: &'a [u8],
    is_error: bool,
}

/// The output of one run, indexed.
#[derive(Debug)]
pub struct Printed<'a> {
    pairs: Vec<Pair<'a>>,
    families: FxHashMap<u64, Vec<usize>>,
}

impl<'a> Printed<'a> {
    pub fn new(stdout: &'a str, stderr: &'a str) -> Self {
        // The output comes last, so that its end is the end of all.
        let pairs = [pairs(stderr.as_bytes(), true), pairs(stdout.as_bytes(), false)].concat();
        let mut families: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (index, pair) in pairs.iter().enumerate() {
            pair.families
                .iter()
                .for_each(|&family| families.entry(family).or_default().push(index));
        }
        Self { pairs, families }
    }

    /// The pairs with a comma in them, which is how nearly everybody prints a cell.
    pub fn likely_cells(&self) -> Vec<Position> {
        self.pairs.iter().filter(|pair| pair.has_comma()).map(|pair| pair.cell).collect()
    }

    fn family(&self, slot: Slot) -> &[usize] {
        self.families.get(&slot.family).map_or(&[], Vec::as_slice)
    }

    fn at(&self, slot: Slot) -> Option<&Pair<'a>> {
        let family = self.family(slot);
        let index =
            if slot.is_from_end { family.len().checked_sub(slot.index + 1)? } else { slot.index };
        Some(&self.pairs[*family.get(index)?])
    }

    fn slots_of(&self, pair: usize) -> impl Iterator<Item = Slot> {
        LIKENESSES.into_iter().zip(self.pairs[pair].families).flat_map(move |(likeness, family)| {
            let members = &self.families[&family];
            let index = members.partition_point(|&member| member < pair);
            [(false, index), (true, members.len() - 1 - index)].map(|(is_from_end, index)| Slot {
                likeness,
                is_from_end,
                family,
                index,
            })
        })
    }
}

fn pairs(text: &[u8], is_error: bool) -> Vec<Pair<'_>> {
    let (mut pairs, mut line, mut line_end, mut line_start) = (Vec::new(), 0, 0, 0);
    let (mut previous_end, mut place_in_line) = (0, 0usize);
    let mut all = numbers(text).peekable();
    while let (Some(x), Some(&y)) = (all.next(), all.peek()) {
        place_in_line += 1;
        if x.start >= line_end {
            line_start = memchr::memrchr(b'\n', &text[..x.start]).map_or(0, |at| at + 1);
            line_end =
                memchr::memchr(b'\n', &text[x.start..]).map_or(text.len(), |at| x.start + at);
            (line, place_in_line) = (shape(&text[line_start..line_end]), 0);
        }
        let before = &text[line_start.max(x.start.saturating_sub(CONTEXT))..x.start];
        let just_before = &text[previous_end.max(x.start - before.len())..x.start];
        let separator = &text[x.end..y.start];
        previous_end = x.end;
        if x.value.max(y.value) != Number::NO_COORDINATE && separator.len() <= CONTEXT {
            let looks = [
                (line, place_in_line as u64),
                (shape(just_before), 0),
                (shape(last_word_on(just_before)), 0),
                (0, 0),
                (0, 0),
            ];
            let families = LIKENESSES.map(|likeness| {
                let separator = (likeness != Likeness::Stream).then(|| shape(separator));
                fingerprint((likeness, is_error, looks[likeness as usize], separator))
            });
            pairs.push(Pair {
                cell: Position { x: x.value, y: y.value },
                families,
                offset: x.start,
                before,
                separator,
                is_error,
            });
        }
    }
    pairs
}

/// The text from the start of its last word.
fn last_word_on(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(u8::is_ascii_alphabetic).unwrap_or(0);
    &text[text[..end]
        .iter()
        .rposition(|byte| !byte.is_ascii_alphabetic())
        .map_or(0, |gap| gap + 1)..]
}

impl Pair<'_> {
    fn has_comma(&self) -> bool {
        self.separator.contains(&b',') && !self.separator.contains(&b'\n')
    }

    fn words_before(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(self.before).to_lowercase();
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    }

    /// Whether it says that the row comes first, as in `y=3, x=7` or `(row, col) = (3, 7)`.
    fn is_labelled_row_first(&self) -> bool {
        let is_row = |word: &String| ["y", "r", "row", "line"].contains(&word.as_str());
        let is_column = |word: &String| ["x", "c", "col", "column"].contains(&word.as_str());
        match &self.words_before()[..] {
            [.., a, b] if is_row(a) || is_column(a) => is_row(a) && is_column(b),
            [.., last] => is_row(last),
            [] => false,
        }
    }

    fn is_labelled(&self, part: Part) -> bool {
        let (marks, signs): (&[&str], &[&str]) = match part {
            Part::One => (&["1", "one", "a"], &["first"]),
            Part::Two => (&["2", "two", "b"], &["last", "final", "surviv"]),
        };
        let label = self.words_before().concat();
        let mut titles = ["part", "answer", "result", "solution", "star"].iter();
        signs.iter().any(|sign| label.contains(sign))
            || titles
                .any(|title| marks.iter().any(|mark| label.contains(&format!("{title}{mark}"))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Slot {
    likeness: Likeness,
    is_from_end: bool,
    family: u64,
    index: usize,
}

/// Why a slot is taken for an answer, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Right,
    Swapped,
    /// It is right now and then, or near it, or presented as an answer: the fault shows on easy maps too.
    Meant,
}

/// What a family is, to judge by its size on different maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// It is always the same.
    Result,
    /// It grows by one with each crash.
    CrashList,
    Log,
}

#[derive(Clone, Copy, Debug)]
struct Learned {
    slot: Slot,
    is_row_first: bool,
    role: Role,
    is_error: bool,
}

/// Where one solver prints its answers.
#[derive(Clone, Debug, Default)]
pub struct AnswerReader {
    /// For each part, the slots that lead to its answer and have not let us down, the likeliest first.
    slots: [Vec<Learned>; 2],
}

/// What was printed for a map, with the map's true run.
type Lesson<'a> = (Printed<'a>, Outcome);

impl AnswerReader {
    /// With `only`, the solver is known to answer that part.
    pub fn learn(lessons: &[Lesson<'_>], only: Option<Part>) -> Self {
        let is_wanted = |part: Part| only.is_none_or(|only| only == part);
        let mut slots = Part::BOTH.map(|part| {
            if is_wanted(part) { learn(lessons, part, only.is_some()) } else { Vec::new() }
        });
        // A log of all moves holds the first crash somewhere, but that is no claim to answer part 1.
        if !slots[1].is_empty() && slots[0].first().is_some_and(|best| best.role == Role::Log) {
            slots[0].clear();
        }
        Self { slots }
    }

    pub fn parts(&self) -> Vec<Part> {
        Part::BOTH.into_iter().filter(|&part| !self.slots[part as usize].is_empty()).collect()
    }

    /// Whether the answer to a part comes on standard error, as it does inside an exception.
    pub fn is_in_error(&self, part: Part) -> bool {
        self.slots[part as usize].first().is_some_and(|learned| learned.is_error)
    }

    /// Reads the answers. Slots that were equally good so far may disagree: then one that holds the
    /// right answer is believed, and those that hold another are forgotten.
    ///
    /// If the run was cut short, the end of a log is not the answer that it would have been.
    pub fn read(&mut self, printed: &Printed<'_>, outcome: &Outcome, is_whole: bool) -> Reading {
        Part::BOTH.map(|part| {
            let cell = |learned: &Learned| {
                let is_sound = is_whole || !learned.slot.is_from_end;
                let Position { x, y } = printed.at(learned.slot).filter(|_| is_sound)?.cell;
                Some(if learned.is_row_first { Position { x: y, y: x } } else { Position { x, y } })
            };
            let (slots, right) = (&mut self.slots[part as usize], outcome.answer(part));
            let best = *slots.first()?;
            let given = cell(&best);
            let may_speak = |learned: &Learned| given.is_none() || learned.role <= best.role;
            if slots.iter().any(|learned| may_speak(learned) && cell(learned) == right) {
                slots.retain(|learned| cell(learned).is_none_or(|cell| Some(cell) == right));
                return right;
            }
            given
        })
    }
}

fn learn(lessons: &[Lesson<'_>], part: Part, is_claimed: bool) -> Vec<Learned> {
    let mut candidates = FxHashSet::default();
    for (printed, outcome) in lessons {
        let right = outcome.answer(part);
        let may_be_it = |&index: &usize| {
            let Pair { cell, families, .. } = &printed.pairs[index];
            [Some(*cell), Some(swapped(*cell))].contains(&right)
                || printed.families[&families[0]].len() <= 2
                || index + 1 == printed.pairs.len()
        };
        let found = || (0..printed.pairs.len()).filter(may_be_it);
        let ends = found().take(MOST_CANDIDATES).chain(found().rev().take(MOST_CANDIDATES));
        candidates.extend(ends.flat_map(|pair| printed.slots_of(pair)));
    }
    let judged = candidates.into_iter().filter_map(|slot| assess(slot, lessons, part, is_claimed));
    let mut ranked: Vec<((Ground, Reverse<usize>), Learned)> = judged.collect();
    // An answer may also stand in a log or an error. The one to judge is the one presented as such.
    let place = |slot: Slot| lessons.iter().find_map(|(printed, _)| printed.at(slot));
    ranked.sort_by_cached_key(|&(merit, Learned { slot, role, is_error, .. })| {
        let pair = place(slot).map(|pair| (!pair.is_labelled(part), Reverse(pair.offset)));
        // A log that happens to hold the right cell does not outweigh a line that is labelled as the answer.
        let is_labelled = pair.is_some_and(|(is_unlabelled, _)| !is_unlabelled);
        let is_weak = if merit.0 == Ground::Meant { !is_labelled } else { role == Role::Log };
        (is_weak, merit, role, is_error, pair, slot)
    });
    let Some(&(best_merit, best)) = ranked.first() else { return Vec::new() };
    let is_same_place = |slot: Slot| {
        place(slot).map(std::ptr::from_ref) == place(best.slot).map(std::ptr::from_ref)
    };
    let ways_to_it = ranked
        .into_iter()
        .filter(|&(merit, learned)| merit == best_merit && is_same_place(learned.slot));
    ways_to_it.map(|(_, learned)| learned).collect()
}

fn swapped(Position { x, y }: Position) -> Position {
    Position { x: y, y: x }
}

/// Why a slot may be the answer, and on how many maps that shows, if it does on most.
fn assess(
    slot: Slot,
    lessons: &[Lesson<'_>],
    part: Part,
    is_claimed: bool,
) -> Option<((Ground, Reverse<usize>), Learned)> {
    let found: Vec<(&Pair<'_>, &Lesson<'_>)> =
        lessons.iter().filter_map(|lesson| Some((lesson.0.at(slot)?, lesson))).collect();
    let &(sample, first) = found.first()?;
    let has_steady_size = |per_crash: usize| {
        let size = |(printed, outcome): &Lesson<'_>| {
            printed.family(slot).len().wrapping_sub(per_crash * outcome.crashes)
        };
        found.iter().all(|(_, lesson)| size(lesson) == size(first))
    };
    let role = match (has_steady_size(0), has_steady_size(1)) {
        (true, _) => Role::Result,
        (_, true) => Role::CrashList,
        _ => Role::Log,
    };
    let right_on =
        found.iter().filter(|(pair, (_, outcome))| Some(pair.cell) == outcome.answer(part)).count();
    let varies = found.iter().any(|(pair, _)| pair.cell != sample.cell);

    let shows = |ground: Ground, pair: &Pair<'_>, (printed, outcome): &Lesson<'_>| {
        let [right, other] =
            [part as usize, 1 - part as usize].map(|part| outcome.answer(Part::BOTH[part]));
        let is_near = |right: Position| {
            [pair.cell, swapped(pair.cell)]
                .iter()
                .any(|cell| cell.x.abs_diff(right.x).max(cell.y.abs_diff(right.y)) <= 1)
        };
        // With no label, a first cell and a last one are the two answers.
        let stands_as_answer = || {
            let cells = printed.likely_cells();
            let own = if part == Part::One { cells.first() } else { cells.last() };
            let is_with_other =
                cells.len() == 2 && other.is_some_and(|other| cells.contains(&other));
            own == Some(&pair.cell) && (is_claimed || is_with_other)
        };
        match ground {
            Ground::Right => Some(pair.cell) == right,
            Ground::Swapped => Some(swapped(pair.cell)) == right,
            Ground::Meant => {
                let is_result = slot.likeness == Likeness::WholeLine
                    && (role == Role::Result || (slot.is_from_end && slot.index == 0));
                let is_presented =
                    || pair.has_comma() && (pair.is_labelled(part) || stands_as_answer());
                is_result
                    && varies
                    && Some(pair.cell) != other
                    && (right_on >= 2 || right.is_some_and(is_near) || is_presented())
            }
        }
    };
    let count =
        |ground: Ground| found.iter().filter(|(pair, lesson)| shows(ground, pair, lesson)).count();
    let mut merits = [Ground::Right, Ground::Swapped, Ground::Meant]
        .into_iter()
        .map(|ground| (ground, Reverse(count(ground))));
    let merit = merits.find(|&(_, Reverse(maps))| 2 * maps > lessons.len())?;
    let is_row_first = merit.0 != Ground::Right && sample.is_labelled_row_first();
    Some((merit, Learned { slot, is_row_first, role, is_error: sample.is_error }))
}
