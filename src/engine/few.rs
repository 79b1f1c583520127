//! Few carts: run each one alone for a block of ticks, then compare their trails.
//!
//! Carts do not affect one another until they crash, so a trail needs no sorting and no checks.
//! Each step waits for a load, but the steps of different carts overlap in the processor.

use std::array;
use std::cmp::Reverse;

use super::meeting::Meeting;
use super::steps::{DERAILED, Entry, Fan, Pose, State, Steps, Stride};
use crate::map::Runner;
use crate::map::{Cell, Code, Track};
use crate::rules::collide;

/// Ticks in a block: long enough to pay for the comparing, short enough to waste little on wrecks.
const BLOCK: usize = 128;

/// One cart's poses through a block. Index 0 is where it stood before the block.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Trail {
    /// The low half of each cell, which fits twice as many in a vector.
    prints: [u16; BLOCK + 1],
    cells: [Cell; BLOCK + 1],
    states: [State; BLOCK + 1],
    id: u32,
    /// Its colour on a chessboard when the block starts. Every move changes it, so two carts are
    /// always on the same colour or never.
    colour: bool,
}

impl Trail {
    fn pose(&self, index: usize) -> Pose {
        Pose { cell: self.cells[index], state: self.states[index] }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Few {
    trails: Vec<Trail>,
    /// The index into the trails of the present tick.
    cursor: usize,
    /// The meetings in this block, the earliest last. Their ticks are indices into the trails.
    meetings: Vec<Meeting>,
}

impl Few {
    pub fn new(track: &Track, mut carts: Vec<Runner>) -> Self {
        let colour = |cart: &Runner| {
            let at = track.position(cart.cell);
            (at.x + at.y) % 2 == 1
        };
        // Like colours together, so that the branch on them is predictable.
        carts.sort_by_key(colour);
        let trail = |cart: &Runner| Trail {
            prints: [0; BLOCK + 1],
            cells: [cart.cell; BLOCK + 1],
            states: [Pose::of(*cart).state; BLOCK + 1],
            id: cart.id,
            colour: colour(cart),
        };
        Self { trails: carts.iter().map(trail).collect(), cursor: BLOCK, meetings: Vec::new() }
    }

    pub fn carts(&self) -> impl Iterator<Item = Runner> {
        self.trails.iter().map(|trail| trail.pose(self.cursor).runner(trail.id))
    }

    /// Goes up to the next meeting, the end of the block or `max_ticks`, and says how far that was.
    pub fn advance(&mut self, steps: &Steps, max_ticks: u64, suspects: &mut Vec<Runner>) -> u64 {
        if self.cursor == BLOCK {
            lay_trails(steps, &mut self.trails);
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
            self.trails.remove(index);
        }
        self.meetings.retain(|meeting| !meeting.carts.contains(&wreck));
    }
}

/// Fills in the next block, in groups as large as the registers allow.
fn lay_trails(steps: &Steps, mut trails: &mut [Trail]) {
    if !Fan::fits(steps.track()) {
        return lay_without_fans(steps, trails);
    }
    while !trails.is_empty() {
        let groups = trails.len().div_ceil(5);
        trails = match trails.len().div_ceil(groups) {
            1 => lay_group::<1>(steps, trails),
            2 => lay_group::<2>(steps, trails),
            3 => lay_group::<3>(steps, trails),
            4 => lay_group::<4>(steps, trails),
            _ => lay_group::<5>(steps, trails),
        };
    }
}

/// The plain way, for a map so wide that its offsets do not fit a [`Fan`].
fn lay_without_fans(steps: &Steps, trails: &mut [Trail]) {
    let codes = steps.track().codes();
    let mut strides: Vec<Stride> =
        trails.iter().map(|trail| steps.start(trail.pose(BLOCK))).collect();
    for index in 0..BLOCK + 1 {
        for (stride, trail) in strides.iter_mut().zip(&mut *trails) {
            (trail.cells[index], trail.states[index]) = (stride.pose.cell, stride.pose.state);
            *stride = steps.enter(*stride, codes[stride.ahead as usize]);
        }
    }
}

/// Runs the first `N` carts side by side, and returns the others. The hottest loop of all.
#[inline(never)]
#[expect(unsafe_code, reason = "a checked load makes a whole solve take 40% longer")]
fn lay_group<'a, const N: usize>(steps: &Steps, trails: &'a mut [Trail]) -> &'a mut [Trail] {
    let (group, others) = trails.split_at_mut(N);
    let codes = steps.track().codes();
    let mut lanes: [(*const Code, Entry); N] = array::from_fn(|lane| {
        let pose = group[lane].pose(BLOCK);
        group[lane].cells[0] = pose.cell;
        assert!(Fan::fits(steps.track()) && steps.track().piece(pose.cell).is_some());
        (codes.as_ptr().wrapping_add(steps.start(pose).ahead as usize), Entry::leaving(pose))
    });
    for index in 0..BLOCK {
        for ((ahead, entry), trail) in lanes.iter_mut().zip(&mut *group) {
            // SAFETY: `ahead` starts one move from a piece, as asserted, and stays so while the
            // cart is on the rails. A cart that derails makes one more move and then has a fan of
            // zeros. Each offset in a fan is one move or none, which the compiler checks beside
            // `Fan`, and `Track::new` leaves room for two moves from any piece.
            let code = unsafe { **ahead };
            let (state, fan) = steps.after(*entry);
            trail.states[index] = state;
            trail.cells[index + 1] = (ahead.addr() - codes.as_ptr().addr()) as Cell;
            (*ahead, *entry) = (ahead.wrapping_offset(fan.offset(code)), Entry::new(state, code));
        }
    }
    for ((_, entry), trail) in lanes.into_iter().zip(group) {
        trail.states[BLOCK] = steps.after(entry).0;
    }
    others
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
