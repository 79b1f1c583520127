//! From text to a [`Map`].

mod codes;
mod damage;
mod error;
mod indent;
mod joints;
mod note;
mod read;
mod sieve;
mod size;
mod text;
mod track;

use std::str::FromStr;
use std::sync::Arc;

pub(crate) use codes::{Cell, Code, code, offset};
pub use damage::Damage;
pub use error::{Cause, ParseError};
pub use joints::LooseEnd;
pub(crate) use joints::loose_ends_at;
pub use note::Note;
pub(crate) use size::MAX_CELLS;
pub use size::Size;
pub(crate) use track::{Runner, Track};

use crate::geometry::{Piece, Position};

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
    notes: Vec<Note>,
    first_line: usize,
}

impl Map {
    /// The longest text that is read, in bytes: 256 MiB.
    pub const MAX_BYTES: usize = size::MAX_BYTES;
    /// The largest width × height that is read.
    pub const MAX_CELLS: usize = size::MAX_CELLS;

    pub(crate) fn new(track: Track, notes: Vec<Note>, first_line: usize) -> Self {
        Self { track: Arc::new(track), notes, first_line }
    }

    /// The length of the longest row.
    pub fn width(&self) -> u32 {
        self.track.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.track.height()
    }

    /// Whether it is as large as an example, as a puzzle input, or larger.
    ///
    /// ```
    /// let map: minecart::Map = "/>-<\\\n\\---/\n".parse()?;
    /// assert_eq!(map.size(), minecart::Size::Example);
    /// # Ok::<(), minecart::ParseError>(())
    /// ```
    pub fn size(&self) -> Size {
        self.track.size()
    }

    /// The number of carts at tick 0.
    pub fn cart_count(&self) -> usize {
        self.track.carts().len()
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
        let examiner = damage::Examiner { track: &self.track };
        examiner.damage_at(end, examiner.look())
    }

    /// What the author of the text should know about how it was read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The line of the text, counted from 1, that is row 0. Empty lines above it do not count.
    pub fn first_line(&self) -> usize {
        self.first_line
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (track, notes, first_line) = read::read(text)?;
        Ok(Self::new(track, notes, first_line))
    }
}
