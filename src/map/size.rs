//! How large a map is, and how large it may be.

// With these limits, a cell fits 32 bits and a cart's cycle 31.
pub(crate) const MAX_BYTES: usize = 256 << 20;
pub(crate) const MAX_CELLS: usize = 100_000_000;

/// How a map's width × height compares with that of a puzzle input, which is 150 × 150.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// Under 2,500 cells, like the maps that people draw to test a solver.
    Example,
    /// From 2,500 to 100,000 cells. It may be somebody's puzzle input, or a damaged copy of one.
    Puzzle,
    /// Over 100,000 cells.
    Large,
}

impl Size {
    pub(super) fn of(width: u32, height: u32) -> Self {
        /// Few people draw 50 × 50 cells by hand, and an input has more even if most rows are lost.
        const SMALLEST_PUZZLE: u64 = 2_500;
        /// An input that is both pasted twice and double-spaced has 90,000 cells.
        const LARGEST_PUZZLE: u64 = 100_000;
        match u64::from(width) * u64::from(height) {
            ..SMALLEST_PUZZLE => Self::Example,
            SMALLEST_PUZZLE..=LARGEST_PUZZLE => Self::Puzzle,
            _ => Self::Large,
        }
    }
}
