//! The plain nouns: where a cart is, which way it faces and what it stands on.

use std::cmp::Ordering;
use std::fmt;

/// A cell of the map, counted from 0 at the top left. Prints as `X,Y` and sorts in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Position {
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

/// The way a cart faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// What a cart does at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A piece of rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub(crate) const ALL: [Self; 5] =
        [Self::Horizontal, Self::Slash, Self::Backslash, Self::Junction, Self::Vertical];

    /// Whether it is `/` or `\`.
    pub const fn is_curve(self) -> bool {
        matches!(self, Self::Slash | Self::Backslash)
    }

    /// How a map draws this piece.
    pub const fn symbol(self) -> char {
        ['-', '/', '\\', '+', '|'][self as usize]
    }
}

/// A cart at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    /// Its number: carts count from 0, in reading order at tick 0.
    pub id: u32,
    /// Where it stands.
    pub position: Position,
    /// The way it will leave that cell.
    pub heading: Heading,
    /// What it will do at the next junction that it enters.
    pub next_turn: Turn,
}
