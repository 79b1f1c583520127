//! Follows a stream of cells through the true run.
//!
//! A log need not mark its ticks or keep its carts in order: a tick is over when each running cart's
//! cell has come once.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::difference::{Difference, Mismatch, Slip};
use super::headings::Headings;
use crate::geometry::{Cart, Heading, Piece, Position};
use crate::map::Map;
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;

/// What a log comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Comparison {
    /// It has every cart in its true cell.
    #[non_exhaustive]
    Agrees {
        /// Up to the end of this tick.
        up_to: u64,
        /// Whether that is where the run ends.
        is_complete: bool,
    },
    /// It leaves the true run.
    Differs(Box<Difference>),
    /// The carts of the first ticks are not to be found in it.
    Unreadable,
}

#[derive(Clone, Debug)]
pub struct Follower {
    map: Map,
    first_tick: u64,
    timeline: Timeline,
    /// The tick that is being read, after up to two before it.
    ticks: Vec<Snapshot>,
    /// The carts of that tick that have not come yet.
    awaited: FxHashMap<Position, Cart>,
    /// Many solvers go on listing a wreck, in the crash's cell or the one that it came from.
    wrecks: FxHashSet<Position>,
    headings: Headings,
    /// The first heading that the log has had wrong: its tick, its cart, and what it was.
    wrong_heading: Option<(u64, u32, Heading)>,
    /// The cells from the first that did not match, until there are enough to tell why.
    doubtful: Vec<Position>,
    /// The latest tick that was read in full.
    agreed: Option<u64>,
    is_complete: bool,
    matched: usize,
    pub result: Option<Comparison>,
}

impl Follower {
    /// For a log that starts with `first_tick`.
    pub fn new(map: &Map, first_tick: u64) -> Self {
        let mut follower = Self {
            map: map.clone(),
            first_tick,
            timeline: map.timeline(),
            ticks: Vec::new(),
            awaited: FxHashMap::default(),
            wrecks: FxHashSet::default(),
            headings: Headings::default(),
            wrong_heading: None,
            doubtful: Vec::new(),
            agreed: None,
            is_complete: false,
            matched: 0,
            result: None,
        };
        (0..=first_tick).for_each(|_| follower.next_tick());
        follower
    }

    /// How far it has got: the ticks read in full, and then the cells that matched.
    pub fn progress(&self) -> (Option<u64>, usize) {
        (self.agreed, self.matched)
    }

    /// The latest tick that was read in full.
    pub fn agreed(&self) -> Option<u64> {
        self.agreed
    }

    /// Whether it has seen nothing amiss.
    pub fn is_content(&self) -> bool {
        self.doubtful.is_empty() && matches!(self.result, None | Some(Comparison::Agrees { .. }))
    }

    pub fn awaits(&self, cell: Position) -> bool {
        self.awaited.contains_key(&cell)
    }

    pub fn awaited(&self) -> usize {
        self.awaited.len()
    }

    /// `after` is the text that follows the cell in the log.
    #[inline]
    pub fn see(&mut self, cell: Position, after: &[u8]) {
        if self.result.is_some() {
            return;
        }
        if self.doubtful.is_empty()
            && let Some(cart) = self.awaited.remove(&cell)
        {
            self.matched += 1;
            self.check_heading(cart, after);
            if self.awaited.is_empty() {
                self.finish_tick();
            }
        } else if !self.doubtful.is_empty() || !self.wrecks.contains(&cell) {
            self.doubtful.push(cell);
            if self.doubtful.len() > 2 * self.map.cart_count() {
                self.resolve_doubt();
            }
        }
    }

    /// The log has ended.
    pub fn finish(mut self) -> Comparison {
        while self.result.is_none() && !self.doubtful.is_empty() {
            self.resolve_doubt();
        }
        // A log may stop anywhere in a tick, but not with just two neighbours left out.
        let mismatch = self.mismatch(self.awaited.values().copied().collect(), BTreeSet::new());
        let is_begun = self.ticks.last().is_some_and(|now| now.carts().len() > self.awaited.len());
        let made_up = mismatch
            .missing
            .iter()
            .min_by_key(|cart| cart.id)
            .filter(|_| is_begun && self.awaited.len() == 2);
        let made_up = made_up.and_then(|cart| mismatch.vanished(cart)).filter(|found| {
            matches!(found.slip, Slip::CrashMadeUp(_)) && found.right.crashes().is_empty()
        });
        let made_up = made_up.map(|found| Comparison::Differs(found.into()));
        self.result.clone().or(made_up).unwrap_or_else(|| self.agreement())
    }

    fn agreement(&self) -> Comparison {
        let agreed = self.agreed.filter(|&tick| tick > 0 || self.is_complete);
        agreed.map_or(Comparison::Unreadable, |up_to| Comparison::Agrees {
            up_to,
            is_complete: self.is_complete,
        })
    }

