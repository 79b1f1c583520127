//! Learns where a solver prints its answers, from its output for maps whose answers we know.
//!
//! For each part:
//!
//! 1. Collect the slots (see `printed`) that might hold the answer.
//! 2. Keep those with evidence on most maps: they hold the right cell, or something close to it,
//!    or have a label such as `Part 1:`.
//! 3. Take the one with the best evidence, unless the output presents another as its answer. A
//!    right cell in a debug line does not excuse a wrong one after `Part 1:`.
//!
//! Several slots lead to the same pair, such as "the first in the output" and "the last after
//! `crash at`". All of them are kept, until a later run shows which of them the solver means.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::label::Label;
use super::printed::{Answer, Likeness, Pair, Printed, Slot};
use crate::outcome::{Outcome, Part};

/// A log can hold the right cell thousands of times. This many from either end are candidates.
const MOST_CANDIDATES: usize = 40;
/// A line that is printed this often at most is a result: once for a self-test, and once for us.
const MOST_RESULT_LINES: usize = 2;

/// What was printed for a map, with the map's true run.
pub type Sample<'a> = (Printed<'a>, Outcome);

/// Why a slot is taken for an answer, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Right,
    Swapped,
    /// It is right now and then, or near it, or has a label: the fault shows on easy maps too.
    Wrong,
    /// It has a label, and is the same on every map.
    Constant,
}

/// What a group is, to judge by its size on different maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// Its size is always the same.
    Result,
    /// It grows by one with each crash.
    CrashList,
    Log,
}

/// How clearly the output presents a pair as the answer to a part, the least clearly first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Prominence {
    None,
    /// `X,Y` alone on a line, or after a word such as `answer`.
    Answer,
    /// After `Part 1`, but the same on every map, so it could be a self-test.
    LabelledConstant,
    Labelled,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    slot: Slot,
    evidence: Evidence,
    /// On how many maps that evidence shows.
    maps: usize,
    role: Role,
    prominence: Prominence,
    has_hint: bool,
    is_row_first: bool,
    is_error: bool,
    /// The first sample that has a pair in the slot, and the index of that pair.
    first_seen: (usize, usize),
}

/// Where one solver prints its answers.
#[derive(Clone, Debug, Default)]
pub struct AnswerReader {
    /// For each part, the slots that lead to its answer and have not let us down, the likeliest first.
    candidates: [Vec<Candidate>; 2],
    /// For each part, whether the output has a label that promises it.
    is_promised: [bool; 2],
}

