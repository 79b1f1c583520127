//! One cell that was read from a log, with the little that is kept of the text round it.

use crate::geometry::Position;

/// A tick's number may be followed by a count of carts, a cart's number and its heading.
pub const NUMBERS_BEFORE: usize = 4;
/// This is room for a heading that comes a few named fields after the cell.
const TEXT_AFTER: usize = 64;
/// Two line ends show a heading line or an empty line between ticks. More than two show no more.
pub const MOST_BREAKS: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub cell: Position,
    /// How many lines have ended since the cell before, up to [`MOST_BREAKS`].
    pub breaks: u32,
    /// The numbers just before the cell. One of them may be the number of the tick.
    pub numbers_before: [u32; NUMBERS_BEFORE],
    /// The text after the cell, filled up with line ends. For a drawn map, the cart's character.
    pub after: [u8; TEXT_AFTER],
}

impl Sighting {
    pub fn new(
        cell: Position,
        breaks: u32,
        numbers_before: [u32; NUMBERS_BEFORE],
        text: &[u8],
    ) -> Self {
        let (mut after, length) = ([b'\n'; TEXT_AFTER], text.len().min(TEXT_AFTER));
        after[..length].copy_from_slice(&text[..length]);
        Self { cell, breaks: breaks.min(MOST_BREAKS), numbers_before, after }
    }
}

/// The ticks whose end a log may show under this number. A solver counts from 0 or from 1, and
/// prints before or after it plays the tick.
pub fn ticks_numbered(number: u32) -> impl Iterator<Item = u64> {
    u64::from(number).saturating_sub(1)..=u64::from(number) + 1
}
