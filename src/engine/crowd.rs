//! Many carts: move them all, and have each sign for the cell that it has entered.
//!
//! Moves are numbered, and a hash table keeps the latest move into each cell. A cart that finds a
//! recent one there may have run into somebody. Each stage of a tick is a loop of its own over
//! plain arrays, so that it either vectorises or keeps many loads under way.

use std::mem;

use super::steps::{DERAILED, Pose, State, Steps, offset, steer};
use crate::flags::odd_bytes;
use crate::map::{Cell, Runner};
use crate::rules::moves_before_occupant;

/// Quiet ticks after which the engine gets to think again.
const SLICE: u64 = 16;
/// With this many, few carts find a recent move that went into another cell.
const SLOTS_A_CART: usize = 64;
/// Wrecks stay in the arrays until they have wasted this many ticks' work.
const TICKS_TO_TIDY: usize = 3;
/// The arrays are padded to a multiple of this, so that vector loops leave nothing over.
const LANES: usize = 16;

/// Every cart at the end of one tick. Wrecks and padding count as derailed, and so stay put.
#[derive(Clone, Debug)]
struct Moves {
    cells: Vec<Cell>,
    states: Vec<State>,
    /// The number of the move that had this one's slot before it.
    displaced: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Crowd {
    /// In order. The moves have the same indices.
    ids: Vec<u32>,
    before: Moves,
    latest: Moves,
    /// The number of the first of the latest moves. Numbers wrap, and so are only ever hints.
    first_number: u32,
    slots: Slots,
    /// 1 for each of the latest moves that needs a closer look.
    doubtful: Vec<u8>,
    wrecks: usize,
    wasted_moves: usize,
}

impl Crowd {
    pub fn new(steps: &Steps, mut carts: Vec<Runner>) -> Self {
        carts.sort_unstable_by_key(|cart| cart.id);
        let lanes = carts.len().next_multiple_of(LANES);
        let empty = || Moves {
            cells: vec![0; lanes],
            states: vec![DERAILED; lanes],
            displaced: vec![0; lanes],
        };
        let (mut latest, mut slots) = (empty(), Slots::new(steps, carts.len()));
        for (index, &cart) in carts.iter().enumerate() {
            (latest.cells[index], latest.states[index]) = (cart.cell, Pose::of(cart).state);
        }
        slots.sign(&mut latest, 1);
        Self {
            ids: carts.iter().map(|cart| cart.id).collect(),
            before: empty(),
            latest,
            first_number: 1,
            slots,
            doubtful: vec![0; lanes],
            wrecks: 0,
            wasted_moves: 0,
        }
    }

    pub fn carts(&self) -> impl Iterator<Item = Runner> {
        let running = (0..self.ids.len()).filter(|&index| self.latest.states[index] != DERAILED);
        running.map(|index| self.latest.pose(index).runner(self.ids[index]))
    }

    /// Plays up to `max_ticks`, stops after one with suspects, and says how many it played.
    pub fn advance(&mut self, steps: &Steps, max_ticks: u64, suspects: &mut Vec<Runner>) -> u64 {
        let mut ticks = 0;
        while ticks < max_ticks.min(SLICE) && suspects.is_empty() {
            self.wasted_moves = self.wasted_moves.saturating_add(self.wrecks);
            if self.wasted_moves > TICKS_TO_TIDY * self.ids.len() && self.wrecks >= LANES {
                self.drop_wrecks();
            }
            move_all(self, steps);
            odd_bytes(&self.doubtful).for_each(|index| self.look_closer(index, suspects));
            ticks += 1;
        }
        suspects.sort_unstable_by_key(|cart| cart.cell);
        suspects.dedup();
        ticks
    }

    pub fn remove(&mut self, wreck: u32) {
        self.latest.states[self.ids.partition_point(|&id| id < wreck)] = DERAILED;
        self.wrecks += 1;
    }

    fn drop_wrecks(&mut self) {
        let (Moves { cells, states, .. }, mut count) = (&mut self.latest, 0);
        for index in 0..self.ids.len() {
            let state = mem::replace(&mut states[index], DERAILED);
            (self.ids[count], cells[count], states[count]) = (self.ids[index], cells[index], state);
            count += usize::from(state != DERAILED);
        }
        self.first_number = self.first_number.wrapping_add(self.doubtful.len() as u32);
        let lanes = count.next_multiple_of(LANES);
        cells[count..lanes].fill(0);
        self.ids.truncate(count);
        self.doubtful.truncate(lanes);
        self.before.truncate(lanes);
        self.latest.truncate(lanes);
        self.slots.shrink(count);
        self.slots.sign(&mut self.latest, self.first_number);
        (self.wrecks, self.wasted_moves) = (0, 0);
    }

