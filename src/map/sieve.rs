//! Passes over the whole grid that vectorise, and so spare `joints` a look at every cell.

use std::ops::Range;

use super::codes::{BLANK, Cell, Code, code};
use crate::flags::odd_bytes;
use crate::geometry::Piece;

const BATCH: usize = 512;

/// Whether a cell has no rail for a cart that would enter it at right angles to `across`.
#[inline(always)]
fn offers_none(cell: Code, across: Piece) -> bool {
    (cell == code(across)) | (cell >= BLANK)
}

#[inline(always)]
fn needs_rail(cell: Code, along: Piece) -> bool {
    (cell == code(along)) | (cell == code(Piece::Junction))
}

/// Compares each cell with the next one across and the next one down. It never stops early.
#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn any_loose_straight(codes: &[Code], stride: usize) -> bool {
    #[inline(always)]
    fn fail_to_join(a: Code, b: Code, along: Piece, across: Piece) -> bool {
        (needs_rail(a, along) & offers_none(b, across))
            | (needs_rail(b, along) & offers_none(a, across))
    }
    let mut found = 0;
    for ((&cell, &east), &south) in codes.iter().zip(&codes[1..]).zip(&codes[stride..]) {
        found |= u8::from(fail_to_join(cell, east, Piece::Horizontal, Piece::Vertical))
            | u8::from(fail_to_join(cell, south, Piece::Vertical, Piece::Horizontal));
    }
    found != 0
}

/// Those of `cells` that may have a loose end, in order. They must lie between the border rows.
pub(super) fn doubtful_cells(
    codes: &[Code],
    stride: u32,
    cells: Range<Cell>,
) -> impl Iterator<Item = Cell> {
    cells.clone().step_by(BATCH).flat_map(move |first| {
        let mut flags = [0; BATCH];
        let count = BATCH.min((cells.end - first) as usize);
        flag_doubtful(codes, stride as usize, first as usize, &mut flags[..count]);
        odd_bytes(&flags).map(|index| first + index as Cell).collect::<Vec<_>>()
    })
}

#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn flag_doubtful(codes: &[Code], stride: usize, first: usize, flags: &mut [u8]) {
    let from = |first: usize| &codes[first..][..flags.len()];
    let (above, below) = (from(first - stride), from(first + stride));
    let (left, cells, right) = (from(first - 1), from(first), from(first + 1));
    for index in 0..flags.len() {
        let cell = cells[index];
        let (north, south) = (
            offers_none(above[index], Piece::Horizontal),
            offers_none(below[index], Piece::Horizontal),
        );
        let (west, east) =
            (offers_none(left[index], Piece::Vertical), offers_none(right[index], Piece::Vertical));
        let straight = (needs_rail(cell, Piece::Horizontal) & (west | east))
            | (needs_rail(cell, Piece::Vertical) & (north | south));
        // A curve is sound if each arc is joined at both ends or at neither, and one is joined.
        let is_alone = north & south & west & east;
        let slash = (cell == code(Piece::Slash)) & ((west ^ north) | (south ^ east) | is_alone);
        let backslash =
            (cell == code(Piece::Backslash)) & ((west ^ south) | (north ^ east) | is_alone);
        flags[index] = u8::from(straight | slash | backslash);
    }
}
