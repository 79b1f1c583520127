//! One cell that was read from a log, with the little that is kept of the text round it.

use crate::geometry::Position;

/// A tick's number may be followed by a count of carts, a cart's number and its heading.
pub const NUMBERS_BEFORE: usize = 4;
/// This is room for a heading that comes a few named fields after the cell.
const TEXT_AFTER: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub cell: Position,
    pub signs: Signs,
    /// The numbers just before the cell. One of them may be the number of the tick.
    pub numbers_before: [u32; NUMBERS_BEFORE],
    /// The text after the cell, filled up with line ends. For a drawn map, the cart's character.
    pub after: [u8; TEXT_AFTER],
}

impl Sighting {
    pub fn new(
        cell: Position,
        signs: Signs,
        numbers_before: [u32; NUMBERS_BEFORE],
        text: &[u8],
    ) -> Self {
        let (mut after, length) = ([b'\n'; TEXT_AFTER], text.len().min(TEXT_AFTER));
        after[..length].copy_from_slice(&text[..length]);
        Self { cell, signs, numbers_before, after }
    }
}

/// What sets a cell apart from the one before it, as a set of bits.
///
/// If the first cart of a list is a tick behind, the cells are those of a right log in which that
/// cart comes last. Only the start of each tick tells the two apart. We do not know how a log shows
/// that start, so we keep the signs that every start has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signs(u32);

impl Signs {
    pub const ALL: Self = Self(u32::MAX);

    /// From how many line ends and numbers lie between the two cells, and from which of the numbers
    /// before this one have gone up, as a column of ticks does.
    pub fn new(line_ends: u32, numbers: u32, has_risen: [bool; NUMBERS_BEFORE]) -> Self {
        let at_least = |count: u32| (1 << count.min(u8::BITS)) - 1;
        let risen =
            has_risen.into_iter().fold(0, |bits, has_risen| bits << 1 | u32::from(has_risen));
        Self(at_least(line_ends) | at_least(numbers) << u8::BITS | risen << u16::BITS)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn fit(self, start: Self) -> bool {
        self.shared_with(start) == start
    }
}

/// The ticks whose end a log may show under this number. A solver counts from 0 or from 1, and
/// prints before or after it plays the tick.
pub fn ticks_numbered(number: u32) -> impl Iterator<Item = u64> {
    u64::from(number).saturating_sub(1)..=u64::from(number) + 1
}
