//! A map that can be drawn and edited cell by cell.

use std::cmp::Ordering;
use std::str::FromStr;
use std::{fmt, iter};

use crate::geometry::{Heading, Piece, Position, Turn};
use crate::map::{Cause, MAX_CELLS, Map, Track};

/// What one cell of a [`Grid`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Tile {
    /// Nothing.
    Blank,
    /// A rail without a cart.
    Rail(Piece),
    /// A cart, on the straight that runs its way.
    Cart(Heading),
}

impl Tile {
    /// How a map draws it.
    pub const fn symbol(self) -> char {
        match self {
            Self::Blank => ' ',
            Self::Rail(piece) => piece.symbol(),
            Self::Cart(heading) => heading.symbol(),
        }
    }

    /// The rail in the cell, under a cart too.
    pub const fn piece(self) -> Option<Piece> {
        match self {
            Self::Blank => None,
            Self::Rail(piece) => Some(piece),
            Self::Cart(heading) => Some(heading.straight()),
        }
    }
}

/// A rectangle of tiles. It prints as the text of a map, with its lines padded to one length.
///
/// ```
/// use minecart::{Grid, Heading, Position, Tile};
///
/// let mut grid = Grid::new(5, 2)?;
/// grid.draw_loop(Position { x: 0, y: 0 }, Position { x: 4, y: 1 });
/// grid.set(Position { x: 1, y: 0 }, Tile::Cart(Heading::East));
/// grid.set(Position { x: 3, y: 0 }, Tile::Cart(Heading::West));
/// assert_eq!(grid.to_string(), "/>-<\\\n\\---/\n");
/// assert_eq!(grid.to_map().solve().part1(), Some(Position { x: 2, y: 0 }));
/// # Ok::<(), minecart::Cause>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The tiles' symbols in reading order.
    pub(crate) symbols: Vec<u8>,
    width: u32,
    height: u32,
}

