//! Finds the true tick with which a log goes on, when that is not the next one.
//!
//! A log may leave out ticks, or start again for part 2. The ticks worth trying are the next few, the
//! first ones, that of the next crash, and those whose numbers stand before the unexpected cells. A
//! number is only a hint: the tick counts if its cells are there. So we need not know which number is
//! the tick's, or how the solver counts.
//!
//! For `step 40 (17 carts): ...` we try ticks 39 to 41 and 16 to 18, and take the one that fits.

use std::collections::BTreeSet;
use std::iter;

use super::cursor::{Cursor, Kind, play};
use super::sighting::{Sighting, ticks_numbered};
use super::tracks::TICKS;
use crate::geometry::Position;
use crate::timeline::Timeline;

/// The first unexpected cell may be an answer, and the second another, before the tick comes.
const CELLS_WITH_HINTS: usize = 3;
/// A try copies the tick, so their number is bounded. A few are enough to get past a broken tick.
const MOST_TRIES: usize = 32;

/// The crashes of a puzzle input are fewer moves apart than this.
const MOST_MOVES_TO_CRASH: usize = 1 << 16;

/// A place where the log shows a true tick.
#[derive(Debug)]
pub struct Resume {
    pub cursor: Cursor,
    /// Where the tick starts in the part of the log that was searched.
    pub start: usize,
    /// How many cells from there are known to be harmless.
    pub length: usize,
    /// Whether the tick after it is right as well, with no stray cell in either.
    pub heals: bool,
}

#[derive(Debug)]
pub struct Search<'a> {
    /// The tick that did not match.
    pub cursor: &'a Cursor,
    /// How many carts the map starts with.
    pub carts: usize,
    /// The log from the start of that tick, and the place in it of the first unexpected cell.
    pub log: &'a [Sighting],
    pub unexpected: usize,
    pub noise: &'a BTreeSet<Position>,

    pub first_tick: u64,
    /// Whether most carts of the tick that did not match are in the log.
    pub is_tick_found: bool,
}

impl Search<'_> {
    /// The earliest place in the log that shows another true tick.
    pub fn run(&self, timeline: &mut Timeline) -> Option<Resume> {
        let now = self.cursor.tick();
        let next_few = now + 1..=now + TICKS as u64;
        let hinted: BTreeSet<u64> = (self.log.iter().take(self.unexpected + CELLS_WITH_HINTS))
            .filter(|sighting| self.cursor.kind(sighting.cell) != Kind::Due)
            .rev()
            .take(2 * CELLS_WITH_HINTS)
            .chain(self.log.first())
            .flat_map(|sighting| sighting.numbers_before.into_iter().flat_map(ticks_numbered))
            .collect();
        let mut ticks = hinted.clone();
        ticks.extend(next_few.clone().chain([0, 1, self.first_tick]));

        // The cells of this tick and the one before are repeats, and no new place.
        let (mut best, mut partly): (Option<Resume>, Option<Resume>) = (None, None);
        for &tick in ticks.range(now + 1..).chain(ticks.range(..now.saturating_sub(1))) {
            let Some(mut cursor) = Cursor::at(timeline, self.carts, tick) else { continue };
            if tick > now {
                cursor.inherit_wrecks(self.cursor);
            }
            // Just after a tick that is mostly right, a faulty log has most of the next ones too.
            let mut found = self.find(&cursor, true);
            if !(self.is_tick_found && next_few.contains(&tick)) {
                let single = self.find(&cursor, false);
                found = found.into_iter().chain(single).min_by_key(|resume| resume.start);
            }
            if found.is_none() && !self.is_tick_found && tick > now && hinted.contains(&tick) {
                partly = partly.or_else(|| self.find_most(&cursor));
            }
            best = best.into_iter().chain(found).min_by_key(|resume| resume.start);
            if best.as_ref().is_some_and(|best| best.start == 0) {
                break;
            }
        }
        let best = best.into_iter().chain(partly).min_by_key(|resume| resume.start);
        if best.is_some() || self.is_tick_found {
            return best;
        }
        let mut cursor = Cursor::at(timeline, self.carts, self.next_crash()?)?;
        cursor.inherit_wrecks(self.cursor);
        self.find(&cursor, false)
            .filter(|resume| resume.start == 0)
            .or_else(|| self.find_most(&cursor))
    }

    /// The tick of the next crash, for a log that prints only then and has no tick numbers.
    fn next_crash(&self) -> Option<u64> {
        let ticks = MOST_MOVES_TO_CRASH / self.cursor.now.carts().len().max(1);
        let mut later = iter::successors(play(&self.cursor.now), play).take(ticks);
        later.find(|tick| !tick.crashes().is_empty()).map(|tick| tick.tick())
    }

    /// The first place with the whole of the cursor's tick and, if it `must_heal`, of the next.
    fn find(&self, cursor: &Cursor, must_heal: bool) -> Option<Resume> {
        // After a gap the log may list wrecks from crashes that the cursor has not seen.
        let most_strays = if must_heal { 0 } else { self.carts - cursor.now.carts().len() };
        let may_start = |&start: &usize| cursor.kind(self.log[start].cell) == Kind::Due;
        let try_from = |start: usize| {
            let (mut trial, mut strays, mut length) = (cursor.clone(), 0, None);
            for (count, &Sighting { cell, .. }) in self.log[start..].iter().enumerate() {
                if !trial.mark(cell) && !self.noise.contains(&cell) {
                    strays += usize::from(trial.kind(cell) == Kind::Stray);
                }
                if strays > most_strays {
                    return None;
                }
                if trial.is_done() {
                    let is_second = length.is_some();
                    let length = *length.get_or_insert(count + 1);
                    if is_second || !must_heal {
                        return Some(Resume {
                            cursor: cursor.clone(),
                            start,
                            length,
                            heals: must_heal,
                        });
                    }
                    trial.next_tick();
                }
            }
            None
        };
        (0..self.log.len()).filter(may_start).take(MOST_TRIES).find_map(try_from)
    }

    /// The start of the log, if it has most of the cursor's tick: a numbered tick with a fault in it.
    fn find_most(&self, cursor: &Cursor) -> Option<Resume> {
        let mut trial = cursor.clone();
        let right = self.log.iter().take(self.carts).filter(|next| trial.mark(next.cell)).count();
        let is_most = 2 * right > cursor.now.carts().len();
        is_most.then(|| Resume { cursor: cursor.clone(), start: 0, length: 0, heals: false })
    }
}
