//! The rules of the puzzle: [`Piece::steer`] turns one cart and [`play_tick`] plays one tick.
//!
//! Everything under `engine` only finds out which carts and ticks can do without `play_tick`.

use rustc_hash::FxHashMap;

use crate::map::{Cell, LooseEnd, Runner, Track};
use crate::{Cart, Heading, Piece, Position, Turn};

/// Two carts in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crash {
    /// The tick in which it happens. The first moves are made in tick 1.
    pub tick: u64,
    /// Where it happens.
    pub position: Position,
    /// The numbers of the two carts, the lower first.
    pub carts: [u32; 2],
}

/// A cart ran off the rails, which ends the run in the middle of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "cart {} derails in tick {tick}: it heads {} from {} {}",
    cart.id,
    cart.heading.name(),
    cart.position,
    if onto.is_some() { "onto a rail that lies across its way" } else { "where there is no rail" }
)]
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

impl Piece {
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
    let mut occupant: FxHashMap<Cell, u32> =
        carts.iter().map(|cart| (cart.cell, cart.id)).collect();
    let mut result = Ok(None);

    for cart in carts.iter_mut() {
        if occupant.get(&cart.cell) != Some(&cart.id) {
            continue; // Hit before its turn.
        }
        if *moves_left == 0 {
            result = Ok(Some(cart.id));
            break;
        }
        *moves_left -= 1;

        let cell = track.ahead(cart.cell, cart.heading);
        let piece = track.piece(cell);
        if let Some(other) = occupant.remove(&cell) {
            occupant.remove(&cart.cell);
            let carts = [cart.id.min(other), cart.id.max(other)];
            crashes.push(Crash { tick, position: track.position(cell), carts });
        } else if let Some((heading, next_turn)) =
            piece.and_then(|piece| piece.steer(cart.heading, cart.next_turn))
        {
            occupant.remove(&cart.cell);
            occupant.insert(cell, cart.id);
            *cart = Runner { id: cart.id, cell, heading, next_turn };
        } else {
            let at_trimmed_line = track.is_in_trimmed_line(cart.cell.min(cell));
            result =
                Err(Derailment { tick, cart: track.cart(*cart), onto: piece, at_trimmed_line });
            break;
        }
    }

    carts.retain(|cart| occupant.get(&cart.cell) == Some(&cart.id));
    result
}

/// A cart as it was before its last move: just one heading and turn are steered into its own.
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

/// Whether two carts that stand on `from` and move to `to` are bound for a crash in that tick.
///
/// This follows from reading order: a cart that moves east or south, to a higher cell, goes before
/// whoever stands there, and one that moves west or north goes after. A third cart may get to one
/// of the two first, so what happens is still for [`play_tick`] to say.
#[inline]
pub(crate) fn collide(from: [Cell; 2], to: [Cell; 2]) -> bool {
    let runs_into = |a: usize, b: usize| (to[a] == from[b]) & (from[a] < from[b]);
    (to[0] == to[1]) | runs_into(0, 1) | runs_into(1, 0)
}
