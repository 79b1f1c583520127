//! What a solver with some mistakes would answer, once its run has been replayed.

use super::quirk::Quirk::*;
use super::quirk::Quirks;
use super::rails::{Mishap, Place, Rails};
use super::replay::{Allowance, Replay, Smash};
use super::theory::Theory;
use crate::geometry::Position;
use crate::map::Map;
use crate::outcome::{Outcome, Part};

/// A mistaken run gets this many times the ticks of the true one, and on a tiny map some more.
const PATIENCE: u64 = 10;
const LEAST_TICKS: u64 = 1_000;

/// A solver's answer to one part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prediction {
    /// It gives one of these. With none, it has no cart left, loses one, or runs on and on.
    pub cells: Vec<Position>,
    /// It met something at which many solvers stop with an error instead.
    pub may_fail: bool,
    /// The replay was stopped before it had an answer.
    pub is_cut_short: bool,
    /// How far the replay got.
    pub tick: u64,
}

impl Prediction {
    /// Whether no answer that a solver could give would tell it from `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

/// A map, ready to be replayed.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) rails: Rails,
    allowance: Allowance,
    drops_carts: bool,
}

impl Stage {
    /// `work` bounds each replay, in moves.
    pub fn new(map: &Map, outcome: &Outcome, work: u64) -> Self {
        let ticks = outcome.final_tick().saturating_mul(PATIENCE).max(LEAST_TICKS);
        Self { rails: Rails::new(map), allowance: Allowance { ticks, work }, drops_carts: false }
    }

    /// For a solver that is known to have answered, and so cannot have stopped at a cart that left
    /// the map. Most such solvers drop the cart.
    pub fn carrying_on(self) -> Self {
        Self { drops_carts: true, ..self }
    }

    pub(super) fn replay(&self, quirks: Quirks, last_part: Part) -> Replay<'_> {
        let quirks = if self.drops_carts { quirks.with(DropsCartOffTheMap) } else { quirks };
        let mut replay = Replay::new(&self.rails, quirks);
        replay.play(last_part, self.allowance);
        replay
    }

    pub fn predict(&self, theory: &Theory, part: Part) -> Prediction {
        predict(&self.replay(theory.quirks(), part), theory.quirks(), part)
    }
}

/// `quirks` are the replay's own, and any in reporting.
pub(super) fn predict(replay: &Replay<'_>, quirks: Quirks, part: Part) -> Prediction {
    let (places, may_fail, tick) = match (part, &replay.first) {
        (Part::One, Some(first)) => {
            // Where carts crash all at once, none of those crashes is the first.
            let is_unordered = quirks
                .which([CrashesUnordered, MovedAtOnce, Foreseen, ForeseenBeforeTurning])
                .is_some();
            let crashes = first.crashes.iter().take(if is_unordered { usize::MAX } else { 1 });
            let places = crashes.map(|crash| reported_place(crash, quirks));
            (places.collect(), first.had_mishap, first.tick)
        }
        (Part::One, None) => (Vec::new(), false, replay.tick),
        (Part::Two, _) => {
            (Vec::from_iter(last_cart(replay, quirks)), replay.mishap.is_some(), replay.tick)
        }
    };
    let mut cells: Vec<Position> =
        places.into_iter().map(|place| misprint(quirks, replay.rails.position(place))).collect();
    cells.sort_unstable();
    cells.dedup();
    let is_cut_short = cells.is_empty() && !replay.is_over() && !replay.misses_all_crashes();
    Prediction { is_cut_short, cells, may_fail, tick }
}

fn reported_place(crash: &Smash, quirks: Quirks) -> Place {
    if quirks.has(CrashAtOldCell) {
        crash.from
    } else if quirks.has(CrashAtHitCartsNextCell) {
        crash.hit_moves_to
    } else {
        crash.place
    }
}

fn last_cart(replay: &Replay<'_>, quirks: Quirks) -> Option<Place> {
    if !replay.is_over() || matches!(replay.mishap, Some((Mishap::Lost, _))) {
        return None;
    }
    let ended_at_once = replay.first.as_ref().is_some_and(|first| first.tick == replay.tick);
    let survivor = replay.running().next();
    let reports = [
        (LastCrashReported, replay.crashes.last().map(|crash| crash.place)),
        (LastMoverReported, Some(replay.last_move_to)),
        (LastSafeMoverReported, Some(replay.last_safe_move_to)),
        (FirstListedReported, replay.cars.first().map(|car| car.place)),
        (LastListedReported, replay.cars.last().map(|car| car.place)),
        (LastTickCutShort, replay.left_alone_at),
        (OneTickTooFew, survivor.map(|car| car.from)),
    ];
    if let Some((_, place)) = reports.into_iter().find(|&(quirk, _)| quirks.has(quirk)) {
        return place.filter(|_| replay.tick > 0);
    }
    let plays_on = quirks.has(OneTickTooMany) || (quirks.has(PartTwoAlwaysTicks) && ended_at_once);
    survivor
        .map(|car| if plays_on { replay.rails.ahead(car.place, car.heading) } else { car.place })
}

fn misprint(quirks: Quirks, Position { x, y }: Position) -> Position {
    let shift = u32::from(quirks.has(OneBased));
    let (x, y) = if quirks.has(Swapped) { (y, x) } else { (x, y) };
    Position { x: x + shift, y: y + shift }
}

impl Theory {
    /// A right answer as this theory would print it, if it goes wrong only in printing. That needs
    /// no replay, however long the run.
    pub(crate) fn misprint(&self, right: Position) -> Option<Position> {
        let misprints = [Swapped, OneBased].into_iter().filter(|&quirk| self.quirks().has(quirk));
        (misprints.count() == self.forms().len()).then(|| misprint(self.quirks(), right))
    }
}
