//! What the analysis of a long run may cost.

/// What storing and sorting an item costs, in steps along a route.
pub(super) const SORT_COST: usize = 8;

/// The work that an analysis may still do, in steps along a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget(pub u64);

impl Budget {
    /// `None` means that the analysis must give up for now.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps as u64)?;
        Some(())
    }
}

/// Whether so many of `before` carts have crashed that the run is a different job by `now`.
pub(super) fn has_thinned(before: usize, now: usize) -> bool {
    now < before - before / 8
}
