//! Reads the carts off a log that prints the whole map again and again.
//!
//! We know the rails, so each line is held against the row that should come next, and whatever is
//! drawn on the rails is a cart. A row may have a margin of any width before it, such as its number.
//! If a line does not fit as it is, it may fit with one character for each cell: `/ - - 12 \` is `/--1\`.

use super::sighting::{NUMBERS_BEFORE, Sighting, Signs};
use crate::check::output::numbers;
use crate::geometry::Position;
use crate::map::Map;

/// Some solvers draw a wrong rail where a cart has been, so one character in so many may differ.
const CHARACTERS_PER_BLEMISH: usize = 16;

/// Cells are drawn up to this wide, to make them look square.
const WIDEST_CELL: usize = 3;

/// A line as a row of the map. The one with the fewest blemishes sorts first.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    blemishes: usize,
    margin: usize,
    /// The column and the character of each cart.
    marks: Vec<(usize, u8)>,
}

#[derive(Clone, Debug)]
pub struct Frames {
    /// The rails of each row, without the spaces at its end.
    rows: Vec<Vec<u8>>,
    /// The row that the next line should be.
    next_row: usize,
    /// How many bytes stood before the last row.
    margin: usize,
    /// Whether the next cart is the first of its frame.
    is_new_frame: bool,
    /// The last numbers on lines that are no rows.
    numbers_before: [u32; NUMBERS_BEFORE],
}

impl Frames {
    pub fn new(map: &Map) -> Self {
        let row = |y: u32| map.track.row_text(y, 0..u32::MAX).trim_end().into();
        let rows = (0..map.height()).map(row).collect();
        Self { rows, next_row: 0, margin: 0, is_new_frame: true, numbers_before: [0; _] }
    }

    /// Calls `found` for everything that is drawn on the rails.
    pub fn read(&mut self, piece: &[u8], mut found: impl FnMut(Sighting)) {
        for line in piece.split_inclusive(|&byte| byte == b'\n') {
            let line = &line[..line.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |x| x + 1)];
            let fit = [self.next_row, 0].into_iter().find_map(|y| Some((y, self.fit(y, line)?)));
            let Some((y, Fit { margin, marks, .. })) = fit else {
                for number in numbers(line) {
                    self.numbers_before.rotate_left(1);
                    self.numbers_before[NUMBERS_BEFORE - 1] = number.value;
                }
                continue;
            };
            self.is_new_frame |= y == 0;
            for (x, mark) in marks {
                let cell = Position { x: x as u32, y: y as u32 };
                let is_first = std::mem::take(&mut self.is_new_frame);
                let signs = Signs::new(is_first.into(), 0, [false; _]);
                found(Sighting::new(cell, signs, self.numbers_before, &[mark]));
            }
            (self.margin, self.next_row) = (margin, (y + 1) % self.rows.len());
        }
    }

    fn fit(&self, y: usize, line: &[u8]) -> Option<Fit> {
        let rails = self.rows.get(y)?;
        let plain = self.fit_cells(rails, line);
        let is_exact = |fit: &Fit| fit.blemishes == 0 && fit.margin == self.margin;
        if line.len() <= rails.len() || plain.as_ref().is_some_and(is_exact) {
            return plain;
        }
        // A cart's number may have several digits, and a character outside ASCII has several bytes.
        let mut narrow = line.to_vec();
        narrow.dedup_by(|byte, before| byte.is_ascii_digit() && before.is_ascii_digit());
        narrow.retain(|byte| !(0x80..0xc0).contains(byte));
        let every = |width: usize| {
            let last = narrow.len().checked_sub(1)?;
            let cells: Vec<u8> = narrow.iter().copied().skip(last % width).step_by(width).collect();
            self.fit_cells(rails, &cells)
        };
        plain
            .into_iter()
            .chain((1..=WIDEST_CELL).filter_map(every))
            .min_by_key(|fit| (fit.blemishes, fit.marks.len()))
    }

    /// A row ends with a rail, which shows its margin, unless text follows it: then the margin is that
    /// of the row before.
    fn fit_cells(&self, rails: &[u8], cells: &[u8]) -> Option<Fit> {
        let by_end = cells.len().checked_sub(rails.len())?;
        let as_before =
            if self.margin < by_end { compare(rails, cells, self.margin) } else { None };
        compare(rails, cells, by_end).into_iter().chain(as_before).min()
    }
}

/// `None` if the cells after the margin have too many blemishes to be that row.
fn compare(rails: &[u8], cells: &[u8], margin: usize) -> Option<Fit> {
    let (mut fit, mut names) = (Fit { blemishes: 0, margin, marks: Vec::new() }, 0);
    if rails == &cells[margin..] {
        return Some(fit);
    }
    for (x, (&rail, &drawn)) in rails.iter().zip(&cells[margin..]).enumerate() {
        if rail == drawn || (rail == b' ' && is_blank(drawn)) {
            continue;
        }
        let is_name = drawn.is_ascii_alphanumeric() || !drawn.is_ascii();
        if b"^v<>".contains(&drawn) || (rail != b' ' && b"X#*@".contains(&drawn)) {
            fit.marks.push((x, drawn));
        } else if rail != b' ' && is_name && 3 * names < rails.len() {
            // Letters and digits can stand for carts, but a line that is full of them is text.
            names += 1;
            fit.marks.push((x, drawn));
        } else if fit.blemishes == rails.len() / CHARACTERS_PER_BLEMISH {
            return None;
        } else {
            fit.blemishes += 1;
        }
    }
    Some(fit)
}

/// A grid that was never filled in prints its empty cells as zero bytes.
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'.' | 0)
}