    /// Adds the cart that made a move if it derails, and it and whoever it collides with.
    fn look_closer(&self, mover: usize, suspects: &mut Vec<Runner>) {
        let (before, latest, lanes) = (&self.before, &self.latest, self.doubtful.len());
        let suspect = |index: usize| before.pose(index).runner(self.ids[index]);
        if latest.states[mover] == DERAILED {
            suspects.push(suspect(mover));
        }
        let cell = latest.cells[mover];
        let moves_first = moves_before_occupant(before.cells[mover], cell);
        // Goes back through the moves that have had the slot, counted from the tick before.
        let last_tick = self.first_number.wrapping_sub(lanes as u32);
        let (mut later, mut number) = (lanes + mover, latest.displaced[mover]);
        while let earlier = number.wrapping_sub(last_tick) as usize
            && earlier < later
        {
            let is_latest = earlier >= lanes;
            let (moves, other) =
                if is_latest { (latest, earlier - lanes) } else { (before, earlier) };
            let is_in_the_way = moves.cells[other] == cell && (is_latest || moves_first);
            if is_in_the_way && before.states[other] != DERAILED {
                suspects.extend([suspect(mover), suspect(other)]);
            }
            (later, number) = (earlier, moves.displaced[other]);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn move_all(crowd: &mut Crowd, steps: &Steps) {
    let Crowd { before, latest, first_number, slots, doubtful, .. } = crowd;
    mem::swap(before, latest);
    let (lanes, track) = (doubtful.len(), steps.track());
    let (codes, stride) = (track.codes(), track.stride());
    let (last_tick, this_tick) = (*first_number, first_number.wrapping_add(lanes as u32));
    *first_number = this_tick;

    let (from, were) = (&before.cells[..lanes], &before.states[..lanes]);
    let (cells, states) = (&mut latest.cells[..lanes], &mut latest.states[..lanes]);
    for index in 0..lanes {
        cells[index] = from[index].wrapping_add(offset(were[index], stride));
    }
    for index in 0..lanes {
        states[index] = steer(were[index] | codes[cells[index] as usize]);
    }
    slots.sign(latest, this_tick);

    let (cells, states) = (&latest.cells[..lanes], &latest.states[..lanes]);
    for (index, (doubt, &displaced)) in doubtful.iter_mut().zip(&latest.displaced).enumerate() {
        let moves_first = moves_before_occupant(from[index], cells[index]);
        let recent = if moves_first { last_tick } else { this_tick };
        let may_crash = displaced.wrapping_sub(recent) as i32 >= 0;
        *doubt = u8::from((may_crash | (states[index] == DERAILED)) & (were[index] != DERAILED));
    }
}

impl Moves {
    fn pose(&self, index: usize) -> Pose {
        Pose { cell: self.cells[index], state: self.states[index] }
    }

    fn truncate(&mut self, lanes: usize) {
        self.cells.truncate(lanes);
        self.states.truncate(lanes);
        self.displaced.truncate(lanes);
    }
}

/// The number of the latest move into each cell, or into another that shares its slot.
#[derive(Clone, Debug)]
struct Slots {
    /// A power of two of them.
    numbers: Vec<u32>,
    first_cell: Cell,
}

impl Slots {
    fn new(steps: &Steps, carts: usize) -> Self {
        let span = steps.track().span();
        let count = (SLOTS_A_CART * carts).min(span.len()).next_power_of_two();
        Self { numbers: vec![0; count], first_cell: span.start }
    }

    /// Fits a large table to fewer carts, to keep it in the cache.
    fn shrink(&mut self, carts: usize) {
        self.numbers.truncate((SLOTS_A_CART * carts).next_power_of_two().max(1 << 13));
    }

    #[inline(always)]
    fn sign(&mut self, moves: &mut Moves, first_number: u32) {
        let numbers = &mut self.numbers[..];
        let (mask, bits) = (numbers.len() - 1, numbers.len().ilog2());
        // The grid is cut into lengths of the table, and each is laid over it with its own shift.
        // So neighbours stay together in the cache, and no regular pattern of carts shares a slot.
        for (slot, &cell) in moves.displaced.iter_mut().zip(&moves.cells) {
            let length = cell.wrapping_sub(self.first_cell) >> bits;
            *slot = cell.wrapping_add(length.wrapping_mul(0x9E37_79B9) >> (31 - bits));
        }
        // Four at a time, which the compiler unrolls.
        let mut number = first_number;
        for entries in moves.displaced.as_chunks_mut::<4>().0 {
            for entry in entries {
                *entry = mem::replace(&mut numbers[*entry as usize & mask], number);
                number = number.wrapping_add(1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Map;

    #[test]
    fn a_crash_is_found_wherever_the_numbers_wrap() {
        let map: Map = "->>-->---<-".parse().unwrap();
        let steps = Steps::new(&map.track);
        for first_number in (0..80).flat_map(|back| [u32::MAX - back, u32::MAX / 2 - back]) {
            let mut crowd =
                Crowd { first_number, ..Crowd::new(&steps, map.track.carts().to_vec()) };
            crowd.slots.sign(&mut crowd.latest, first_number);
            for wrecks in [[0, 1], [2, 3]] {
                let mut suspects = Vec::new();
                assert_eq!(crowd.advance(&steps, 9, &mut suspects), 1);
                assert!(suspects.iter().map(|cart| cart.id).eq(wrecks));
                wrecks.into_iter().for_each(|id| crowd.remove(id));
            }
        }
    }
}
