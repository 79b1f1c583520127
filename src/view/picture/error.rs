//! Why a picture cannot be drawn.

use std::fmt::Display;

use crate::rules::Derailment;

pub(super) const MOST_CELLS: u64 = 4_000_000;
pub(super) const LONGEST_SIDE: f32 = 16_000.0;

/// A request for a picture that cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The window is too large.
    #[error(
        "{columns}x{rows} cells are too many for one picture (the limits are {MOST_CELLS} cells \
         and {LONGEST_SIDE} a side)"
    )]
    TooManyCells {
        /// Its width.
        columns: usize,
        /// Its height.
        rows: usize,
    },
    /// The window has no cell of the map.
    #[error("there is no cell to draw")]
    Empty,
    /// The scale gives too many pixels.
    #[error("that scale makes too large a picture: use {most} or less")]
    ScaleTooLarge {
        /// The largest that would do.
        most: u32,
    },
    /// The run has ended before the first tick asked for.
    #[error(transparent)]
    Derailed(Derailment),
    /// An encoder refused.
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
}

impl PictureError {
    pub(super) fn encoding(error: impl Display) -> Self {
        Self::Encoding(error.to_string())
    }
}
