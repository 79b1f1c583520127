//! The cells of the grid, and what each holds.

use crate::geometry::{Heading, Piece};

/// An index into the grid. Its order is reading order.
pub(crate) type Cell = u32;

/// What a move adds to a cell, wrapping, where the next row is `stride` cells on.
#[inline(always)]
pub(crate) const fn offset(heading: Heading, stride: u32) -> u32 {
    let (dx, dy) = heading.delta();
    (dx + dy * stride as i32) as u32
}

/// What a cell holds: [`OUTSIDE`], [`BLANK`] or the [`code`] of a piece.
///
/// The low four bits are 0, for the engine to use. The next two are the cell's *shape*, which is
/// all that decides the new heading of a cart that stays on the rails: both straights have shape 0.
pub(crate) type Code = u8;
/// Beyond the end of a line. Kept apart from a blank so that a map prints as it was given.
pub(super) const OUTSIDE: Code = 0xC0;
pub(super) const BLANK: Code = 0x80;
/// Stands for a cart or a foreign character while the grid is encoded.
pub(super) const NO_RAIL: Code = 1;

pub(crate) const fn code(piece: Piece) -> Code {
    (piece as Code) << 4
}
