//! What the author of a text should know about how it was read.

use std::fmt;

use super::damage::Damage;
use crate::words::count;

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
        let advice = "if your original input does not have them, delete them";
        match self {
            Self::IndentRestored(spaces) => write!(
                f,
                "line 1 lost its indent, so it is read with {} at its start; correct this in your \
                 input too",
                count(*spaces, "space")
            ),
            Self::LeftMargin(columns) => {
                write!(f, "spaces at the start of every line add {columns} to every X; {advice}")
            }
            Self::TopMargin(rows) => {
                write!(f, "lines of spaces above the track add {rows} to every Y; {advice}")
            }
            Self::Repeated(times) => write!(
                f,
                "the input has the same track {times} times, and all the copies are read as one \
                 map; if you want only one copy, delete all except the first"
            ),
            Self::NoCarts => f.write_str(
                "expected carts (^ v < >), but this map has none; if your solver replaced the \
                 carts with track, download your input again",
            ),
            Self::LooseEnds { line, column, damage } => write!(
                f,
                "the map looks damaged: the track is broken at line {line}, column {column}, \
                 probably because {damage}; {}",
                damage.advice()
            ),
        }
    }
}