    fn check_heading(&mut self, cart: Cart, after: &[u8]) {
        if matches!(self.map.piece(cart.position), Some(Piece::Horizontal | Piece::Vertical)) {
            self.headings.learn(after, cart.heading);
        } else if self.wrong_heading.is_none()
            && let Some(logged) = self.headings.other_than(cart.heading, after)
        {
            self.wrong_heading = self.ticks.last().map(|now| (now.tick(), cart.id, logged));
        }
    }

    fn finish_tick(&mut self) {
        let Some(now) = self.ticks.last() else { return };
        if self.is_complete {
            return self.result = Some(self.agreement());
        }
        // After the end, one more tick shows whether the last crash was missed.
        (self.agreed, self.is_complete) =
            (self.agreed.max(Some(now.tick())), now.carts().len() < 2);
        self.next_tick();
    }

    fn next_tick(&mut self) {
        let Some(now) = self.timeline.next() else {
            self.is_complete = true;
            return self.result = Some(self.agreement());
        };
        for crash in now.crashes() {
            let from = self.ticks.last().and_then(|before| before.cart(crash.mover));
            self.wrecks.extend(from.map(|cart| cart.position).into_iter().chain([crash.position]));
        }
        self.awaited.clear();
        self.awaited.extend(now.carts().iter().map(|&cart| (cart.position, cart)));
        if now.carts().is_empty() && !self.is_complete {
            (self.agreed, self.is_complete) =
                (self.agreed.map(|_| now.tick()), self.agreed.is_some());
        }
        self.ticks.drain(..self.ticks.len().saturating_sub(2));
        self.ticks.push(now);
    }

    fn mismatch(&self, missing: Vec<Cart>, extra: BTreeSet<Position>) -> Mismatch<'_> {
        let is_fresh = |&(tick, ..): &(u64, u32, Heading)| {
            self.ticks.last().is_some_and(|now| now.tick() == tick + 1)
        };
        let turned_wrongly =
            self.wrong_heading.filter(is_fresh).map(|(_, cart, heading)| (cart, heading));
        Mismatch { ticks: &self.ticks, missing, extra, turned_wrongly, cells_agreed: self.matched }
    }

    fn resolve_doubt(&mut self) {
        let doubtful = std::mem::take(&mut self.doubtful);
        if self.restart(&doubtful) {
            return;
        }
        // The tick goes on for as many cells as it has carts to come, and perhaps a pair too many.
        // Where carts have vanished, the next one begins early.
        let next_tick = self.timeline.next();
        let next: FxHashMap<Position, u32> = next_tick
            .iter()
            .flat_map(Snapshot::carts)
            .map(|cart| (cart.position, cart.id))
            .collect();
        let (mut missing, mut extra) = (self.awaited.clone(), BTreeSet::new());
        let mut to_come: FxHashSet<u32> = missing.values().map(|cart| cart.id).collect();
        let cells =
            doubtful.iter().filter(|cell| self.awaits(**cell) || !self.wrecks.contains(cell));
        for cell in cells.take(missing.len() + 2) {
            match missing.remove(cell) {
                Some(cart) => drop(to_come.remove(&cart.id)),
                None if next.get(cell).is_some_and(|id| !to_come.contains(id)) => break,
                None => drop(extra.insert(*cell)),
            }
        }

        extra.extend(doubtful.first().filter(|_| missing.is_empty()));

        // A log of the whole list after every move mixes the cells of ticks 0 and 1.
        let start = Self::new(&self.map, 0);
        let unmoved = extra.iter().filter(|&&cell| start.awaits(cell)).count();
        let is_unclear = match self.ticks.len() {
            1 => doubtful.first().is_some_and(|cell| next.contains_key(cell)),
            _ => self.agreed < Some(1) && 2 * unmoved >= self.map.cart_count(),
        };
        let is_answer = doubtful.len() <= 2 && self.agreed.is_some();
        let mismatch = self.mismatch(missing.into_values().collect(), extra);
        let found = if self.is_complete {
            mismatch.missed_crash().filter(|_| !is_answer)
        } else {
            mismatch.explain()
        };
        self.result = Some(match found {
            _ if is_unclear => Comparison::Unreadable,
            Some(difference) => Comparison::Differs(difference.into()),
            None => self.agreement(),
        });
    }

    /// A solver may start again for part 2. If these cells are from such a start, follows it.
    fn restart(&mut self, cells: &[Position]) -> bool {
        let mut again = Self::new(&self.map, self.first_tick);
        let first_tick = cells.iter().take(again.awaited());
        let found: FxHashSet<Position> =
            first_tick.copied().filter(|&cell| again.awaits(cell)).collect();
        if self.agreed.is_none()
            || self.is_complete
            || found.is_empty()
            || found.len() < again.awaited()
        {
            return false;
        }
        (again.agreed, again.matched, again.headings) =
            (self.agreed, self.matched, self.headings.clone());
        cells.iter().for_each(|&cell| again.see(cell, b""));
        *self = again;
        true
    }
}
