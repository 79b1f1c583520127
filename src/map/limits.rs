//! How large a map may be. With these, a cell fits 32 bits and a cart's cycle 31.

pub(crate) const MAX_BYTES: usize = 256 << 20;
pub(crate) const MAX_CELLS: usize = 100_000_000;
