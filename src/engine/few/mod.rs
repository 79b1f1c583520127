//! Few carts: run each one alone for a block of ticks, then compare their trails.
//!
//! Carts do not affect one another until they crash, so a trail needs no sorting and no checks.

mod fans;
mod trail;

use std::cmp::Reverse;

use super::steps::{DERAILED, Pose, Steps};
use crate::map::Runner;
use crate::rules::collide;
use fans::Fans;
use trail::{BLOCK, Trail};

/// Two carts that will collide, or the same cart twice if it will run off the rails.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    tick: u64,
    carts: [u32; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Few {
    fans: Box<Fans>,
    trails: Vec<Trail>,
    /// The index into the trails of the present tick.
    cursor: usize,
    /// The meetings in this block, the earliest last. Their ticks are indices into the trails.
    meetings: Vec<Meeting>,
}

impl Few {
    pub fn new(steps: &Steps, mut carts: Vec<Runner>) -> Self {
        let colour = |cart: &Runner| {
            let at = steps.track().position(cart.cell);
            (at.x + at.y) % 2 == 1
        };
        // Like colours together, so that the branch on them is predictable.
        carts.sort_by_key(colour);
        let mut trails = vec![Trail::BLANK; carts.len()];
        for (trail, cart) in trails.iter_mut().zip(&carts) {
            (trail.cells[BLOCK], trail.states[BLOCK]) = (cart.cell, Pose::of(*cart).state);
            (trail.id, trail.colour) = (cart.id, colour(cart));
        }
        Self { fans: Fans::new(steps).into(), trails, cursor: BLOCK, meetings: Vec::new() }
    }

    pub fn carts(&self) -> impl Iterator<Item = Runner> {
        self.trails.iter().map(|trail| trail.pose(self.cursor).runner(trail.id))
    }

    /// Goes up to the next meeting, the end of the block or `max_ticks`, and says how far that was.
    pub fn advance(&mut self, max_ticks: u64, suspects: &mut Vec<Runner>) -> u64 {
        if self.cursor == BLOCK {
            self.fans.lay(&mut self.trails);
            find_meetings(&mut self.trails, &mut self.meetings);
            self.meetings.sort_unstable_by_key(|meeting| Reverse(meeting.tick));
            self.cursor = 0;
        }
        let stop = self.meetings.last().map_or(BLOCK as u64, |meeting| meeting.tick);
        let ticks = max_ticks.min(stop - self.cursor as u64);
        self.cursor += ticks as usize;

        let due = self.meetings.partition_point(|meeting| meeting.tick > self.cursor as u64);
        let due = self.meetings.drain(due..);
        for trail in &self.trails {
            if due.as_slice().iter().any(|meeting| meeting.carts.contains(&trail.id)) {
                suspects.push(trail.pose(self.cursor - 1).runner(trail.id));
            }
        }
        ticks
    }

    pub fn remove(&mut self, wreck: u32) {
        if let Some(index) = self.trails.iter().position(|trail| trail.id == wreck) {
            self.trails.swap_remove(index);
        }
        self.meetings.retain(|meeting| !meeting.carts.contains(&wreck));
    }
}

/// Lists each pair's first collision in the block, and each derailment as a meeting of one.
#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn find_meetings(trails: &mut [Trail], meetings: &mut Vec<Meeting>) {
    for trail in trails.iter_mut() {
        for (print, &cell) in trail.prints.iter_mut().zip(&trail.cells) {
            *print = cell as u16;
        }
        if trail.states[BLOCK] == DERAILED {
            let tick = trail.states.partition_point(|&state| state != DERAILED) as u64;
            meetings.push(Meeting { tick, carts: [trail.id; 2] });
        }
    }
    for (index, a) in trails.iter().enumerate() {
        for b in &trails[..index] {
            let (before, after) = (..BLOCK, 1..);
            let may_meet = if a.colour == b.colour {
                any_equal(&a.prints[after.clone()], &b.prints[after])
            } else {
                any_equal(&a.prints[after.clone()], &b.prints[before])
                    | any_equal(&a.prints[before], &b.prints[after])
            };
            if may_meet && let Some(tick) = first_collision(a, b) {
                meetings.push(Meeting { tick, carts: [a.id, b.id] });
            }
        }
    }
}

/// Never stops early, so that it vectorises.
#[inline(always)]
fn any_equal(a: &[u16], b: &[u16]) -> bool {
    a.iter().zip(b).fold(false, |any, (a, b)| any | (a == b))
}

#[inline(always)]
fn first_collision(a: &Trail, b: &Trail) -> Option<u64> {
    let mut first = u32::MAX;
    for index in 0..BLOCK {
        let from = [a.cells[index], b.cells[index]];
        let to = [a.cells[index + 1], b.cells[index + 1]];
        first = first.min(if collide(from, to) { index as u32 + 1 } else { u32::MAX });
    }
    (first != u32::MAX).then_some(first.into())
}
