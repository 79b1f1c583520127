//! Reads the carts off a log that prints the whole map again and again.
//!
//! We know the rails, so each line is held against the row that should come next, and whatever is
//! drawn on the rails is a cart. A row may have a margin of any width before it, such as its number.

use super::sighting::{NUMBERS_BEFORE, Sighting, Signs};
use crate::check::output::numbers;
use crate::geometry::Position;
use crate::map::Map;

/// Some solvers draw a wrong rail where a cart has been, so one character in so many may differ.
const CHARACTERS_PER_BLEMISH: usize = 16;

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
            let Some((y, (margin, marks))) = fit else {
                for number in numbers(line) {
                    self.numbers_before.rotate_left(1);
                    self.numbers_before[NUMBERS_BEFORE - 1] = number.value;
                }
                continue;
            };
            self.is_new_frame |= y == 0;
            for x in marks {
                let cell = Position { x: x as u32, y: y as u32 };
                let is_first = std::mem::take(&mut self.is_new_frame);
                let signs = Signs::new(is_first.into(), 0, [false; _]);
                found(Sighting::new(cell, signs, self.numbers_before, &line[margin + x..][..1]));
            }
            (self.margin, self.next_row) = (margin, (y + 1) % self.rows.len());
        }
    }

    /// The margin and the columns of the carts, if the line is that row. A row ends with a rail,
    /// which shows its margin, unless text follows it: then the margin is that of the row before.
    fn fit(&self, y: usize, line: &[u8]) -> Option<(usize, Vec<usize>)> {
        let rails = self.rows.get(y)?;
        let by_end = line.len().checked_sub(rails.len())?;
        let mut best = differences(rails, &line[by_end..]).map(|found| (found, by_end));
        if self.margin < by_end {
            let as_before = differences(rails, &line[self.margin..]).map(|at| (at, self.margin));
            best = best.into_iter().chain(as_before).min();
        }
        best.map(|((_, marks), margin)| (margin, marks))
    }
}

/// How many blemishes a drawn row has, and the columns of its carts. `None` if it has too many.
fn differences(rails: &[u8], drawn: &[u8]) -> Option<(usize, Vec<usize>)> {
    let (mut blemishes, mut marks) = (0, Vec::new());
    if rails == drawn {
        return Some((blemishes, marks));
    }
    for (x, (&rail, &drawn)) in rails.iter().zip(drawn).enumerate() {
        if rail == drawn || (rail == b' ' && is_blank(drawn)) {
            continue;
        }
        if b"^v<>".contains(&drawn) || (rail != b' ' && b"X#*@Oo".contains(&drawn)) {
            marks.push(x);
        } else if blemishes == rails.len() / CHARACTERS_PER_BLEMISH {
            return None;
        } else {
            blemishes += 1;
        }
    }
    Some((blemishes, marks))
}

/// A grid that was never filled in prints its empty cells as zero bytes.
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'.' | 0)
}
