//! The plain nouns: where a cart is, which way it faces, and how what it stands on steers it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// A cell of the map, counted from 0 at the top left. Prints as `X,Y` and sorts in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Position {
    /// How many moves it is to another cell, with nothing in the way.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// The cell one move away, unless that is left of column 0 or above row 0.
    #[inline]
    pub fn neighbour(self, side: Heading) -> Option<Self> {
        let (dx, dy) = side.delta();
        Some(Self { x: self.x.checked_add_signed(dx)?, y: self.y.checked_add_signed(dy)? })
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{}", self.x, self.y))
    }
}

/// Reads `7,3`, and also `(7, 3)` as a solver may have printed it.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let number = |text: &str| text.trim_matches([' ', '(', ')', '[', ']']).parse().ok();
        let read = |(x, y): (&str, &str)| Some(Self { x: number(x)?, y: number(y)? });
        text.split_once(',').and_then(read).ok_or(ParsePositionError)
    }
}

/// A text that is not a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected X,Y: two whole numbers with a comma between them, such as 7,3")]
#[non_exhaustive]
pub struct ParsePositionError;

/// The way a cart faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Heading {
    /// `^`
    North,
    /// `>`
    East,
    /// `v`
    South,
    /// `<`
    West,
}

impl Heading {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after a turn.
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize + 3) % 4]
    }

    /// The opposite heading.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// What one move adds to X and Y.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The straight that runs this way.
    pub const fn straight(self) -> Piece {
        match self {
            Self::North | Self::South => Piece::Vertical,
            Self::East | Self::West => Piece::Horizontal,
        }
    }

    /// How a map draws a cart that faces this way.
    pub const fn symbol(self) -> char {
        ['^', '>', 'v', '<'][self as usize]
    }

    /// The heading in lower case, such as `north`.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.symbol() == symbol)
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a cart does at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Turn {
    /// At its first junction, and every third one after.
    Left,
    /// At the junction after a left turn.
    Straight,
    /// At the junction after going straight.
    Right,
}

impl Turn {
    /// All three, in the order in which a cart takes them.
    pub const ALL: [Self; 3] = [Self::Left, Self::Straight, Self::Right];

    /// The turn in lower case, such as `left`.
    pub const fn name(self) -> &'static str {
        ["left", "straight", "right"][self as usize]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A piece of rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Piece {
    /// `-`
    Horizontal,
    /// `/`
    Slash,
    /// `\`
    Backslash,
    /// `+`
    Junction,
    /// `|`
    Vertical,
}

impl Piece {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::Horizontal, Self::Slash, Self::Backslash, Self::Junction, Self::Vertical];

    /// Whether it is `/` or `\`.
    pub const fn is_curve(self) -> bool {
        matches!(self, Self::Slash | Self::Backslash)
    }

    /// How a map draws this piece.
    pub const fn symbol(self) -> char {
        ['-', '/', '\\', '+', '|'][self as usize]
    }

    /// The heading and next turn of a cart that has entered this piece, or `None` if it derails.
    ///
    /// ```
    /// use minecart::{Heading, Piece, Turn};
    ///
    /// let after = Piece::Junction.steer(Heading::East, Turn::Left);
    /// assert_eq!(after, Some((Heading::North, Turn::Straight)));
    /// assert_eq!(Piece::Vertical.steer(Heading::East, Turn::Left), None);
    /// ```
    pub const fn steer(self, heading: Heading, next_turn: Turn) -> Option<(Heading, Turn)> {
        let upright = matches!(heading, Heading::North | Heading::South);
        let turn = match (self, upright) {
            (Self::Horizontal, true) | (Self::Vertical, false) => return None,
            (Self::Horizontal, false) | (Self::Vertical, true) => Turn::Straight,
            (Self::Slash, true) | (Self::Backslash, false) => Turn::Right,
            (Self::Slash, false) | (Self::Backslash, true) => Turn::Left,
            (Self::Junction, _) => {
                let after_that = Turn::ALL[(next_turn as usize + 1) % 3];
                return Some((heading.turned(next_turn), after_that));
            }
        };
        Some((heading.turned(turn), next_turn))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// A cart at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cart {
    /// Its number: carts count from 0, in reading order at tick 0.
    pub id: u32,
    /// Where it stands.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub position: Position,
    /// The way it will leave that cell.
    pub heading: Heading,
    /// What it will do at the next junction that it enters.
    pub next_turn: Turn,
}

impl fmt::Display for Cart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, position, heading, next_turn } = self;
        write!(f, "cart {id} at {position}, facing {heading}, next turn {next_turn}")
    }
}
