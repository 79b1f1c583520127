//! Carts and crashes on their track at any instant, and that instant as text.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, iter};

use crate::geometry::{Cart, Position};
use crate::map::{Runner, Track};
use crate::rules::Crash;

/// What there is to see at one instant, which may lie inside a tick. It prints as the map.
///
/// Unlike a [`Snapshot`](crate::Snapshot), it cannot be played on, as some carts may have moved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Board {
    tick: u64,
    carts: Box<[Cart]>,
    crashes: Box<[Crash]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) track: Arc<Track>,
}

impl Board {
    pub(crate) fn new(
        track: &Arc<Track>,
        tick: u64,
        mut carts: Vec<Cart>,
        crashes: &[Crash],
    ) -> Self {
        carts.sort_unstable_by_key(|cart| cart.id);
        Self { tick, carts: carts.into(), crashes: crashes.into(), track: track.clone() }
    }

    pub(crate) fn runners(&self) -> Vec<Runner> {
        self.carts.iter().map(|&cart| self.track.runner(cart)).collect()
    }

    /// The tick that is being played, or has just been.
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

    /// The crashes of this tick so far, in order.
    pub fn crashes(&self) -> &[Crash] {
        &self.crashes
    }

    /// The text of a window onto the map, a row at a time. It is clipped to the map and its lines.
    pub fn rows(&self, columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = String> {
        // A cart that stands on the scene of a crash is drawn later, so it shows.
        let crashes = self.crashes.iter().map(|crash| (crash.position, 'X'));
        let carts = self.carts.iter().map(|cart| (cart.position, cart.heading.symbol()));
        let mut marks: Vec<(Position, char)> = crashes.chain(carts).collect();
        marks.retain(|(at, _)| columns.contains(&at.x) && rows.contains(&at.y));
        marks.sort_by_key(|&(at, _)| at);
        let mut marks = marks.into_iter().peekable();

        (rows.start..rows.end.min(self.track.height())).map(move |y| {
            let mut row = self.track.row_text(y, columns.clone());
            while let Some((at, symbol)) = marks.next_if(|(at, _)| at.y == y) {
                let x = (at.x - columns.start) as usize;
                // In a mistaken run, a cart may have left the rails and the line.
                row.extend(iter::repeat_n(' ', (x + 1).saturating_sub(row.len())));
                row.replace_range(x..=x, symbol.encode_utf8(&mut [0]));
            }
            row
        })
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.tick, &self.carts).hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows(0..u32::MAX, 0..u32::MAX).try_for_each(|row| writeln!(f, "{row}"))
    }
}
