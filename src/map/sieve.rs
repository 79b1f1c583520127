//! Finds the few cells that may have a loose end.
//!
//! Every map that is read is searched for loose ends, and the exact test in `joints` would take
//! longer than solving it. So a vector loop first compares each cell with its four neighbours, and
//! only the cells that it cannot clear get the exact test.

use std::iter;

use super::codes::{BLANK, Cell, Code, code};
use crate::flags::odd_bytes;
use crate::geometry::Piece;

/// The cells that are looked at together. This many bytes fill the widest vector register.
pub(super) const CHUNK: usize = 64;

/// The cells that may have a loose end, in order. The grid must begin with a row without rails,
/// and end with a row and a chunk without rails.
pub(super) fn doubtful_cells(codes: &[Code], stride: usize) -> impl Iterator<Item = Cell> {
    let first = next_doubtful(codes, stride, stride);
    iter::successors(first, move |&cell| next_doubtful(codes, stride, cell as usize + 1))
}

#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn next_doubtful(codes: &[Code], stride: usize, start: usize) -> Option<Cell> {
    let length = codes.len().checked_sub(start + stride)?;
    let chunks = |first: usize| codes[first..][..length].as_chunks::<CHUNK>().0;
    let (north, east, south, west) =
        (chunks(start - stride), chunks(start + 1), chunks(start + stride), chunks(start - 1));
    for (index, cells) in chunks(start).iter().enumerate() {
        let (north, east, south, west) = (&north[index], &east[index], &south[index], &west[index]);
        let mut flags = [0; CHUNK];
        let mut any = 0;
        for i in 0..CHUNK {
            flags[i] = u8::from(is_doubtful(cells[i], [north[i], east[i], south[i], west[i]]));
            any |= flags[i];
        }
        if any != 0 {
            let offset = odd_bytes(&flags).next()?;
            return Some((start + index * CHUNK + offset) as Cell);
        }
    }
    None
}

/// It uses `&` and `|`, because the branches of `&&` and `||` would not vectorise.
#[inline(always)]
fn is_doubtful(cell: Code, [north, east, south, west]: [Code; 4]) -> bool {
    let is = |piece: Piece| cell == code(piece);
    // A side is open if the neighbour there is no rail, or a straight that lies across the way.
    let is_open = |next: Code, across: Piece| (next == code(across)) | (next >= BLANK);
    let (north, south) = (is_open(north, Piece::Horizontal), is_open(south, Piece::Horizontal));
    let (east, west) = (is_open(east, Piece::Vertical), is_open(west, Piece::Vertical));

    let straight = ((is(Piece::Horizontal) | is(Piece::Junction)) & (west | east))
        | ((is(Piece::Vertical) | is(Piece::Junction)) & (north | south));
    // A curve is sound if each arc is joined at both ends or at neither, and one is joined.
    let is_alone = north & south & west & east;
    let slash = is(Piece::Slash) & ((west ^ north) | (south ^ east) | is_alone);
    let backslash = is(Piece::Backslash) & ((west ^ south) | (north ^ east) | is_alone);
    straight | slash | backslash
}
