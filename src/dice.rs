//! Random numbers that are the same on every platform and in every release.

use std::ops::Range;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Debug)]
pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Not `rand`'s own ranges: they may change between its releases, and a seed's map may not.
    pub fn roll(&mut self, range: Range<usize>) -> usize {
        range.start + ((u128::from(self.0.next_u64()) * range.len() as u128) >> 64) as usize
    }
}
