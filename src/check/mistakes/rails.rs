//! A map as a mistaken solver has read it, and the table by which that solver steers.

use std::array;

use super::quirk::Quirk::*;
use super::quirk::Quirks;
use crate::geometry::{Heading, Piece, Position, Turn};
use crate::grid::{Grid, Tile};
use crate::map::Map;
use crate::window::Window;

/// An index into [`Rails`]. Its order is reading order.
pub type Place = u32;

/// What a place holds: a [`Piece`] as its number, or one of these.
const BLANK: u8 = 5;
/// A curve that the solver has taken for the opposite corner.
const MISREAD: u8 = 6;
const OFF_THE_MAP: u8 = 7;

#[derive(Clone, Debug)]
pub struct Rails {
    pub grid: Grid,
    /// With a border of one place on every side.
    grounds: Vec<u8>,
    /// The carts that the solver finds, in reading order.
    pub carts: Vec<(Place, Heading)>,
    offsets: [Place; 4],
}

impl Rails {
    pub fn new(map: &Map) -> Self {
        Self::of(Grid::from(map))
    }

    fn of(grid: Grid) -> Self {
        let stride = grid.width() + 1;
        let offsets = Heading::ALL
            .map(|heading| (heading.delta().0 + heading.delta().1 * stride as i32) as Place);
        let grounds = vec![OFF_THE_MAP; stride as usize * (grid.height() as usize + 2)];
        let mut rails = Self { grid, grounds, carts: Vec::new(), offsets };
        for at in rails.cells() {
            let (place, tile) = (rails.place(at), rails.grid.get(at));
            rails.grounds[place as usize] = tile.piece().map_or(BLANK, |piece| piece as u8);
            if let Tile::Cart(heading) = tile {
                rails.carts.push((place, heading));
            }
        }
        rails
    }

    /// `None` if these quirks read the map rightly.
    pub fn misread(&self, quirks: Quirks) -> Option<Self> {
        let trim = quirks.which([FirstLineTrimmed, AllLinesTrimmed]);
        let unseen = quirks.which([NorthUnseen, EastUnseen, SouthUnseen, WestUnseen]);
        let guess = quirks.which([
            GuessEastFooledByCurve,
            GuessWestFooledByCurve,
            GuessEastFooledByAnything,
            GuessWestFooledByAnything,
            GuessEastFooledByCart,
            GuessWestFooledByCart,
        ]);
        trim.or(unseen).or(guess)?;
        let mut rails =
            trim.map_or_else(|| self.clone(), |form| self.trimmed([1, usize::MAX][form]));
        rails.carts.retain(|&(_, heading)| Some(heading as usize) != unseen);
        if let Some(form) = guess {
            let side = [Heading::East, Heading::West][form % 2];
            rails.guess_curves(side, [Lure::Curve, Lure::Anything, Lure::Cart][form / 2]);
        }
        Some(rails)
    }

    fn trimmed(&self, rows: usize) -> Self {
        let mut grid = self.grid.clone();
        for row in grid.symbols.chunks_mut(self.grid.width() as usize).take(rows) {
            row.rotate_left(row.iter().position(|&symbol| symbol != b' ').unwrap_or(0));
        }
        Self::of(grid)
    }

    /// Marks the curves whose neighbour on `side` misleads a solver as to whether it joins them.
    fn guess_curves(&mut self, side: Heading, lure: Lure) {
        for at in self.cells() {
            let place = self.place(at) as usize;
            let Some(&curve) =
                Piece::ALL.get(usize::from(self.grounds[place])).filter(|piece| piece.is_curve())
            else {
                continue;
            };
            let beside = at.neighbour(side).map_or(Tile::Blank, |cell| self.grid.get(cell));
            let joins = matches!(beside.piece(), Some(Piece::Horizontal | Piece::Junction));
            let is_misled = match (lure, beside) {
                (Lure::Curve, Tile::Rail(other)) => other.is_curve() && other != curve,
                (Lure::Anything, Tile::Rail(_) | Tile::Cart(_)) => !joins,
                (Lure::Cart, Tile::Cart(_)) => joins,
                _ => false,
            };
            if is_misled {
                self.grounds[place] = MISREAD;
            }
        }
    }

    fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        Window { columns: 0..self.grid.width(), rows: 0..self.grid.height() }.cells()
    }

    pub fn place(&self, Position { x, y }: Position) -> Place {
        (y + 1) * (self.grid.width() + 1) + x
    }

    /// For a place on the map.
    pub fn position(&self, place: Place) -> Position {
        let stride = self.grid.width() + 1;
        Position { x: place % stride, y: (place / stride).saturating_sub(1) }
    }

    #[inline]
    pub fn ahead(&self, place: Place, heading: Heading) -> Place {
        place.wrapping_add(self.offsets[heading as usize])
    }

    #[inline]
    pub fn ground(&self, place: Place) -> u8 {
        self.grounds.get(place as usize).copied().unwrap_or(OFF_THE_MAP)
    }
}

/// What misleads a solver that guesses the shape of a curve from one neighbour.
#[derive(Clone, Copy)]
enum Lure {
    Curve,
    Anything,
    Cart,
}

/// Something that solvers deal with in different ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// The cart is off the rails. Most solvers let it roll on, and some stop with an error.
    OffTheRails,
    /// Its heading is now -1. It stands still in some languages, and is an error in others.
    NegativeHeading,
    /// It would leave the map.
    OffTheMap,
    /// There is no telling what happens next.
    Lost,
}

/// What entering a place does to a cart.
#[derive(Clone, Copy, Debug)]
pub struct Steered {
    pub heading: Heading,
    /// How far it is through its cycle of turns.
    pub phase: u8,
    pub is_junction: bool,
    pub mishap: Option<Mishap>,
}

/// Indexed by the ground, the heading and the phase.
#[derive(Clone, Debug)]
pub struct Steering([Steered; 128]);

impl Steering {
    pub fn new(quirks: Quirks) -> Self {
        use Turn::{Left, Right, Straight};
        let cycle: &[Turn] = match quirks.which([FourTurnCycle, RightTurnFirst]) {
            Some(0) => &[Left, Straight, Right, Straight],
            Some(_) => &[Right, Straight, Left],
            None => &Turn::ALL,
        };
        let first_heading = quirks.which([NorthIsZero, EastIsZero, SouthIsZero, WestIsZero]);
        Self(array::from_fn(|index| {
            let (ground, heading, phase) = (index / 16, Heading::ALL[index / 4 % 4], index % 4);
            let turn = cycle[phase % cycle.len()];
            let same = Steered { heading, phase: phase as u8, is_junction: false, mishap: None };
            let piece = Piece::ALL.get(ground);
            match (piece, piece.and_then(|piece| piece.steer(heading, turn))) {
                (Some(Piece::Junction), Some((turned, _))) => Steered {
                    heading: mistaken_turn(quirks, heading, turn).unwrap_or(turned),
                    phase: ((phase + 1) % cycle.len()) as u8,
                    is_junction: true,
                    mishap: (turn == Left && first_heading == Some(heading as usize))
                        .then_some(Mishap::NegativeHeading),
                },
                (_, Some((heading, _))) => Steered { heading, ..same },
                _ if ground as u8 <= BLANK => Steered { mishap: Some(Mishap::OffTheRails), ..same },
                _ if ground as u8 == OFF_THE_MAP => {
                    Steered { mishap: Some(Mishap::OffTheMap), ..same }
                }
                _ => Steered { mishap: Some(Mishap::Lost), ..same },
            }
        }))
    }

    #[inline]
    pub fn steer(&self, ground: u8, heading: Heading, phase: u8) -> Steered {
        self.0[(usize::from(ground) * 16 + heading as usize * 4 + usize::from(phase)) % 128]
    }
}

/// The heading after a turn at a junction, if one of the quirks changes how that turn is made.
fn mistaken_turn(quirks: Quirks, heading: Heading, turn: Turn) -> Option<Heading> {
    let as_curve = |curve: Piece| curve.steer(heading, turn).map(|(turned, _)| turned);
    match turn {
        Turn::Left if quirks.has(WestStraightEast) => Some(Heading::West),
        Turn::Right if quirks.has(WestStraightEast) => Some(Heading::East),
        Turn::Left if quirks.has(EastStraightWest) => Some(Heading::East),
        Turn::Right if quirks.has(EastStraightWest) => Some(Heading::West),
        Turn::Left if quirks.has(TurnsAsCurves) || quirks.has(LeftTurnAsCurve) => {
            as_curve(Piece::Backslash)
        }
        Turn::Right if quirks.has(TurnsAsCurves) => as_curve(Piece::Slash),
        _ => None,
    }
}
