//! What the person asks of the judge.

use std::time::Duration;

use crate::check::cases::Case;
use crate::geometry::Position;
use crate::outcome::Part;
use crate::task::Workers;

/// What to test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The one part to judge. By default, those that the solver is found to answer.
    pub part: Option<Part>,
    /// Whether it must answer both parts. This takes precedence over `part`.
    pub needs_both_parts: bool,
    /// The person's own input, to learn whether a fault changes their answer.
    pub input: Option<Case>,
    /// Further maps to try.
    pub cases: Vec<Case>,
    /// Whether those alone decide the verdict.
    pub only: bool,
    /// The seed of the maps that are drawn by chance.
    pub seed: u64,
    /// One time limit for every run.
    pub limit: Option<Duration>,
    /// Threads for the search for a cause.
    pub workers: Workers,
}

impl Settings {
    /// The answers to all maps that the person gave.
    pub(super) fn own_answers(&self) -> Vec<Position> {
        let maps = self.input.iter().chain(&self.cases);
        maps.flat_map(|case| Part::BOTH.map(|part| case.outcome.answer(part))).flatten().collect()
    }

    /// The parts that the person asked for.
    pub(super) fn named_parts(&self) -> Vec<Part> {
        if self.needs_both_parts { Part::BOTH.into() } else { Vec::from_iter(self.part) }
    }
}
