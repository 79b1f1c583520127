//! The carts at the end of a tick, and the moves of the next one.

use std::fmt;
use std::iter;
use std::ops::Range;

use crate::board::Board;
use crate::geometry::Cart;
use crate::map::Map;
use crate::rules::{Crash, Derailment, play_tick, step_back};

/// The carts at the end of a tick. It prints as the map, with an `X` for each crash of that tick.
///
/// All snapshots of a map share its track, so they cost only their carts to keep and to compare.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Snapshot(pub(crate) Board);

/// A tick stopped between two moves, from [`Snapshot::partway`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partway {
    /// The carts and the crashes so far, under the number of the tick being played.
    pub snapshot: Board,
    /// How many moves were made, one that derailed included.
    pub moves: usize,
    /// The number of the cart whose turn is next, `None` if the tick is over, or what cut it short.
    pub next: Result<Option<u32>, Derailment>,
    finished: Option<Snapshot>,
}

impl Map {
    /// The carts at tick 0.
    pub fn start(&self) -> Snapshot {
        let carts = self.track.carts().iter().map(|&cart| self.track.cart(cart)).collect();
        Snapshot(Board::new(&self.track, 0, carts, &[]))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(f)
    }
}

impl Snapshot {
    /// The tick that has just been played. Tick 0 is the map as given.
    pub fn tick(&self) -> u64 {
        self.0.tick()
    }

    /// The carts still running, in order of their numbers.
    pub fn carts(&self) -> &[Cart] {
        self.0.carts()
    }

    /// The cart with this number, if it is still running.
    pub fn cart(&self, id: u32) -> Option<Cart> {
        self.0.cart(id)
    }

    /// The crashes of this tick, in order.
    pub fn crashes(&self) -> &[Crash] {
        self.0.crashes()
    }

    /// The text of a window onto the map, as from [`Board::rows`].
    pub fn rows(&self, columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = String> {
        self.0.rows(columns, rows)
    }

    /// A cart now, a tick ago, and so on back to tick 0. Empty if it is not running.
    pub fn trail(&self, id: u32) -> impl Iterator<Item = Cart> + use<> {
        let track = self.0.track.clone();
        let ticks = usize::try_from(self.tick()).unwrap_or(usize::MAX).saturating_add(1);
        iter::successors(self.cart(id), move |&cart| {
            step_back(&track, track.runner(cart)).map(|before| track.cart(before))
        })
        .take(ticks)
    }

    /// Plays just the first `moves` moves of the next tick. `None` at tick `u64::MAX`.
    ///
    /// ```
    /// let map: minecart::Map = "->--<-".parse()?;
    /// let partway = map.start().partway(1).unwrap();
    /// assert_eq!(partway.snapshot.to_string(), "-->-<-\n");
    /// assert_eq!(partway.next, Ok(Some(1)));
    /// # Ok::<(), minecart::ParseError>(())
    /// ```
    pub fn partway(&self, moves: usize) -> Option<Partway> {
        let (track, tick) = (&self.0.track, self.tick().checked_add(1)?);
        let (mut carts, mut crashes, mut moves_left) = (self.0.runners(), Vec::new(), moves);
        let next = play_tick(track, tick, &mut carts, &mut crashes, &mut moves_left);
        let carts = carts.iter().map(|&cart| track.cart(cart)).collect();
        let board = Board::new(track, tick, carts, &crashes);
        let finished = (next == Ok(None)).then(|| Self(board.clone()));
        Some(Partway { snapshot: board, moves: moves - moves_left, next, finished })
    }
}

impl Partway {
    /// The end of the tick, if all of its moves have been made.
    ///
    /// A tick that is not over cannot be played on or traced back as if it were:
    ///
    /// ```compile_fail,E0599
    /// let map: minecart::Map = "->-".parse().unwrap();
    /// map.start().partway(0).unwrap().snapshot.trail(0);
    /// ```
    pub fn finished(self) -> Option<Snapshot> {
        self.finished
    }
}

impl From<Snapshot> for Board {
    fn from(snapshot: Snapshot) -> Self {
        snapshot.0
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
