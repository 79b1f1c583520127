//! From text to a [`Map`].

mod damage;
mod error;
mod indent;
mod joints;
mod read;
mod text;
mod track;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use damage::Damage;
pub use error::{Cause, ParseError};
pub use joints::LooseEnd;
pub(crate) use track::{Cell, Code, Runner, Track, code};

use crate::{Crashes, Outcome, Piece, Position, Snapshot, Timeline};

/// Rails and the carts that start on them. Clones share their memory.
///
/// ```
/// let map: minecart::Map = "/>-<\\\n\\---/\n".parse()?;
/// assert_eq!((map.width(), map.height(), map.cart_count()), (5, 2, 2));
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) track: Arc<Track>,
    pub(crate) carts: Arc<[Runner]>,
    notes: Vec<Note>,
    first_line: usize,
}

impl Map {
    /// The longest text that is read, in bytes: 256 MiB.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The largest width × height that is read.
    pub const MAX_CELLS: usize = 100_000_000;

    /// The length of the longest row.
    pub fn width(&self) -> u32 {
        self.track.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.track.height
    }

    /// The number of carts at tick 0.
    pub fn cart_count(&self) -> usize {
        self.carts.len()
    }

    /// The rail in a cell, under a cart too. `None` for a blank or a cell off the map.
    #[inline]
    pub fn piece(&self, at: Position) -> Option<Piece> {
        self.track.piece_at(at)
    }

    /// The rails that lead nowhere, in reading order. A puzzle input has none.
    ///
    /// ```
    /// let map: minecart::Map = "/>--\\\n\\- -/\n".parse()?;
    /// let cells: Vec<String> = map.loose_ends().map(|end| end.position.to_string()).collect();
    /// assert_eq!(cells, ["1,1", "3,1"]);
    /// # Ok::<(), minecart::ParseError>(())
    /// ```
    pub fn loose_ends(&self) -> impl Iterator<Item = LooseEnd> {
        self.track.loose_ends()
    }

    /// The likeliest reason for one of this map's loose ends.
    pub fn damage_at(&self, end: LooseEnd) -> Damage {
        damage::Examiner { track: &self.track, carts: &self.carts }.damage_at(end)
    }

    /// What the author of the text should know about how it was read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The line of the text, counted from 1, that is row 0. Empty lines above it do not count.
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// Both answers and the ending.
    pub fn solve(&self) -> Outcome {
        self.crashes().outcome()
    }

    /// Every crash in order, each worked out when it is asked for.
    pub fn crashes(&self) -> Crashes {
        Crashes::new(self)
    }

    /// The carts at every tick, from tick 0.
    pub fn timeline(&self) -> Timeline {
        Timeline::new(self)
    }

    /// The carts at tick 0.
    pub fn start(&self) -> Snapshot {
        let carts = self.carts.iter().map(|&cart| self.track.cart(cart)).collect();
        Snapshot::new(&self.track, 0, carts, &[])
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read::read(text)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(f)
    }
}

/// Something about a map's text that bears on its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
            Self::LooseEnds { line, column, damage } => write!(
                f,
                "the copy seems to be damaged: the rails first fail to join at line {line}, \
                 column {column}, and {damage}"
            ),
        }
    }
}