impl Grid {
    /// A blank grid.
    ///
    /// # Errors
    /// If it would have no cell, or more than [`Map::MAX_CELLS`].
    pub fn new(width: u32, height: u32) -> Result<Self, Cause> {
        match u64::from(width) * u64::from(height) {
            0 => Err(Cause::NoTrack),
            cells if cells > MAX_CELLS as u64 => Err(Cause::TooManyCells),
            cells => Ok(Self { symbols: vec![b' '; cells as usize], width, height }),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The tile in a cell. All is blank off the grid.
    pub fn get(&self, at: Position) -> Tile {
        let symbol = self.index(at).map_or(' ', |index| self.symbols[index].into());
        let rail = Piece::ALL.into_iter().find(|piece| piece.symbol() == symbol).map(Tile::Rail);
        rail.or_else(|| Heading::from_symbol(symbol).map(Tile::Cart)).unwrap_or(Tile::Blank)
    }

    /// Puts a tile in a cell, and says whether that cell is on the grid.
    pub fn set(&mut self, at: Position, tile: Tile) -> bool {
        let Some(index) = self.index(at) else { return false };
        self.symbols[index] = tile.symbol() as u8;
        true
    }

    /// Draws the rectangle with these opposite corners, with a junction wherever it crosses a
    /// straight. Says whether it did: it must fit the grid, and meet other track in no other way.
    pub fn draw_loop(&mut self, corner: Position, opposite: Position) -> bool {
        let (left, right) = (corner.x.min(opposite.x), corner.x.max(opposite.x));
        let (top, bottom) = (corner.y.min(opposite.y), corner.y.max(opposite.y));
        if left == right || top == bottom || right >= self.width || bottom >= self.height {
            return false;
        }
        let width = self.width as usize;
        let index = move |x: u32, y: u32| y as usize * width + x as usize;
        let corners =
            [(left, top, b'/'), (right, top, b'\\'), (left, bottom, b'\\'), (right, bottom, b'/')];
        let across = (left + 1..right).flat_map(|x| [(x, top, b'-'), (x, bottom, b'-')]);
        let down = (top + 1..bottom).flat_map(|y| [(left, y, b'|'), (right, y, b'|')]);
        let outline = corners.into_iter().chain(across).chain(down);
        let fits = outline.clone().all(|(x, y, new)| {
            matches!((self.symbols[index(x, y)], new), (b' ', _) | (b'-', b'|') | (b'|', b'-'))
        });
        if fits {
            outline.for_each(|(x, y, new)| {
                let symbol = &mut self.symbols[index(x, y)];
                *symbol = if *symbol == b' ' { new } else { b'+' };
            });
        }
        fits
    }

    /// Draws a rail from one cell along its row, round a curve, and along the column of another. It
    /// makes a junction where it crosses a straight, and leaves carts and junctions alone.
    pub fn draw_rail(&mut self, from: Position, to: Position) {
        let way = |at: Position| match (to.x.cmp(&at.x), to.y.cmp(&at.y)) {
            (Ordering::Less, _) => Some(Heading::West),
            (Ordering::Greater, _) => Some(Heading::East),
            (_, Ordering::Less) => Some(Heading::North),
            (_, Ordering::Greater) => Some(Heading::South),
            _ => None,
        };
        let (mut at, mut heading) = (Some(from), way(from).unwrap_or(Heading::East));
        while let Some(here) = at.filter(|&here| self.index(here).is_some()) {
            let leaving = way(here).unwrap_or(heading);
            let steers = |piece: &Piece| {
                piece.steer(heading, Turn::Left).is_some_and(|(new, _)| new == leaving)
            };
            let curve = [Piece::Slash, Piece::Backslash].into_iter().find(steers);
            let crosses = self.get(here) == Tile::Rail(heading.turned(Turn::Left).straight());
            if !matches!(self.get(here), Tile::Cart(_) | Tile::Rail(Piece::Junction)) {
                let straight = if crosses { Piece::Junction } else { heading.straight() };
                self.set(here, Tile::Rail(curve.unwrap_or(straight)));
            }
            (at, heading) = (way(here).and_then(|way| here.neighbour(way)), leaving);
        }
    }

    /// Puts a cart on a straight, turns it round, or takes it off again, in that order. Says whether
    /// there is a straight in that cell.
    pub fn cycle_cart(&mut self, at: Position) -> bool {
        let next = match self.get(at) {
            Tile::Rail(Piece::Horizontal) => Tile::Cart(Heading::East),
            Tile::Rail(Piece::Vertical) => Tile::Cart(Heading::South),
            Tile::Cart(heading @ (Heading::East | Heading::South)) => {
                Tile::Cart(heading.reversed())
            }
            Tile::Cart(heading) => Tile::Rail(heading.straight()),
            _ => return false,
        };
        self.set(at, next)
    }

    /// A grid of the chosen columns and rows, in the order given. One may be chosen twice, and one
    /// off this grid is blank, so this crops, pads, stretches and squeezes.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn select(&self, columns: &[u32], rows: &[u32]) -> Result<Self, Cause> {
        let length = |chosen: &[u32]| u32::try_from(chosen.len()).unwrap_or(u32::MAX);
        let mut grid = Self::new(length(columns), length(rows))?;
        let cells = rows.iter().flat_map(|&y| columns.iter().map(move |&x| Position { x, y }));
        for (symbol, at) in grid.symbols.iter_mut().zip(cells) {
            *symbol = self.index(at).map_or(b' ', |index| self.symbols[index]);
        }
        Ok(grid)
    }

    /// The map exactly as drawn: nothing is restored, noted or refused.
    pub fn to_map(&self) -> Map {
        let track = Track::new(self.width as usize, self.height as usize, self.rows());
        Map::new(track.expect("a grid holds only the symbols of tiles"), Vec::new(), 1)
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks(self.width as usize)
    }

    fn index(&self, Position { x, y }: Position) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

impl From<&Map> for Grid {
    fn from(map: &Map) -> Self {
        let (width, height) = (map.width(), map.height());
        let mut symbols = Vec::with_capacity(width as usize * height as usize);
        for row in map.start().rows(0..width, 0..height) {
            symbols.extend(row.bytes().chain(iter::repeat(b' ')).take(width as usize));
        }
        Self { symbols, width, height }
    }
}

/// Reads a drawing exactly as it stands. [`Map`]'s own reader is the one for text that people saved.
impl FromStr for Grid {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        if let Some(stray) = text.chars().find(|&c| !"-|/\\+^v<> \n".contains(c)) {
            return Err(Cause::Stray(stray));
        }
        let length = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let width = text.lines().map(str::len).max().unwrap_or(0);
        let mut grid = Self::new(length(width), length(text.lines().count()))?;
        for (row, line) in grid.symbols.chunks_mut(width).zip(text.lines()) {
            row[..line.len()].copy_from_slice(line.as_bytes());
        }
        Ok(grid)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}
