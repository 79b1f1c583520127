//! What the analysis of a long run may cost.

/// What a search with a few divisions costs, in steps along a route.
pub(super) const SEARCH_COST: usize = 12;

/// The work that an analysis may still do, in steps along a route. A piece of work that has begun
/// is finished, so this can go into debt.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget(i64);

impl Budget {
    pub fn earn(&mut self, steps: u64) {
        self.0 = self.0.saturating_add_unsigned(steps);
    }

    pub fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub_unsigned(steps as u64);
    }

    /// `None` means that the analysis must stop for now.
    pub fn check(self) -> Option<()> {
        (self.0 > 0).then_some(())
    }
}

/// Whether so many of `before` carts have crashed that the run is a different job by `now`.
pub(super) fn has_thinned(before: usize, now: usize) -> bool {
    now < before - before / 8
}
