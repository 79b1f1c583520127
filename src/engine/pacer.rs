//! Decides when analysing the carts' cycles is worth a try.
//!
//! Nobody knows in advance whether the next crash is near or what the analysis will cost. So moves
//! earn credit, the analysis may spend what has been earned, and a failure doubles the wait. That
//! keeps the total within a constant factor of the better choice.

use super::Tuning;
use super::long::Budget;

/// Moves that led to a crash earn this many times less: while carts crash, stepping is doing well.
const BUSY_DISCOUNT: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Pacer {
    since_crash: u64,
    before_crash: u64,
    /// The credit at which to try next.
    price: u64,
    tuning: Tuning,
}

impl Pacer {
    pub fn new(tuning: Tuning) -> Self {
        Self { since_crash: 0, before_crash: 0, price: tuning.patience, tuning }
    }

    pub fn earn(&mut self, moves: u64, crashed: bool) {
        self.since_crash = self.since_crash.saturating_add(moves);
        if crashed {
            self.before_crash = self.before_crash.saturating_add(self.since_crash);
            self.since_crash = 0;
        }
    }

    /// Runs `analysis` if it is time to. `certain` moves are still to come, and count as made.
    pub fn attempt<T>(
        &mut self,
        certain: u64,
        analysis: impl FnOnce(&mut Budget) -> Option<T>,
    ) -> Option<T> {
        let earned = self.since_crash.saturating_add(self.before_crash / BUSY_DISCOUNT);
        let credit = earned.saturating_add(certain);
        if credit < self.price {
            return None;
        }
        let budget = credit.checked_div(self.tuning.moves_per_step).unwrap_or(u64::MAX);
        let result = analysis(&mut Budget(budget));
        match result {
            Some(_) => *self = Self::new(self.tuning),
            None => self.price = credit.saturating_mul(2),
        }
        result
    }
}
