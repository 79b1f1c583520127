//! What the author of a text should know about how it was read.

use std::fmt;

use super::damage::Damage;

/// Something about a map's text that bears on its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Note {
    /// The first row was given the indent of this many spaces, with which it joins the second.
    IndentRestored(usize),
    /// This many columns of spaces stand left of every row. They count towards X.
    LeftMargin(usize),
    /// This many rows of spaces stand on top. They count towards Y.
    TopMargin(usize),
    /// The same track stands this many times in the text, one below the other. All are one map.
    Repeated(usize),
    /// The map has the size of a puzzle input, but no carts.
    NoCarts,
    /// The text looks like a damaged copy of a map without loose ends. It is read as it stands.
    LooseEnds {
        /// The line in which the rails first fail to join, counted from 1.
        line: usize,
        /// The character in that line, counted from 1.
        column: usize,
        /// What seems to have happened.
        damage: Damage,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = "as the puzzle counts from the corner of the file";
        match self {
            Self::IndentRestored(spaces) => {
                write!(
                    f,
                    "line 1 had lost its indent; restored it to {spaces}, where it joins line 2"
                )
            }
            Self::LeftMargin(columns) => {
                write!(
                    f,
                    "a margin of spaces left of every row adds {columns} to each X, {counted}"
                )
            }
            Self::TopMargin(rows) => {
                write!(f, "a margin of spaces above the track adds {rows} to each Y, {counted}")
            }
            Self::Repeated(times) => write!(
                f,
                "the file holds the same track {times} times, and all of it is run as one map; \
                 if it was pasted again or shows several ticks, keep only the first"
            ),
            Self::NoCarts => f.write_str(
                "a puzzle input has carts (^ v < >), but this map has none; if your program \
                 replaced them with rails, download the input again",
            ),
            Self::LooseEnds { line, column, damage } => write!(
                f,
                "the copy seems to be damaged: the rails first fail to join at line {line}, \
                 column {column}, and {damage}"
            ),
        }
    }
}
