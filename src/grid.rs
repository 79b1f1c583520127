//! A map that can be drawn and edited cell by cell.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::str::FromStr;
use std::{fmt, iter};

use crate::geometry::{Heading, Piece, Position};
use crate::map::{Cause, MAX_CELLS, Map, Track, loose_ends_at};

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

    /// Draws a rail from one cell along its row, round a curve, and along the column of another, as
    /// [`Grid::draw_path`] does.
    pub fn draw_rail(&mut self, from: Position, to: Position) {
        let step = |at: &Position| match (to.x.cmp(&at.x), to.y.cmp(&at.y)) {
            (Ordering::Less, _) => at.neighbour(Heading::West),
            (Ordering::Greater, _) => at.neighbour(Heading::East),
            (_, Ordering::Less) => at.neighbour(Heading::North),
            (_, Ordering::Greater) => at.neighbour(Heading::South),
            _ => None,
        };
        let cells = iter::successors(Some(from), step).take_while(|&at| self.index(at).is_some());
        self.draw_path(&Vec::from_iter(cells));
    }

    /// Draws a rail through a line of neighbouring cells, and joins it to the rails that it meets.
    /// It makes a junction where it crosses a straight, and leaves carts and junctions alone.
    ///
    /// ```
    /// use minecart::{Grid, Position};
    ///
    /// let mut grid: Grid = "---\n   \n".parse()?;
    /// grid.draw_path(&[Position { x: 2, y: 0 }, Position { x: 2, y: 1 }]);
    /// assert_eq!(grid.to_string(), "--\\\n  |\n");
    /// # Ok::<(), minecart::Cause>(())
    /// ```
    pub fn draw_path(&mut self, path: &[Position]) {
        let mut sides: BTreeMap<Position, Vec<Heading>> = BTreeMap::new();
        for &at in path {
            sides.entry(at).or_insert_with(|| self.rails_leading_to(at));
        }
        for (from, to) in iter::zip(path, path.iter().skip(1)) {
            let Some(way) = Heading::ALL.into_iter().find(|&way| from.neighbour(way) == Some(*to))
            else {
                continue;
            };
            sides.entry(*from).or_default().push(way);
            sides.entry(*to).or_default().push(way.reversed());
        }
        // A path that stops just short of the end of another rail is meant to turn into it.
        for (at, ways) in sides.clone() {
            if let [way] = ways[..]
                && let Some(beyond) = at.neighbour(way.reversed())
                && let [other] = self.rails_leading_to(beyond)[..]
                && self.get(beyond) == Tile::Rail(other.straight())
            {
                sides.entry(beyond).or_insert(vec![way, other]);
            }
        }
        for (at, sides) in sides {
            let has = |side: Heading| sides.contains(&side);
            let [north, east, south, west] = Heading::ALL.map(has);
            let piece = match (self.get(at), north || south, east || west) {
                (Tile::Cart(_) | Tile::Rail(Piece::Junction), ..) => continue,
                (Tile::Rail(_), false, false) => continue,
                (Tile::Rail(Piece::Vertical), ..) if east && west => Piece::Junction,
                (Tile::Rail(Piece::Horizontal), ..) if north && south => Piece::Junction,
                (_, false, _) => Piece::Horizontal,
                (_, _, false) => Piece::Vertical,
                _ if (north && south) || (east && west) => Piece::Junction,
                _ if north == west => Piece::Slash,
                _ => Piece::Backslash,
            };
            self.set(at, Tile::Rail(piece));
        }
    }

    /// The sides of a cell on which a rail would end loose if the cell were blank.
    fn rails_leading_to(&self, cell: Position) -> Vec<Heading> {
        let without_cell = |at: Position| if at == cell { None } else { self.get(at).piece() };
        let leads_here = |&side: &Heading| {
            let ends = cell.neighbour(side).map(|at| loose_ends_at(without_cell, at));
            ends.is_some_and(|mut ends| ends.any(|end| end.side == side.reversed()))
        };
        Heading::ALL.into_iter().filter(leads_here).collect()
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
