//! [`Piece::steer`] as a table, so that a step has no branch.

use std::sync::Arc;

use crate::geometry::{Heading, Piece, Turn};
use crate::map::Runner;
use crate::map::{Cell, Code, Track, code};

/// A heading and a next turn, in the four bits that a cell's code leaves free.
pub(super) type State = u8;

/// The state of a cart that has left the rails. It stays in this state for ever.
pub(super) const DERAILED: State = 0;

const fn state(heading: Heading, next_turn: Turn) -> State {
    heading as u8 + 4 * (next_turn as u8 + 1)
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

    /// The same cart, facing the other way.
    pub fn reversed(self) -> Self {
        let cart = self.runner(0);
        Self::of(Runner { heading: cart.heading.reversed(), ..cart })
    }

    /// The cart in this pose, which must be on the rails.
    pub fn runner(self, id: u32) -> Runner {
        let index = usize::from(self.state);
        let (heading, next_turn) = (Heading::ALL[index % 4], Turn::ALL[index / 4 - 1]);
        Runner { id, cell: self.cell, heading, next_turn }
    }
}

/// A cart in some state entering a cell with some code: the index into the steering tables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry(u8);

impl Entry {
    #[inline(always)]
    pub fn new(state: State, code: Code) -> Self {
        Self(state | code)
    }

    /// An entry that leaves a cart in the state of `pose`, since entering a straight changes nothing.
    pub fn leaving(pose: Pose) -> Self {
        Self::new(pose.state, code(pose.runner(0).heading.straight()))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// A track with its steering tables.
#[derive(Debug)]
pub(super) struct Steps {
    track: Arc<Track>,
    states: [State; 256],
    /// From the cell entered to the one after it.
    offsets: [u32; 256],
    /// The fan of the new state.
    fans: [Fan; 256],
}

/// For one state, the offset to the cell after next for each shape that the next cell may have.
///
/// With the fan in a register, a shift picks the offset, and a step waits for one load, not two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fan(u64);

impl Fan {
    /// Whether the offsets on this track fit a fan's 16 bits each.
    pub fn fits(track: &Track) -> bool {
        i16::try_from(track.offset(Heading::South)).is_ok()
    }

    /// It is 0 for a derailed cart. In the step that derails it, it is as if the rail went on.
    #[inline(always)]
    pub fn offset(self, code: Code) -> isize {
        // The shift ignores the code's top two bits, which leaves 16 times its shape.
        (self.0.wrapping_shr(code.into()) as i16) as isize
    }
}

// A fan has 16 bits for each shape, and pieces of one shape share them. Were two such pieces to
// steer one cart differently, their offsets would merge into one that leaves the grid. So this is
// part of the safety argument in `few`, and holds the codes to it however `Piece` is declared.
const _: () = {
    let mut case = 0;
    while case < 5 * 5 * 4 * 3 {
        let (a, b) = (Piece::ALL[case % 5], Piece::ALL[case / 5 % 5]);
        let (heading, turn) = (Heading::ALL[case / 25 % 4], Turn::ALL[case / 100]);
        assert!(code(a).is_multiple_of(16), "a code must leave the low four bits free");
        if code(a) % 64 == code(b) % 64
            && let (Some(a), Some(b)) = (a.steer(heading, turn), b.steer(heading, turn))
        {
            assert!(a.0 as u8 == b.0 as u8, "pieces of one shape must steer alike");
        }
        case += 1;
    }
};

/// A cart on the move: its pose, and the cell that it will enter next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub pose: Pose,
    pub ahead: Cell,
}

impl Steps {
    pub fn new(track: &Arc<Track>) -> Self {
        let (mut states, mut offsets, mut fans) = ([DERAILED; 256], [0; 256], [0; 16]);
        for heading in Heading::ALL {
            for next_turn in Turn::ALL {
                let before = state(heading, next_turn);
                for piece in Piece::ALL {
                    if let Some((heading, next_turn)) = piece.steer(heading, next_turn) {
                        let (index, offset) =
                            (Entry::new(before, code(piece)).index(), track.offset(heading));
                        (states[index], offsets[index]) = (state(heading, next_turn), offset);
                        fans[usize::from(before)] |=
                            u64::from(offset as u16).wrapping_shl(code(piece).into());
                    }
                }
            }
        }
        let fans = states.map(|state| Fan(fans[usize::from(state % 16)]));
        Self { track: track.clone(), states, offsets, fans }
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.track
    }

    /// Sets off from a pose on the rails.
    pub fn start(&self, pose: Pose) -> Stride {
        Stride { pose, ahead: self.track.ahead(pose.cell, pose.runner(0).heading) }
    }

    /// Moves a cart on by one cell, which holds `code`.
    #[inline(always)]
    pub fn enter(&self, Stride { pose, ahead }: Stride, code: Code) -> Stride {
        let index = Entry::new(pose.state, code).index();
        let pose = Pose { cell: ahead, state: self.states[index] };
        Stride { pose, ahead: ahead.wrapping_add(self.offsets[index]) }
    }

    /// The state that an entry leaves a cart in, and the fan of that state.
    #[inline(always)]
    pub fn after(&self, entry: Entry) -> (State, Fan) {
        (self.states[entry.index()], self.fans[entry.index()])
    }
}
