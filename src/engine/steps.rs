//! [`Piece::steer`] as a table, so that a step has no branch.

use std::sync::Arc;
use std::{array, iter};

use crate::geometry::{Heading, Piece, Turn};
use crate::map::{self, Cell, Code, Runner, Track, code};

/// A heading and a next turn, in the four bits that a cell's code leaves free.
pub(super) type State = u8;

/// The state of a cart that has left the rails. It stays in this state for ever.
pub(super) const DERAILED: State = 0;

pub(super) const fn state(heading: Heading, next_turn: Turn) -> State {
    heading as u8 + 4 * (next_turn as u8 + 1)
}

static STEERING: [State; 256] = {
    let mut table = [DERAILED; 256];
    let mut case = 0;
    while case < 5 * 4 * 3 {
        let (piece, heading) = (Piece::ALL[case % 5], Heading::ALL[case / 5 % 4]);
        let next_turn = Turn::ALL[case / 20];
        if let Some(after) = piece.steer(heading, next_turn) {
            table[(state(heading, next_turn) | code(piece)) as usize] = state(after.0, after.1);
        }
        case += 1;
    }
    table
};

/// The state of a cart once it has entered a cell. `entry` is its state before, and the cell's code.
#[inline(always)]
pub(super) fn steer(entry: Code) -> State {
    STEERING[usize::from(entry)]
}

/// The [`map::offset`] of a state's heading, or 0 once derailed. Arithmetic, because a table look-up
/// does not vectorise.
#[inline(always)]
pub(super) fn offset(state: State, stride: u32) -> u32 {
    let pick = |heading: Heading| {
        let is_its_way = (state != DERAILED) & (state % 4 == heading as State);
        if is_its_way { map::offset(heading, stride) } else { 0 }
    };
    pick(Heading::North) | pick(Heading::East) | pick(Heading::South) | pick(Heading::West)
}

/// A cart without its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub cell: Cell,
    pub state: State,
}

impl Pose {
    pub fn of(cart: Runner) -> Self {
        Self { cell: cart.cell, state: state(cart.heading, cart.next_turn) }
    }

    /// The cart in this pose, which must be on the rails.
    pub fn runner(self, id: u32) -> Runner {
        let index = usize::from(self.state);
        let (heading, next_turn) = (Heading::ALL[index % 4], Turn::ALL[index / 4 - 1]);
        Runner { id, cell: self.cell, heading, next_turn }
    }
}

/// A track, and what a move on it adds to a cell in each state.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    track: Arc<Track>,
    offsets: [u32; 16],
}

impl Steps {
    pub fn new(track: &Arc<Track>) -> Self {
        let offsets = array::from_fn(|state| offset(state as State, track.stride()));
        Self { track: track.clone(), offsets }
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.track
    }

    /// It wraps, and is 0 for a derailed cart.
    #[inline(always)]
    pub fn offset(&self, state: State) -> u32 {
        self.offsets[usize::from(state % 16)]
    }

    /// Moves a cart on by one cell. `codes` are the track's.
    #[inline(always)]
    pub fn step(&self, codes: &[Code], pose: Pose) -> Pose {
        let cell = pose.cell.wrapping_add(self.offset(pose.state));
        Pose { cell, state: steer(pose.state | codes[cell as usize]) }
    }

    /// The poses of a lone cart, from `start` on, for ever.
    #[inline(always)]
    pub fn walk(&self, start: Pose) -> impl Iterator<Item = Pose> {
        let (codes, mut pose, mut offset) = (self.track.codes(), start, self.offset(start.state));
        iter::repeat_with(move || {
            let now = pose;
            pose.cell = pose.cell.wrapping_add(offset);
            let state = steer(pose.state | codes[pose.cell as usize]);
            // The processor bets on a straight, and so runs ahead of its loads.
            if state != pose.state {
                (pose.state, offset) = (state, self.offset(state));
            }
            now
        })
    }

    /// The pose in the same cell from which a cart retraces the way that led to `pose`.
    pub fn turned_back(&self, pose: Pose) -> Pose {
        let cart = pose.runner(0);
        // The turn that undoes the last one. The turns after it undo the earlier ones.
        let undoing = [Turn::Left, Turn::Right, Turn::Straight][cart.next_turn as usize];
        let arriving = state(cart.heading.reversed(), undoing);
        Pose { state: steer(arriving | self.track.codes()[pose.cell as usize]), ..pose }
    }
}
