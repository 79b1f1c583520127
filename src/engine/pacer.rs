//! Decides when analysing the carts' cycles is worth a try.
//!
//! Nobody knows in advance whether the next crash is near or what the analysis will cost. So moves
//! earn credit, the analysis may spend what has been earned, and a failure doubles the wait. That
//! keeps the total within a constant factor of the better choice.

use super::budget::{Budget, has_thinned};
use crate::map::Track;

/// When to change paths. It bears on speed alone, and tests vary it to force each path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The ticks that a handful of carts play before a path is set up for them.
    pub opening: u64,
    /// Comparing trails costs the square of the carts, so above this they move as a crowd.
    pub most_for_few: usize,
    /// Moves before the first try at analysis.
    pub patience: u64,
    /// How many steps of analysis a hundred moves pay for.
    pub steps_percent: u64,
    /// How many visits of routes to cells the analysis may store.
    pub room: usize,
}

impl Tuning {
    pub fn for_track(track: &Track) -> Self {
        let cells = track.span().len();
        Self {
            opening: 128 / track.carts().len().max(1) as u64,
            // A trail takes a kilobyte, and carts that fill a small map do not last.
            most_for_few: (cells / 64).clamp(8, 36),
            // Puzzle inputs are over before this, and a small map has shown all that it can do.
            patience: (16 * cells as u64).min(1 << 18),
            // So little that an analysis in vain costs a fraction of the run.
            steps_percent: 12,
            // A power of two, as that is how a `Vec` grows. It comes to at most 8 bytes a cell.
            room: 1 << (cells / 2).max(64).ilog2(),
        }
    }
}

/// Moves that thinned the carts out earn this many times less, as stepping was doing well.
const USEFUL_DISCOUNT: u64 = 32;

#[derive(Clone, Debug)]
pub(super) struct Pacer {
    /// The carts when they last thinned out, and the moves since then and before.
    carts: usize,
    idle_moves: u64,
    useful_moves: u64,
    /// The credit at which to try next.
    price: u64,
    tuning: Tuning,
}

impl Pacer {
    pub fn new(tuning: Tuning, carts: usize) -> Self {
        Self { carts, idle_moves: 0, useful_moves: 0, price: tuning.patience, tuning }
    }

    /// Books `moves` that left `carts` running.
    pub fn earn(&mut self, moves: u64, carts: usize) {
        self.idle_moves = self.idle_moves.saturating_add(moves);
        if has_thinned(self.carts, carts) {
            self.useful_moves = self.useful_moves.saturating_add(self.idle_moves);
            (self.carts, self.idle_moves) = (carts, 0);
        }
    }

    /// Runs `analysis` if it is time to. `certain` moves are still to come, and count as made.
    pub fn attempt<T>(
        &mut self,
        certain: u64,
        analysis: impl FnOnce(&mut Budget) -> Option<T>,
    ) -> Option<T> {
        let earned = self.idle_moves.saturating_add(self.useful_moves / USEFUL_DISCOUNT);
        let credit = earned.saturating_add(certain);
        if credit < self.price {
            return None;
        }
        let mut budget = Budget::default();
        budget.earn(credit.saturating_mul(self.tuning.steps_percent) / 100);
        let result = analysis(&mut budget);
        match result {
            Some(_) => *self = Self::new(self.tuning, self.carts),
            None => self.price = credit.saturating_mul(2),
        }
        result
    }
}
