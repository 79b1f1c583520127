//! A place in the true run, which moves on as a log shows the carts.
//!
//! A log need not mark its ticks or keep its carts in order: a tick is over when each running cart's
//! cell has come once.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::geometry::{Cart, Position};
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;

/// A cart that survives its crash can stay on wreck cells for two ticks, and if it is printed last,
/// it shows a tick later still. The tick before that crash is the fourth one back.
const TICKS_KEPT: usize = 4;
/// A number in a log may be no tick at all, so it is not followed if it lies more moves into the
/// run than this. They take a fraction of a second; a puzzle input has under a million.
const MOST_MOVES: u64 = 1 << 25;

/// What a cell of the log is to the true run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The cell of a cart that this tick has not shown yet.
    Due,
    /// A cell where many solvers go on listing a crashed cart.
    Wreck(Wreck),
    /// A cell that has come already, in this tick or just before.
    Repeat,
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wreck {
    pub tick: u64,
    /// Whether it is the cell that the moving cart came from, and not that of the crash.
    pub is_beside: bool,
}

#[derive(Clone, Debug)]
pub struct Cursor {
    /// The tick that is being read.
    pub now: Snapshot,
    /// The ticks before it, the latest first.
    pub past: VecDeque<Snapshot>,
    /// `None` if a cart derails in the next tick.
    next: Option<Snapshot>,
    /// The cells of this tick, each with whether it has come.
    cells: FxHashMap<Position, bool>,
    /// Those of the two ticks before. A log of moves may show where a cart came from after the
    /// cursor has left that move's tick.
    cells_before: [FxHashMap<Position, bool>; 2],
    due: usize,
    wrecks: FxHashMap<Position, Wreck>,
}

impl Cursor {
    /// `None` if the run ends before that tick, or if the tick is too far away.
    pub fn at(timeline: &mut Timeline, carts: usize, tick: u64) -> Option<Self> {
        if tick.saturating_mul(carts as u64) > MOST_MOVES {
            return None;
        }
        let now = timeline.seek(tick.saturating_sub(TICKS_KEPT as u64)).ok()?;
        let mut cursor = Self {
            next: play(&now),
            cells: now.carts().iter().map(|cart| (cart.position, false)).collect(),
            cells_before: Default::default(),
            due: now.carts().len(),
            past: VecDeque::new(),
            wrecks: FxHashMap::default(),
            now,
        };
        while cursor.tick() < tick {
            if cursor.now.carts().len() < 2 || !cursor.next_tick() {
                return None;
            }
        }
        Some(cursor)
    }

    pub fn tick(&self) -> u64 {
        self.now.tick()
    }

    /// Whether some cart of this tick has come.
    pub fn is_begun(&self) -> bool {
        self.due < self.now.carts().len()
    }

    /// Whether every cart of this tick has come.
    pub fn is_done(&self) -> bool {
        self.due == 0
    }

    pub fn kind(&self, cell: Position) -> Kind {
        match (self.cells.get(&cell), self.wrecks.get(&cell)) {
            (Some(false), _) => Kind::Due,
            (_, Some(&wreck)) => Kind::Wreck(wreck),
            (None, _) if !self.cells_before.iter().any(|old| old.contains_key(&cell)) => {
                Kind::Stray
            }
            _ => Kind::Repeat,
        }
    }

    /// Notes that a cell has come, and says whether it was due.
    #[inline]
    pub fn mark(&mut self, cell: Position) -> bool {
        let was_due =
            self.cells.get_mut(&cell).is_some_and(|has_come| !std::mem::replace(has_come, true));
        self.due -= usize::from(was_due);
        was_due
    }

    /// The carts that this tick has still to show.
    pub fn due(&self) -> impl Iterator<Item = &Cart> {
        let is_due = |cart: &&Cart| !self.cells[&cart.position] && !self.may_leave_out(cart);
        self.now.carts().iter().filter(is_due)
    }

    /// A solver that prints each cart just before it moves never prints one that is hit first.
    pub fn may_leave_out(&self, cart: &Cart) -> bool {
        let mut crashes = self.next.iter().flat_map(Snapshot::crashes);
        crashes.any(|crash| crash.hit() == cart.id && crash.position == cart.position)
    }

    /// Whether this cell begins the next tick, while this one lacks only what it may leave out.
    #[inline]
    pub fn is_ended_by(&self, cell: Position) -> bool {
        self.next.as_ref().is_some_and(|next| {
            (1..=next.crashes().len()).contains(&self.due)
                && self.kind(cell) != Kind::Due
                && self.due().next().is_none()
                && next.carts().iter().any(|cart| cart.position == cell)
        })
    }

    /// Moves on, unless a cart derails in the next tick.
    pub fn next_tick(&mut self) -> bool {
        let Some(next) = self.next.take() else { return false };
        let before = std::mem::replace(&mut self.now, next);
        self.next = play(&self.now);
        for crash in self.now.crashes() {
            let came_from = before.cart(crash.mover).map(|cart| cart.position);
            for cell in came_from.into_iter().chain([crash.position]) {
                self.wrecks
                    .insert(cell, Wreck { tick: crash.tick, is_beside: cell != crash.position });
            }
        }
        self.cells_before.swap(0, 1);
        std::mem::swap(&mut self.cells, &mut self.cells_before[0]);
        self.cells.clear();
        self.cells.extend(self.now.carts().iter().map(|cart| (cart.position, false)));
        self.due = self.cells.len();
        self.past.truncate(TICKS_KEPT - 1);
        self.past.push_front(before);
        true
    }

    /// Keeps the wrecks of an earlier place, for a log that leaves out some ticks.
    pub fn inherit_wrecks(&mut self, earlier: &Self) {
        for (&cell, &wreck) in &earlier.wrecks {
            self.wrecks.entry(cell).or_insert(wreck);
        }
    }
}

/// The next tick, unless a cart derails in it.
pub fn play(snapshot: &Snapshot) -> Option<Snapshot> {
    snapshot.partway(usize::MAX)?.finished()
}
