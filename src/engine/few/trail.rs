//! Where one cart goes in a block of ticks.

use crate::engine::steps::{DERAILED, Pose, State};
use crate::map::Cell;

/// Ticks in a block: long enough to pay for the comparing, short enough to waste little on wrecks.
pub(super) const BLOCK: usize = 128;

/// One cart's poses through a block. Index 0 is where it stood before the block.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Trail {
    /// The low half of each cell, which fits twice as many in a vector.
    pub prints: [u16; BLOCK + 1],
    pub cells: [Cell; BLOCK + 1],
    pub states: [State; BLOCK + 1],
    pub id: u32,
    /// Its colour on a chessboard when the block starts. Every move changes it, so two carts are
    /// always on the same colour or never.
    pub colour: bool,
}

impl Trail {
    pub const BLANK: Self = Self {
        prints: [0; BLOCK + 1],
        cells: [0; BLOCK + 1],
        states: [DERAILED; BLOCK + 1],
        id: 0,
        colour: false,
    };

    pub fn pose(&self, index: usize) -> Pose {
        Pose { cell: self.cells[index], state: self.states[index] }
    }
}
