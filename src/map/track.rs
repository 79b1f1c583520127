//! The rails as a flat grid, one byte a cell.

use std::fmt;
use std::ops::Range;

use crate::rules::Runner;
use crate::{Cart, Heading, Piece, Position};

/// An index into the grid. Its order is reading order.
pub(crate) type Cell = u32;

/// What a cell holds: [`OUTSIDE`], [`BLANK`] or the [`code`] of a piece.
///
/// The low four bits are 0, for the engine to use. The next two are the cell's *shape*, which is
/// all that decides the new heading of a cart that stays on the rails: both straights have shape 0.
pub(crate) type Code = u8;
/// Beyond the end of a line. Kept apart from a blank so that a map prints as it was given.
pub(super) const OUTSIDE: Code = 0xC0;
pub(super) const BLANK: Code = 0x80;

pub(crate) const fn code(piece: Piece) -> Code {
    (piece as Code) << 4
}

/// Rows of [`OUTSIDE`] above the map, and below it.
pub(super) const BORDER: u32 = 2;

/// The rails without the carts.
///
/// The border rows and one column on the right, which also serves as the next row's left, are
/// [`OUTSIDE`]. So any two moves from a piece stay in the grid, and leaving the map needs no check.
#[derive(PartialEq, Eq)]
pub(crate) struct Track {
    pub(super) codes: Vec<Code>,
    pub width: u32,
    pub height: u32,
    /// Line 1 has no indent and does not join line 2.
    pub(super) looks_trimmed: bool,
}

impl Track {
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    fn stride(&self) -> u32 {
        self.width + 1
    }

    /// What a move adds to a cell, wrapping.
    pub fn offset(&self, heading: Heading) -> u32 {
        let (dx, dy) = heading.delta();
        (dx + dy * self.stride() as i32) as u32
    }

    pub fn ahead(&self, cell: Cell, heading: Heading) -> Cell {
        cell.wrapping_add(self.offset(heading))
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        Piece::ALL.get(usize::from(self.codes[cell as usize] >> 4)).copied()
    }

    /// Part of a row as it was given, less the carts.
    pub fn row_text(&self, y: u32, columns: Range<u32>) -> String {
        let cell = |x: u32| self.cell(Position { x: x.min(self.width), y });
        (cell(columns.start)..cell(columns.end))
            .take_while(|&cell| self.codes[cell as usize] != OUTSIDE)
            .map(|cell| self.piece(cell).map_or(' ', Piece::symbol))
            .collect()
    }

    pub fn cell(&self, Position { x, y }: Position) -> Cell {
        (y + BORDER) * self.stride() + x
    }

    pub fn position(&self, cell: Cell) -> Position {
        Position { x: cell % self.stride(), y: cell / self.stride() - BORDER }
    }

    pub fn cart(&self, Runner { id, cell, heading, next_turn }: Runner) -> Cart {
        Cart { id, position: self.position(cell), heading, next_turn }
    }

    pub fn runner(&self, Cart { id, position, heading, next_turn }: Cart) -> Runner {
        Runner { id, cell: self.cell(position), heading, next_turn }
    }

    pub fn is_in_trimmed_line(&self, cell: Cell) -> bool {
        self.looks_trimmed && cell < (BORDER + 1) * self.stride()
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Track({}x{})", self.width, self.height)
    }
}
