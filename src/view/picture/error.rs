//! Why a picture cannot be drawn.

use std::fmt::Display;

use crate::rules::Derailment;
use crate::words::count;

pub(super) const MOST_CELLS: u64 = 4_000_000;
pub(super) const LONGEST_SIDE: f32 = 16_000.0;

/// A request for a picture that cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The window is too large.
    #[error(
        "{columns}x{rows} cells are too many for one picture (at most {MOST_CELLS} cells in \
         total, and {LONGEST_SIDE} in a row or a column)"
    )]
    TooManyCells {
        /// Its width.
        columns: usize,
        /// Its height.
        rows: usize,
    },
    /// The window has no cell of the map.
    #[error("there is nothing to draw; choose an area that is inside the map")]
    Empty,
    /// The scale gives too many pixels.
    #[error("the picture is too large at this scale; use {most} or less")]
    ScaleTooLarge {
        /// The largest that would do.
        most: u32,
    },
    /// The run has ended before the first tick asked for.
    #[error(transparent)]
    Derailed(Derailment),
    /// The run does not have the crash asked for.
    #[error("there is no crash {}: this map has {}", index.saturating_add(1), count(*crashes, "crash"))]
    NoSuchCrash {
        /// The crash asked for, from 0. The message counts from 1, as the pictures do.
        index: usize,
        /// How many the run has.
        crashes: usize,
    },
    /// An encoder refused.
    #[error("cannot create the picture: {0}")]
    Encoding(String),
}

impl PictureError {
    pub(super) fn encoding(error: impl Display) -> Self {
        Self::Encoding(error.to_string())
    }
}
