//! The rails as a flat grid, one byte a cell.

use std::fmt;
use std::ops::Range;

use super::codes::{BLANK, Cell, Code, NO_RAIL, OUTSIDE, code, offset};
use super::joints::{self, LooseEnd};
use super::sieve::{self, CHUNK};
use super::size::Size;
use crate::flags::odd_bytes;
use crate::geometry::{Cart, Heading, Piece, Position, Turn};

// `Track::piece` undoes `code` by indexing.
const _: () = {
    let mut index = 0;
    while index < Piece::ALL.len() {
        assert!(Piece::ALL[index] as usize == index, "Piece::ALL must follow the declaration");
        index += 1;
    }
};

/// Rows of [`OUTSIDE`] above the map, and below it.
const BORDER: u32 = 2;
/// Fills the grid where there is no text. No line can hold it.
const PADDING: u8 = b'\n';

/// A [`Cart`] with its position as an index into the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Runner {
    pub id: u32,
    pub cell: Cell,
    pub heading: Heading,
    pub next_turn: Turn,
}

/// The rails, and the carts as they start.
///
/// The border rows and one column on the right, which also serves as the next row's left, are
/// [`OUTSIDE`]. So any two moves from a piece stay in the grid, and leaving the map needs no check.
/// The engine's `unsafe` load relies on that, so only [`Track::new`] sets the fields that bear on it.
#[derive(PartialEq, Eq)]
pub(crate) struct Track {
    codes: Vec<Code>,
    width: u32,
    height: u32,
    carts: Vec<Runner>,
    /// Line 1 looks like the top of some loops, but does not join line 2.
    pub is_first_line_adrift: bool,
}

impl Track {
    /// The track that `rows` draw, or the place of the first byte that is no rail, cart or space.
    /// The size must be within the limits of a map, and no row may be longer than `width`,
    /// unless it is the only one and holds them all, each but the last with its line feed.
    pub fn new<'a>(
        width: usize,
        height: usize,
        rows: impl Iterator<Item = &'a [u8]>,
    ) -> Result<Self, Position> {
        let stride = width + 1;
        let border = BORDER as usize * stride;
        // Vector loops read whole chunks, and the sieve's last one may begin at the last cell.
        let length = (stride * height + 2 * border + CHUNK).next_multiple_of(CHUNK);
        let mut codes = Vec::with_capacity(length);
        for (y, row) in rows.enumerate() {
            codes.resize(border + y * stride, PADDING);
            codes.extend_from_slice(row);
        }
        assert!(codes.len() <= border + stride * height, "the rows must leave the border free");
        codes.resize(length, PADDING);
        let carts = encode(&mut codes).map_err(|cell| position(cell, stride as u32))?;
        let (width, height) = (width as u32, height as u32);
        Ok(Self { codes, width, height, carts, is_first_line_adrift: false })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn size(&self) -> Size {
        Size::of(self.width, self.height)
    }

    /// The carts at tick 0, in reading order.
    pub fn carts(&self) -> &[Runner] {
        &self.carts
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The cells between the border rows.
    pub fn span(&self) -> Range<Cell> {
        BORDER * self.stride()..(BORDER + self.height) * self.stride()
    }

    pub fn stride(&self) -> u32 {
        self.width + 1
    }

    pub fn ahead(&self, cell: Cell, heading: Heading) -> Cell {
        cell.wrapping_add(offset(heading, self.stride()))
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        Piece::ALL.get(usize::from(self.codes[cell as usize] >> 4)).copied()
    }

    /// `None` for a blank or a cell off the map.
    #[inline]
    pub fn piece_at(&self, at: Position) -> Option<Piece> {
        (at.x < self.width && at.y < self.height).then(|| self.piece(self.cell(at)))?
    }

    pub fn count(&self, piece: Piece) -> usize {
        memchr::memchr_iter(code(piece), &self.codes).count()
    }

    /// The column of the first curve in the top row.
    pub fn first_corner(&self) -> Option<u32> {
        let row = &self.codes[self.span().start as usize..][..self.width as usize];
        memchr::memchr2(code(Piece::Slash), code(Piece::Backslash), row).map(|x| x as u32)
    }

    pub fn loose_ends(&self) -> impl Iterator<Item = LooseEnd> {
        let doubtful = sieve::doubtful_cells(&self.codes, self.stride() as usize);
        doubtful.flat_map(|cell| joints::loose_ends_at(|at| self.piece_at(at), self.position(cell)))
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
        position(cell, self.stride())
    }

    pub fn cart(&self, Runner { id, cell, heading, next_turn }: Runner) -> Cart {
        Cart { id, position: self.position(cell), heading, next_turn }
    }

    pub fn runner(&self, Cart { id, position, heading, next_turn }: Cart) -> Runner {
        Runner { id, cell: self.cell(position), heading, next_turn }
    }

    pub fn is_in_trimmed_line(&self, cell: Cell) -> bool {
        self.is_first_line_adrift && cell < (BORDER + 1) * self.stride()
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Track({}x{})", self.width, self.height)
    }
}

fn position(cell: Cell, stride: u32) -> Position {
    Position { x: cell % stride, y: cell / stride - BORDER }
}

/// Turns the grid's characters into codes and lifts the carts off it, or gives the cell of the
/// first character that has no place in a map.
#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn encode(grid: &mut [u8]) -> Result<Vec<Runner>, Cell> {
    let mut carts = Vec::new();
    for (index, chunk) in grid.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
        let symbols = *chunk;
        let mut all_codes = 0;
        for byte in chunk.iter_mut() {
            *byte = rail_code(*byte);
            all_codes |= *byte;
        }
        if all_codes & NO_RAIL == 0 {
            continue;
        }
        let codes = *chunk;
        for offset in odd_bytes(&codes) {
            let cell = (index * CHUNK + offset) as Cell;
            let heading = Heading::from_symbol(symbols[offset].into()).ok_or(cell)?;
            chunk[offset] = code(heading.straight());
            carts.push(Runner { id: carts.len() as u32, cell, heading, next_turn: Turn::Left });
        }
    }
    Ok(carts)
}

/// The code for a character, or [`NO_RAIL`] for a cart or a foreign character. Arithmetic, because a
/// `match` would become a table look-up, which does not vectorise.
#[inline(always)]
fn rail_code(symbol: u8) -> Code {
    let pick =
        |wanted: u8, code: Code| u8::from(symbol == wanted).wrapping_neg() & (code ^ NO_RAIL);
    let mut picked = pick(PADDING, OUTSIDE) | pick(b' ', BLANK);
    for piece in Piece::ALL {
        picked |= pick(piece.symbol() as u8, code(piece));
    }
    picked ^ NO_RAIL
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn the_sieve_lets_every_loose_end_through() {
        let mut dice = Dice::new(1);
        for _ in 0..2_000 {
            let (width, height) = (dice.roll(1..40), dice.roll(1..20));
            let text: Vec<u8> =
                (0..width * height).map(|_| br"-|+//\\ "[dice.roll(0..8)]).collect();
            let track = Track::new(width, height, text.chunks(width)).unwrap();
            let all = joints::loose_ends(|at| track.piece_at(at), width as u32, height as u32);
            assert!(track.loose_ends().eq(all));
        }
    }
}
