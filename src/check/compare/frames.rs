//! Reads the carts off a log that prints the whole map again and again.

use crate::geometry::Position;
use crate::map::Map;

#[derive(Clone, Debug)]
pub struct Frames {
    /// The rails of each row, without the spaces at its end.
    rows: Vec<Vec<u8>>,
    /// The row that the next line should be.
    next_row: usize,
    /// How many bytes stand before each row, such as its number.
    margin: usize,
}

impl Frames {
    pub fn new(map: &Map) -> Self {
        let row = |y: u32| map.track.row_text(y, 0..u32::MAX).trim_end().into();
        Self { rows: (0..map.height()).map(row).collect(), next_row: 0, margin: 0 }
    }

    /// Calls `found` with the cell and the character of everything that is drawn on the rails.
    pub fn read(&mut self, piece: &[u8], mut found: impl FnMut(Position, &[u8])) {
        let mut marks = Vec::new();
        for line in piece.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end) {
            if self.next_row == 0 || !self.is_row(line, &mut marks) {
                // A top row ends with a corner, which shows how far it has been moved.
                let (margin, next_row) = (self.margin, self.next_row);
                (self.margin, self.next_row) = (line.len().saturating_sub(self.rows[0].len()), 0);
                if !self.is_row(line, &mut marks) {
                    (self.margin, self.next_row) = (margin, next_row);
                    continue;
                }
            }
            for &x in &marks {
                found(
                    Position { x: x as u32, y: self.next_row as u32 },
                    &line[self.margin + x..][..1],
                );
            }
            self.next_row = (self.next_row + 1) % self.rows.len();
        }
    }

    /// Whether a line is the next row, but for `marks` and a few rails that a cart has overwritten.
    fn is_row(&self, line: &[u8], marks: &mut Vec<usize>) -> bool {
        let (rails, line) =
            (&self.rows[self.next_row], line.get(self.margin..).unwrap_or_default());
        marks.clear();
        if line.len() < rails.len() || line == rails {
            return line == rails;
        }
        let mut strays = 0;
        for (x, (&rail, &drawn)) in
            rails.iter().zip(line).enumerate().filter(|(_, (rail, drawn))| rail != drawn)
        {
            let is_mark = b"^v<>".contains(&drawn) || (rail != b' ' && b"X#*@Oo".contains(&drawn));
            if is_mark { marks.push(x) } else { strays += 1 }
        }
        strays <= rails.len() / 16
    }
}
