//! The carts at one moment, and that moment as text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use crate::map::Runner;
use crate::map::Track;
use crate::rules::{play_tick, step_back};
use crate::{Cart, Crash, Derailment, Position};

/// The carts at the end of a tick. It prints as the map, with an `X` for each crash of that tick.
///
/// All snapshots of a map share its track, so they cost only their carts to keep and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    tick: u64,
    carts: Box<[Cart]>,
    crashes: Box<[Crash]>,
    track: Arc<Track>,
}

/// A tick stopped between two moves, from [`Snapshot::partway`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partway {
    /// The carts and the crashes so far, under the number of the tick being played.
    pub snapshot: Snapshot,
    /// How many moves were made, one that derailed included.
    pub moves: usize,
    /// The number of the cart whose turn is next, `None` if the tick is over, or what cut it short.
    pub next: Result<Option<u32>, Derailment>,
}

impl Snapshot {
    pub(crate) fn new(
        track: &Arc<Track>,
        tick: u64,
        mut carts: Vec<Cart>,
        crashes: &[Crash],
    ) -> Self {
        carts.sort_unstable_by_key(|cart| cart.id);
        Self { tick, carts: carts.into(), crashes: crashes.into(), track: track.clone() }
    }

    /// The tick that has just been played. Tick 0 is the map as given.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The carts still running, in order of their numbers.
    pub fn carts(&self) -> &[Cart] {
        &self.carts
    }

    /// The cart with this number, if it is still running.
    pub fn cart(&self, id: u32) -> Option<Cart> {
        let index = self.carts.binary_search_by_key(&id, |cart| cart.id).ok()?;
        Some(self.carts[index])
    }

    /// The crashes of this tick, in order.
    pub fn crashes(&self) -> &[Crash] {
        &self.crashes
    }

    /// A cart now, a tick ago, and so on back to tick 0. Empty if it is not running.
    pub fn trail(&self, id: u32) -> impl Iterator<Item = Cart> + use<> {
        let track = self.track.clone();
        let ticks = usize::try_from(self.tick).unwrap_or(usize::MAX).saturating_add(1);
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
        let tick = self.tick.checked_add(1)?;
        let mut carts: Vec<Runner> =
            self.carts.iter().map(|&cart| self.track.runner(cart)).collect();
        let mut crashes = Vec::new();
        let mut left = moves;
        let next = play_tick(&self.track, tick, &mut carts, &mut crashes, &mut left);
        let carts = carts.iter().map(|&cart| self.track.cart(cart)).collect();
        Some(Partway {
            snapshot: Self::new(&self.track, tick, carts, &crashes),
            moves: moves - left,
            next,
        })
    }

    /// The text of a window onto the map, a row at a time. It is clipped to the map and its lines.
    pub fn rows(&self, columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = String> {
        // A cart that stands on the scene of a crash is drawn later, so it shows.
        let crashes = self.crashes().iter().map(|crash| (crash.position, 'X'));
        let carts = self.carts.iter().map(|cart| (cart.position, cart.heading.symbol()));
        let mut marks: Vec<(Position, char)> = crashes.chain(carts).collect();
        marks.retain(|(at, _)| columns.contains(&at.x) && rows.contains(&at.y));
        marks.sort_by_key(|&(at, _)| at);
        let mut marks = marks.into_iter().peekable();

        (rows.start..rows.end.min(self.track.height)).map(move |y| {
            let mut row = self.track.row_text(y, columns.clone());
            while let Some((at, symbol)) = marks.next_if(|(at, _)| at.y == y) {
                let x = (at.x - columns.start) as usize;
                row.replace_range(x..=x, symbol.encode_utf8(&mut [0]));
            }
            row
        })
    }
}

impl Hash for Snapshot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.tick, &self.carts).hash(state);
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows(0..u32::MAX, 0..u32::MAX).try_for_each(|row| writeln!(f, "{row}"))
    }
}
