//! The riders of a route, in the order in which they come to a given phase: the Chinese remainder
//! theorem for thousands of carts at once.

use std::collections::BTreeMap;

use num_integer::{ExtendedGcd, Integer};

use super::routes::Rider;

/// Riders that are looked at each time they have gained a *stride* of phases. That keeps each in
/// its class modulo `gcd`, and takes it through all of the class in `strides` strides.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    gcd: u32,
    strides: u32,
    /// How many strides gain exactly `gcd`.
    inverse: u64,
    /// By the place of their phase at tick 0.
    riders: BTreeMap<u32, Rider>,
}

impl Queue {
    pub fn new(period: u32, stride: u32, riders: &[Rider]) -> Self {
        let ExtendedGcd { gcd, x, .. } = i64::from(stride).extended_gcd(&period.into());
        let strides = period / gcd as u32;
        let inverse = x.rem_euclid(strides.into()) as u64;
        let mut queue = Self { gcd: gcd as u32, strides, inverse, riders: BTreeMap::new() };
        let places = riders.iter().map(|rider| (queue.place(rider.start).1, *rider));
        queue.riders = places.collect();
        queue
    }

    /// The first rider to gain on its start until that is `wanted`: after how many strides, and who.
    pub fn first_at(&mut self, wanted: u32, is_running: &[bool]) -> Option<(u32, Rider)> {
        let (first_of_class, wanted) = self.place(wanted);
        loop {
            let last_up_to = |end: u32| {
                self.riders.range(..=end).next_back().filter(|found| *found.0 >= first_of_class)
            };
            let round_the_end = || last_up_to(first_of_class + self.strides - 1);
            let (&place, &rider) = last_up_to(wanted).or_else(round_the_end)?;
            if is_running[rider.id as usize] {
                return Some(((wanted + self.strides - place) % self.strides, rider));
            }
            self.riders.remove(&place);
        }
    }

    /// Where the class of a phase begins, and the phase's own place, which a stride raises by one.
    fn place(&self, phase: u32) -> (u32, u32) {
        let rank = u64::from(phase / self.gcd) * self.inverse % u64::from(self.strides);
        let first_of_class = phase % self.gcd * self.strides;
        (first_of_class, first_of_class + rank as u32)
    }
}
