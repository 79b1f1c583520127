//! A map with its right answers.

use super::encounter::{Sighting, sightings};
use crate::board::Board;
use crate::check::mistakes::{Stage, Theory};
use crate::grid::Grid;
use crate::map::Map;
use crate::outcome::{Outcome, Part};

/// Enough to replay a puzzle input ten times over.
const MOST_WORK: u64 = 10_000_000;
/// Encounters are looked for in this many ticks.
const TICKS_TOLD: u64 = 300;

/// A map with its right answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The map.
    pub map: Map,
    /// Its true run.
    pub outcome: Outcome,
}

impl Case {
    /// Solves the map.
    pub fn new(map: Map) -> Self {
        Self { outcome: map.solve(), map }
    }

    /// The case for a closed track, if it is fair: it has a crash, and ends early with one cart left.
    pub(crate) fn fair(grid: &Grid, latest_end: u64) -> Option<Self> {
        let map = grid.to_map();
        let mut run = map.crashes();
        while run.step().is_some() {
            if run.progress().tick > latest_end {
                return None;
            }
        }
        let outcome = run.outcome();
        outcome.part1().and(outcome.part2()).map(|_| Self { map, outcome })
    }

    /// The map with its lines padded to one length, as a puzzle input has them.
    pub fn text(&self) -> String {
        Grid::from(&self.map).to_string()
    }

    /// Width × height.
    pub fn cells(&self) -> u64 {
        u64::from(self.map.width()) * u64::from(self.map.height())
    }

    /// The tick that settles a part.
    pub fn deciding_tick(&self, part: Part) -> u64 {
        let first_crash = self.outcome.first_crash.filter(|_| part == Part::One);
        first_crash.map_or(self.outcome.final_tick(), |crash| crash.tick)
    }

    /// In words, each kind of meeting between carts in its first ticks.
    pub fn encounters(&self) -> Vec<String> {
        let mut told: Vec<String> = Vec::new();
        for text in self.sightings(Part::Two).map(|(_, seen)| seen.encounter.to_string()) {
            if !told.contains(&text) {
                told.push(text);
            }
        }
        told
    }

    /// The names of the mistakes that, in at least one form, get a part of it wrong.
    pub fn catches(&self) -> Vec<&'static str> {
        let (stage, theories) = (self.stage(), Theory::all(1));
        let is_caught = |theory: &&Theory| {
            Part::BOTH.into_iter().any(|part| self.exposes(&stage, theory, part))
        };
        Theory::names(theories.iter().filter(is_caught))
    }

    /// Whether the tick of the first crash has another.
    pub(crate) fn has_rival_first_crashes(&self) -> bool {
        let mut ticks = self.map.crashes().map(|crash| crash.tick);
        ticks.next() == ticks.next()
    }

    pub(crate) fn exposes(&self, stage: &Stage, theory: &Theory, part: Part) -> bool {
        self.outcome.answer(part).is_some_and(|right| stage.predict(theory, part).cells != [right])
    }

    pub(crate) fn stage(&self) -> Stage {
        Stage::new(&self.map, &self.outcome, MOST_WORK)
    }

    /// The encounters up to the tick that settles `part`, each with its tick.
    pub(crate) fn sightings(&self, part: Part) -> impl Iterator<Item = (u64, Sighting)> + use<> {
        let ticks = self.deciding_tick(part).min(TICKS_TOLD) as usize;
        let mut before = Board::from(self.map.start());
        self.map.timeline().skip(1).take(ticks).flat_map(move |after| {
            let (tick, before) =
                (after.tick(), std::mem::replace(&mut before, after.clone().into()));
            sightings(&before, &after.0).into_iter().map(move |seen| (tick, seen))
        })
    }
}
