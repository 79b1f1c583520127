//! The rules of the puzzle: [`Piece::steer`] turns one cart and [`play_tick`] plays one tick.
//!
//! Everything under `engine` only finds out which carts and ticks can do without `play_tick`.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::geometry::{Cart, Heading, Piece, Position, Turn};
use crate::map::{Cell, LooseEnd, Runner, Track};

/// Where wrecks lie until the end of their tick. It is no cell of any map.
const SCRAPHEAP: Cell = Cell::MAX;

/// Two carts in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Crash {
    /// The tick in which it happens. The first moves are made in tick 1.
    pub tick: u64,
    /// Where it happens.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub position: Position,
    /// The numbers of the two carts, the lower first.
    pub carts: [u32; 2],
    /// The number of the cart that ran into the other.
    pub mover: u32,
}

impl Crash {
    pub(crate) fn new(tick: u64, position: Position, mover: u32, hit: u32) -> Self {
        Self { tick, position, carts: [mover.min(hit), mover.max(hit)], mover }
    }

    /// The number of the cart that was in the cell first.
    pub fn hit(&self) -> u32 {
        self.carts[usize::from(self.carts[0] == self.mover)]
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, position, carts: [a, b], .. } = self;
        write!(f, "tick {tick}: carts {a} and {b} crash at {position}")
    }
}

/// A cart ran off the rails, which ends the run in the middle of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "cart {} leaves the track in tick {tick}: {} {} of {}",
    cart.id,
    if onto.is_some() { "it hits the side of the track" } else { "there is no track" },
    cart.heading,
    cart.position
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Derailment {
    /// The tick that could not be finished.
    pub tick: u64,
    /// The cart, on its last cell of rail.
    pub cart: Cart,
    /// The straight that lies across its way, or `None` for a blank or the edge of the map.
    pub onto: Option<Piece>,
    /// Whether it happens at a first line that seems to have lost an indent beyond repair.
    pub at_trimmed_line: bool,
}

impl Derailment {
    /// The end of the rail that the cart runs off.
    pub fn loose_end(&self) -> LooseEnd {
        LooseEnd { position: self.cart.position, side: self.cart.heading }
    }
}

/// Plays tick number `tick` for `carts`, removes the wrecks and appends to `crashes`.
///
/// Counts `moves_left` down. If they run out, it stops and returns the number of the next cart.
pub(crate) fn play_tick(
    track: &Track,
    tick: u64,
    carts: &mut Vec<Runner>,
    crashes: &mut Vec<Crash>,
    moves_left: &mut usize,
) -> Result<Option<u32>, Derailment> {
    carts.sort_unstable_by_key(|cart| cart.cell);
    // Among many carts, a table of who was last in each cell saves looking at them all.
    let mut last_in: Option<FxHashMap<Cell, usize>> =
        (carts.len() > 16).then(|| carts.iter().map(|cart| cart.cell).zip(0..).collect());
    let mut result = Ok(None);

    for index in 0..carts.len() {
        let cart = carts[index];
        if cart.cell == SCRAPHEAP {
            continue; // Hit before its turn.
        }
        if *moves_left == 0 {
            result = Ok(Some(cart.id));
            break;
        }
        *moves_left -= 1;

        let cell = track.ahead(cart.cell, cart.heading);
        let piece = track.piece(cell);
        let occupant = match &mut last_in {
            Some(last_in) => last_in.insert(cell, index).filter(|&other| carts[other].cell == cell),
            None => carts.iter().position(|other| other.cell == cell),
        };
        if let Some(other) = occupant {
            crashes.push(Crash::new(tick, track.position(cell), cart.id, carts[other].id));
            (carts[index].cell, carts[other].cell) = (SCRAPHEAP, SCRAPHEAP);
        } else if let Some((heading, next_turn)) =
            piece.and_then(|piece| piece.steer(cart.heading, cart.next_turn))
        {
            carts[index] = Runner { id: cart.id, cell, heading, next_turn };
        } else {
            let at_trimmed_line = track.is_in_trimmed_line(cart.cell.min(cell));
            result = Err(Derailment { tick, cart: track.cart(cart), onto: piece, at_trimmed_line });
            break;
        }
    }

    carts.retain(|cart| cart.cell != SCRAPHEAP);
    result
}

/// A cart as it was before its last move. Steering never merges two states, so there is only one
/// that it can have been in.
pub(crate) fn step_back(track: &Track, cart: Runner) -> Option<Runner> {
    let piece = track.piece(cart.cell)?;
    let mut all =
        Heading::ALL.into_iter().flat_map(|heading| Turn::ALL.map(|turn| (heading, turn)));
    let (heading, next_turn) = all.find(|&(heading, turn)| {
        piece.steer(heading, turn) == Some((cart.heading, cart.next_turn))
    })?;
    let cell = track.ahead(cart.cell, heading.reversed());
    track.piece(cell).map(|_| Runner { id: cart.id, cell, heading, next_turn })
}

/// Whether a cart that moves between these cells finds anybody who began the tick in `to` still there.
///
/// This follows from reading order: a cart that moves east or south, to a higher cell, goes before
/// whoever stands there, and one that moves west or north goes after.
#[inline(always)]
pub(crate) fn moves_before_occupant(from: Cell, to: Cell) -> bool {
    from < to
}

/// Whether two carts that stand on `from` and move to `to` are bound for a crash in that tick.
///
/// A third cart may get to one of the two first, so what happens is still for [`play_tick`] to say.
#[inline]
pub(crate) fn collide(from: [Cell; 2], to: [Cell; 2]) -> bool {
    let runs_into = |a: usize, b: usize| (to[a] == from[b]) & moves_before_occupant(from[a], to[a]);
    (to[0] == to[1]) | runs_into(0, 1) | runs_into(1, 0)
}