impl AnswerReader {
    /// `named` are the parts that the solver is said to answer.
    pub fn learn(samples: &[Sample<'_>], named: &[Part]) -> Self {
        let mut candidates = Part::BOTH.map(|part| learn(samples, part, named.contains(&part)));
        // A log of all moves holds the first crash somewhere, but that is no answer to part 1.
        if let [[first, ..], [_, ..]] = candidates.each_ref().map(Vec::as_slice)
            && first.role == Role::Log
            && !named.contains(&Part::One)
        {
            candidates[0].clear();
        }
        // If nothing changes with the map, the solver is not wrong: it has not read our map.
        if candidates.iter().flatten().all(|found| found.evidence == Evidence::Constant) {
            candidates = Default::default();
        }
        Self { candidates, is_promised: Part::BOTH.map(|part| is_promised(samples, part)) }
    }

    pub fn can_read(&self, part: Part) -> bool {
        !self.candidates[part as usize].is_empty()
    }

    /// Whether the output sets out to answer a part, even if no answer can be read there.
    pub fn is_attempted(&self, part: Part) -> bool {
        self.can_read(part) || self.is_promised[part as usize]
    }

    /// Whether the answer to a part comes on standard error, as it does inside an exception.
    pub fn is_in_error(&self, part: Part) -> bool {
        self.candidates[part as usize].first().is_some_and(|found| found.is_error)
    }

    /// Reads the answer to a part. Slots that were equally good so far may disagree: then one that
    /// holds the right answer is believed, and those that hold another are forgotten.
    ///
    /// If the run is not `whole`, the end of its output is not the end that it would have had.
    pub fn read(
        &mut self,
        (printed, outcome): &Sample<'_>,
        part: Part,
        whole: bool,
    ) -> Option<Answer> {
        let answer = |found: &Candidate| {
            let pair = printed.at(found.slot)?;
            let has_lost_label =
                found.prominence == Prominence::Labelled && !pair.label().names(part);
            // An error report may quote the line of code that prints the answer.
            let is_quoted_code = pair.is_error && !found.is_error && !whole;
            if has_lost_label || is_quoted_code || (found.slot.is_from_end && !whole) {
                return None;
            }
            Some(if found.is_row_first { pair.answer.swapped() } else { pair.answer })
        };
        let (candidates, right) = (&mut self.candidates[part as usize], outcome.answer(part));
        let best = *candidates.first()?;
        let given = answer(&best);
        // A log does not overrule what the output presents as an answer.
        let is_presented = given.is_some() && (best.has_hint || best.prominence > Prominence::None);
        let rivals = || candidates.iter().filter(|found| !is_presented || found.role <= best.role);
        if let Some(answer_given) = rivals().filter_map(answer).find(|it| it.is(right)) {
            candidates.retain(|found| answer(found).is_none_or(|it| it.is(right)));
            return Some(answer_given);
        }
        // The rest of the line may vary, as in the dump of an object. The words before it do not.
        let mut alike =
            rivals().filter(|found| whole && found.slot.likeness <= Likeness::WordBefore);
        given.or_else(|| alike.find_map(answer))
    }
}

fn other(part: Part) -> Part {
    if part == Part::One { Part::Two } else { Part::One }
}

/// A label with the other part's answer after it was only copied from the other part's program.
fn is_promised(samples: &[Sample<'_>], part: Part) -> bool {
    let (mut labelled, mut copied) = (0, 0);
    for (printed, outcome) in samples {
        let is_labelled = |line: &&str| Label::new(line.as_bytes()).promises(part);
        let Some(line) = printed.stdout.lines().rfind(is_labelled) else { continue };
        let other_answer = Printed::new(line, "").find_cell(outcome.answer(other(part)));
        (labelled, copied) = (labelled + 1, copied + usize::from(other_answer.is_some()));
    }
    2 * labelled > samples.len() && 2 * copied <= labelled
}

/// The slots that lead to the answer to a part.
fn learn(samples: &[Sample<'_>], part: Part, is_named: bool) -> Vec<Candidate> {
    let mut slots = FxHashSet::default();
    for (printed, outcome) in samples {
        let right = outcome.answer(part);
        let may_be_it = |&index: &usize| {
            let pair = &printed.pairs[index];
            pair.answer.is(right)
                || pair.answer.swapped().is(right)
                || printed.lines_like(pair) <= MOST_RESULT_LINES
                || index + 1 == printed.pairs.len()
        };
        let found = || (0..printed.pairs.len()).filter(may_be_it);
        let ends = found().take(MOST_CANDIDATES).chain(found().rev().take(MOST_CANDIDATES));
        slots.extend(ends.flat_map(|pair| printed.slots_of(pair)));
    }
    let mut ranked: Vec<Candidate> =
        slots.into_iter().filter_map(|slot| assess(slot, samples, part, is_named)).collect();
    ranked.sort_by_key(|it| {
        // A long log holds the right cell by chance, and a wrong cell could be anything.
        let is_weak =
            if it.evidence >= Evidence::Wrong { !it.has_hint } else { it.role == Role::Log };
        let evidence = (it.evidence == Evidence::Constant, is_weak, it.evidence, Reverse(it.maps));
        (evidence, it.role, it.is_error, !it.has_hint, Reverse(it.first_seen.1), it.slot)
    });
    let Some(mut best) = ranked.first().copied() else { return ranked };
    for &found in &ranked {
        // Anything less than a part's label counts only as the solver's last word on the matter.
        let counts = found.prominence == Prominence::Labelled || found.first_seen > best.first_seen;
        if counts && found.prominence > best.prominence {
            best = found;
        }
    }
    let identity = |it: &Candidate| (it.first_seen, it.evidence, it.maps);
    ranked.retain(|found| identity(found) == identity(&best));
    ranked
}

/// The slot as a candidate, if there is evidence for it on most maps.
fn assess(slot: Slot, samples: &[Sample<'_>], part: Part, is_named: bool) -> Option<Candidate> {
    let found: Vec<(&Pair<'_>, &Sample<'_>)> =
        samples.iter().filter_map(|sample| Some((sample.0.at(slot)?, sample))).collect();
    let &(first_pair, first_sample) = found.first()?;
    let label = first_pair.label();
    let grows_by = |per_crash: usize| {
        let base = |(printed, outcome): &Sample<'_>| {
            printed.group_size(slot).wrapping_sub(per_crash * outcome.crashes)
        };
        found.iter().all(|(_, sample)| base(sample) == base(first_sample))
    };
    let has_hint = label.hints_at(part);
    let role = match (grows_by(0), grows_by(1)) {
        // A line that comes and goes, and has no label, is part of a log.
        _ if found.len() < samples.len() && !has_hint => Role::Log,
        (true, _) => Role::Result,
        (_, true) => Role::CrashList,
        _ => Role::Log,
    };
    let is_right = |pair: &Pair<'_>, sample: &Sample<'_>| pair.answer.is(sample.1.answer(part));
    let is_right_twice = found.iter().filter(|(pair, sample)| is_right(pair, sample)).count() >= 2;
    let holds_other = found.iter().filter(|(pair, it)| pair.answer.is(it.1.answer(other(part))));
    let is_other_part = 2 * holds_other.count() > found.len();
    let varies = found.iter().any(|(pair, _)| pair.answer != first_pair.answer);
    let is_result = slot.likeness <= Likeness::TextBefore
        && (role == Role::Result || (slot.is_from_end && slot.index == 0));
    let looks_like_a_cell = found.iter().all(|(pair, _)| pair.has_comma() && !pair.has_unit());

    let shows = |evidence: Evidence, pair: &Pair<'_>, (printed, outcome): &Sample<'_>| {
        let (right, other_answer) = (outcome.answer(part), outcome.answer(other(part)));
        // With no label, the first of two cells is for part 1 and the last for part 2.
        let is_in_its_place = || {
            let cells = printed.likely_cells();
            let own = if part == Part::One { cells.first() } else { cells.last() };
            let is_one_of_two = cells.len() == 2 && cells.iter().any(|it| it.is(other_answer));
            own == Some(&pair.answer) && (is_named || is_one_of_two)
        };
        let is_wrong_answer = || {
            is_right_twice
                || right.is_some_and(|right| pair.answer.is_near(right))
                || (looks_like_a_cell && (has_hint || is_in_its_place()))
        };
        match evidence {
            Evidence::Right => pair.answer.is(right),
            Evidence::Swapped => pair.answer.swapped().is(right),
            Evidence::Wrong => is_result && varies && !is_other_part && is_wrong_answer(),
            Evidence::Constant => {
                is_result && !varies && has_hint && looks_like_a_cell && !pair.is_error
            }
        }
    };
    let maps_with = |evidence: Evidence| {
        (evidence, found.iter().filter(|(pair, sample)| shows(evidence, pair, sample)).count())
    };
    let kinds = [Evidence::Right, Evidence::Swapped, Evidence::Wrong, Evidence::Constant];
    let (evidence, maps) =
        kinds.into_iter().map(maps_with).find(|&(_, maps)| 2 * maps > samples.len())?;

    let prominence = match evidence {
        _ if role == Role::Log => Prominence::None,
        Evidence::Constant if label.names(part) => Prominence::LabelledConstant,
        Evidence::Constant => Prominence::None,
        _ if label.names(part) => Prominence::Labelled,
        _ if first_pair.is_bare() || label.announces_an_answer() => Prominence::Answer,
        _ => Prominence::None,
    };
    let first_seen = samples.iter().enumerate().find_map(|(n, it)| Some((n, it.0.find(slot)?)))?;
    let is_row_first = evidence != Evidence::Right && label.puts_row_first();
    let is_error = first_pair.is_error;
    Some(Candidate {
        slot,
        evidence,
        maps,
        role,
        prominence,
        has_hint,
        is_row_first,
        is_error,
        first_seen,
    })
}
