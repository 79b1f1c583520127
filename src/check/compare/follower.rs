//! Follows the cells of a log through the true run.
//!
//! While each cell is the one expected, the cursor moves on. At a cell that is not, we wait until a
//! few more ticks of the log are in, and then take the first of these that holds:
//!
//! 1. The following ticks confirm a fault and do not return to the true run: the log differs.
//! 2. Every cart is there, so the cell was noise: we read on.
//! 3. The log goes on with another true tick, as after a gap or a second start: we read on from there.
//! 4. The log has simply been cut off: it agrees so far.
//! 5. We are unsure, and say why.
//!
//! Say that a log has tick 11 and then `tick 21 [...]`. Those cells are not tick 12 and confirm no
//! slip, but they are tick 21, whose number stands before them. So we read on from tick 21.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::comparison::{Comparison, Doubt, Stop};
use super::cursor::{Cursor, Kind};
use super::difference::{CartDifference, Difference};
use super::evidence::Evidence;
use super::headings::Headings;
use super::resume::{Resume, Search};
use super::sighting::{MOST_BREAKS, Sighting};
use super::tracks::{Habits, REACH, TICKS, Tracks};
use crate::geometry::{Cart, Piece, Position};
use crate::map::Map;
use crate::timeline::Timeline;

/// A log that prints all carts after each move has each cell once for every cart. This allows for
/// that on a puzzle input, and bounds the memory for a log that never gets on.
const MOST_CELLS_PER_CART: usize = 32;
/// The pairs of numbers that are kept for each cell, in case one is a cart that we did not read.
const OVERLOOKED_PER_CELL: usize = 16;
/// A solver may print its two answers after its last tick.
const ANSWERS: usize = 2;

/// How the text of a log ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    /// Whether the last line has no line end, as when the solver was killed.
    pub is_mid_line: bool,
    /// Whether the last character is a digit, so that the last number may be cut short.
    pub is_mid_number: bool,
    /// The last two numbers, in both orders.
    pub last_pair: [Option<Position>; 2],
}

#[derive(Clone, Debug)]
pub struct Follower {
    map: Map,
    timeline: Timeline,
    cursor: Cursor,
    /// The log, from the start of the tick before the cursor's.
    log: Vec<Sighting>,
    /// Where the cursor's tick starts in `log`, and how far it has been read.
    tick: Range<usize>,
    /// Where the tick before starts in `log`.
    previous_start: usize,
    /// Up to here in `log`, what is unexpected has been found harmless.
    cleared: usize,
    /// Pairs of numbers that were not taken for cells, each with its place in `log`.
    overlooked: Vec<(usize, Position)>,
    /// What the tick before was like, and what this one is like so far.
    habits: Habits,
    new_habits: Habits,
    /// The fewest line ends before the first cart of a tick, which tell where a tick can start.
    breaks: u32,
    headings: Headings,
    /// The tick of the first crash with a wreck listed on it, and of the first with one beside it.
    first_wrecks: [Option<u64>; 2],
    first_tick: u64,
    /// The furthest tick that was read in full, and the last one.
    agreed: Option<u64>,
    last_read: Option<u64>,
    ticks_agreed: u64,
    cells_agreed: usize,
    is_complete: bool,
    /// The first difference that healed. It bars a pass, but a later fault can still be confirmed.
    doubt: Option<Doubt>,
    result: Option<Comparison>,
}

impl Follower {
    /// For a log that starts with the cursor's tick.
    pub fn new(map: &Map, cursor: Cursor) -> Self {
        Self {
            map: map.clone(),
            timeline: map.timeline(),
            log: Vec::new(),
            tick: 0..0,
            previous_start: 0,
            cleared: 0,
            overlooked: Vec::new(),
            habits: Habits::default(),
            new_habits: Habits::default(),
            breaks: MOST_BREAKS,
            headings: Headings::default(),
            first_wrecks: [None; 2],
            first_tick: cursor.tick(),
            agreed: None,
            last_read: None,
            ticks_agreed: 0,
            cells_agreed: 0,
            is_complete: false,
            doubt: None,
            result: None,
            cursor,
        }
    }

    /// How many different ticks were read in full.
    pub fn ticks_agreed(&self) -> u64 {
        self.ticks_agreed
    }

    pub fn cells_agreed(&self) -> usize {
        self.cells_agreed
    }

    /// The result, once more of the log could not change it.
    pub fn result(&self) -> Option<&Comparison> {
        self.result.as_ref()
    }

    #[inline]
    pub fn see(&mut self, sighting: Sighting) {
        if self.result.is_none() {
            self.log.push(sighting);
            self.read(None);
        }
    }

    /// Takes a pair of numbers that the layout does not count as a cell.
    #[inline]
    pub fn overlook(&mut self, pair: Position) {
        if self.overlooked.len() < OVERLOOKED_PER_CELL * (self.log.len() + 1) {
            self.overlooked.push((self.log.len(), pair));
        }
    }

    /// The log has ended.
    pub fn finish(&mut self, end: End) -> Comparison {
        let is_cut = |last: &Sighting| {
            last.after.iter().all(|&byte| byte == b'\n') && self.cursor.kind(last.cell) != Kind::Due
        };
        if end.is_mid_number
            && self.tick.end < self.log.len()
            && self.log.last().is_some_and(is_cut)
        {
            self.log.pop();
        }
        loop {
            self.read(Some(end));
            match &self.result {
                Some(result) => return result.clone(),
                None => self.resolve(Some(end)),
            }
        }
    }

    /// Reads as far as can be decided. `end` is given once the log has ended.
    fn read(&mut self, end: Option<End>) {
        while self.result.is_none() && self.tick.end < self.log.len() {
            let cell = self.log[self.tick.end].cell;
            if self.cursor.is_ended_by(cell) {
                self.finish_tick();
            } else if self.tick.end < self.cleared || self.is_expected(cell) {
                self.take();
            } else if end.is_some() || self.log.len() >= self.window_end() {
                self.resolve(end);
            } else {
                break;
            }
        }
    }

    /// Repeats and noise are expected only as far as the tick before had them.
    fn is_expected(&self, cell: Position) -> bool {
        let has_room = self.tick.len() < MOST_CELLS_PER_CART * self.map.cart_count();
        match self.cursor.kind(cell) {
            // After the end of the run, the cells are only kept, to see whether a wreck runs on.
            _ if self.is_complete || !has_room => false,
            Kind::Due | Kind::Wreck(_) => true,
            Kind::Repeat => self.habits.repeats || self.last_read.is_none(),
            Kind::Stray => {
                let is_after_crash = (self.cursor.past.iter().chain([&self.cursor.now]))
                    .any(|tick| !tick.crashes().is_empty());
                self.habits.noise.contains(&cell)
                    || (self.new_habits.noise.len() < self.habits.noise.len() && !is_after_crash)
            }
        }
    }

    /// Where the part of the log ends that decides about the cursor's tick. It has room for the
    /// ticks that are followed, even if each is twice as long as the one before.
    fn window_end(&self) -> usize {
        let carts = self.map.cart_count();
        let length = (self.tick.start - self.previous_start).max(self.tick.len());
        self.tick.start + 2 * TICKS * length.clamp(carts, MOST_CELLS_PER_CART * carts).max(1)
    }

    /// Takes the next cell of the log as harmless.
    fn take(&mut self) {
        let sighting = &self.log[self.tick.end];
        let (cell, is_first) = (sighting.cell, !self.cursor.is_begun());
        self.tick.end += 1;
        if self.cursor.mark(cell) {
            self.cells_agreed += 1;
            if is_first && self.last_read.is_some() {
                self.breaks = self.breaks.min(sighting.breaks);
            }
            if self.headings.is_learning()
                && matches!(self.map.piece(cell), Some(Piece::Horizontal | Piece::Vertical))
                && let Some(cart) = self.cursor.now.carts().iter().find(|at| at.position == cell)
            {
                self.headings.learn(&sighting.after, cart.heading);
            }
            if self.cursor.is_done() {
                self.finish_tick();
            }
            return;
        }
        match self.cursor.kind(cell) {
            // A drawn X says that the solver has noticed the crash.
            Kind::Wreck(_) if sighting.after[0] == b'X' => {}
            Kind::Wreck(wreck) => {
                self.first_wrecks[usize::from(wreck.is_beside)].get_or_insert(wreck.tick);
            }
            Kind::Stray => drop(self.new_habits.noise.insert(cell)),
            _ => self.new_habits.repeats = true,
        }
    }

    fn finish_tick(&mut self) {
        let tick = Some(self.cursor.tick());
        self.ticks_agreed += u64::from(tick > self.agreed);
        (self.agreed, self.last_read) = (self.agreed.max(tick), tick);
        self.is_complete = self.cursor.now.carts().len() < 2;
        self.habits = std::mem::take(&mut self.new_habits);

        // What is read is dropped only when it is most of the list, so that little has to be moved.
        if 2 * self.tick.start > self.log.len() {
            let old = self.tick.start;
            self.log.drain(..old);
            self.overlooked.retain(|(place, _)| *place >= old);
            self.overlooked.iter_mut().for_each(|(place, _)| *place -= old);
            (self.tick, self.cleared) = (0..self.tick.len(), self.cleared.saturating_sub(old));
        }
        (self.previous_start, self.tick) = (self.tick.start, self.tick.end..self.tick.end);

        if !self.cursor.next_tick() {
            self.is_complete = true;
            self.result = Some(self.agreement());
        } else if self.is_complete {
            self.cleared = 0;
        } else if self.cursor.is_done() {
            // The last two carts crash, so this tick has no cell to wait for.
            self.finish_tick();
        }
    }

    /// Decides what an unexpected cell, or the end of the log, means. Either this gives the result,
    /// or it clears at least one cell to be read.
    fn resolve(&mut self, end: Option<End>) {
        let window = self.tick.start..self.window_end().min(self.log.len());
        let end = end.filter(|_| window.end == self.log.len());
        let (map, cursor) = (self.map.clone(), self.cursor.clone());
        let mut evidence = self.evidence(&map, &cursor, window.clone());
        let has_all_carts = evidence.has_all_carts() && !self.is_complete;

        let mut resume = None;
        if !has_all_carts {
            let search = Search {
                cursor: &cursor,
                carts: map.cart_count(),
                log: &self.log[window.clone()],
                unexpected: self.tick.len(),
                noise: &self.habits.noise,
                breaks: self.breaks,
                first_tick: self.first_tick,
                is_tick_found: evidence.has_most_carts(),
            };
            resume = search.run(&mut self.timeline);
        }
        let restart = resume.as_ref().filter(|resume| resume.cursor.tick() < cursor.tick());
        if let Some(restart) = restart {
            evidence = self.evidence(&map, &cursor, window.start..window.start + restart.start);
        }
        let (is_restart, heals) = (restart.is_some(), resume.as_ref().is_some_and(|to| to.heals));
        // The map itself is the tick before tick 1, so a log need not have that one.
        let is_after_gap = cursor.tick() > 1 && self.last_read != Some(cursor.tick() - 1);
        let stop = if is_after_gap { Stop::AfterGap } else { evidence.stop(end.is_some()) };
        let doubt = |stop: Stop| Doubt {
            up_to: self.last_read,
            tick: cursor.tick(),
            stop,
            carts: if stop == Stop::Lost { Vec::new() } else { evidence.differences() },
        };
        let [unsure, healed, cut_off] = [stop, Stop::AgreesAgain, Stop::LogEnds].map(doubt);

        if !is_after_gap && let Some(found) = self.confirmed(&evidence) {
            // If both runs fit, we cannot know which ticks the log is showing from here on.
            let is_unclear = heals && !is_restart;
            return self.stop_with(if is_unclear { Err(healed) } else { Ok(found) });
        }
        let is_by_crash = !evidence.strays_by_crashes().is_empty();
        let cleared = window.start + evidence.logged.first_tick_length;
        if self.is_complete {
            // One or two cells beside the last crash may be an answer, but they may be its carts.
            if is_by_crash && !is_restart {
                return self.stop_with(Err(Doubt { carts: strays_only(unsure.carts), ..cut_off }));
            }
            self.result = Some(self.last_word(end));
        } else if has_all_carts && is_by_crash {
            self.stop_with(Err(unsure));
        } else if has_all_carts && cleared > self.tick.end && self.tick.end >= self.cleared {
            self.cleared = cleared;
        } else if let Some(resume) = resume {
            // Reading may drop the start of the list, so the place is counted from its end.
            let from_end = self.log.len() - (window.start + resume.start);
            if !self.read_until(from_end, false) {
                self.doubt.get_or_insert(if is_restart { cut_off } else { healed });
            }
            self.jump(resume, self.log.len() - from_end);
        } else if end.is_some_and(|end| !is_by_crash && self.read_until(0, end.is_mid_line)) {
            self.result = Some(self.last_word(end));
        } else {
            self.stop_with(Err(unsure));
        }
    }

    fn evidence<'a>(&self, map: &'a Map, cursor: &'a Cursor, window: Range<usize>) -> Evidence<'a> {
        let log = &self.log[window.clone()];
        let habits = Habits {
            repeats: self.habits.repeats || (self.last_read.is_none() && self.new_habits.repeats),
            noise: self.habits.noise.clone(),
        };
        let overlooked = self.overlooked.iter().filter(|(place, _)| window.contains(place));
        let last = self.log[self.previous_start..window.start].last().map(|last| last.cell);
        let is_shown_again = !habits.repeats && log.iter().any(|other| Some(other.cell) == last);
        Evidence {
            map,
            cursor,
            logged: Tracks::follow(map, cursor, &habits, log),
            overlooked: overlooked.map(|&(_, pair)| pair).collect(),
            may_have_lagged: if is_shown_again { None } else { last },
        }
    }

    fn confirmed(&self, evidence: &Evidence<'_>) -> Option<Difference> {
        let tick_before = self.log[self.previous_start..self.tick.start].iter().rev();
        let texts: BTreeMap<Position, &[u8]> =
            tick_before.map(|sighting| (sighting.cell, &sighting.after[..])).collect();
        let found = evidence
            .confirmed(|cart| self.headings.other_than(cart.heading, texts.get(&cart.position)?))?;
        Some(Difference { cells_agreed: self.cells_agreed, ..found })
    }

    /// Reads all but the last `left` cells. Says whether a right solver could have stopped there:
    /// the carts that its tick lacks are the last in a usual order, and no other cell is theirs.
    fn read_until(&mut self, left: usize, is_mid_line: bool) -> bool {
        while self.tick.end + left < self.log.len() && !self.is_complete {
            self.take();
        }
        let Self { cursor, new_habits: Habits { repeats, noise }, .. } = &*self;
        let was = |cart: &Cart| cursor.past.front().and_then(|before| before.cart(cart.id));
        let due: Vec<&Cart> = cursor.due().collect();
        let strays: Vec<&Position> = noise.difference(&self.habits.noise).collect();
        let is_due_near = |cell: &&Position| {
            due.iter().any(|cart| was(cart).unwrap_or(**cart).position.distance(**cell) <= REACH)
        };
        if strays.len() > ANSWERS.min(due.len().saturating_sub(1)) || strays.iter().any(is_due_near)
        {
            return self.is_complete;
        }
        let ids: BTreeSet<u32> = due.iter().map(|cart| cart.id).collect();
        let are_last_by = |key: &dyn Fn(&Cart) -> Option<Position>| {
            let mut carts = cursor.now.carts().to_vec();
            carts.retain(|cart| !cursor.may_leave_out(cart));
            carts.sort_by_key(key);
            carts.iter().rev().take(ids.len()).all(|cart| ids.contains(&cart.id))
        };
        let is_in_mid_tick = are_last_by(&|cart| Some(was(cart)?.position));
        let is_cut =
            is_mid_line || are_last_by(&|_| None) || are_last_by(&|cart| Some(cart.position));
        let may_have_crashed =
            matches!(due[..], [a, b] if a.position.distance(b.position) <= REACH);
        let stands_still = *repeats && !self.habits.repeats;
        !cursor.is_begun() || (!may_have_crashed && (is_in_mid_tick || (is_cut && !stands_still)))
    }

    /// Goes on with another tick, which starts at this place in the log.
    fn jump(&mut self, Resume { mut cursor, length, .. }: Resume, start: usize) {
        if self.is_complete {
            return;
        }
        if cursor.tick() >= self.cursor.tick() {
            cursor.inherit_wrecks(&self.cursor);
        } else {
            // A second start is as good as a first one.
            self.last_read = None;
        }
        if self.last_read.is_none_or(|tick| tick + 1 != cursor.tick()) {
            self.previous_start = start;
        }
        (self.cursor, self.tick, self.cleared) = (cursor, start..start, start + length);
        self.new_habits = Habits::default();
    }

    fn stop_with(&mut self, finding: Result<Difference, Doubt>) {
        self.result = Some(match finding {
            Ok(difference) => Comparison::Differs(difference.into()),
            Err(doubt) => Comparison::Unsure(self.doubt.take().unwrap_or(doubt)),
        });
    }

    /// The result for a log with nothing unexpected left in it. If it ends in the tick of a crash
    /// with its first wreck, only the solver's answer can show that the wreck would not run on.
    fn last_word(&mut self, end: Option<End>) -> Comparison {
        let rest: Vec<Position> = self.log[self.tick.end..].iter().map(|last| last.cell).collect();
        for cell in rest {
            if let Kind::Wreck(wreck) = self.cursor.kind(cell) {
                self.first_wrecks[usize::from(wreck.is_beside)].get_or_insert(wreck.tick);
            }
        }
        if let Some(end) = end
            && !self.cursor.is_begun()
            && let Some(last) = self.cursor.past.front()
            && let Some(crash) = last.crashes().first()
        {
            let [is_on, is_beside] = self.first_wrecks.map(|tick| tick == Some(last.tick()));
            let is_answered = end.last_pair.contains(&Some(crash.position));
            if !self.habits.repeats && (is_beside || (is_on && !is_answered && !self.is_complete)) {
                let logged = Some(crash.position);
                let carts = vec![CartDifference { cart: None, right: None, logged }];
                let (up_to, tick) = (crash.tick.checked_sub(1), crash.tick);
                let up_to = up_to.filter(|&tick| tick >= self.first_tick);
                self.doubt.get_or_insert(Doubt { up_to, tick, stop: Stop::WreckListed, carts });
            }
        }
        self.agreement()
    }

    fn agreement(&self) -> Comparison {
        match (&self.doubt, self.agreed) {
            (Some(doubt), _) => Comparison::Unsure(doubt.clone()),
            // Many solvers print the map that they have read, and no tick at all.
            (None, Some(up_to)) if up_to > 0 || self.is_complete => Comparison::Agrees {
                up_to,
                is_complete: self.is_complete,
                from: self.first_tick,
                left_out: (up_to + 1).saturating_sub(self.first_tick + self.ticks_agreed),
            },
            _ => Comparison::Unreadable,
        }
    }
}

fn strays_only(mut carts: Vec<CartDifference>) -> Vec<CartDifference> {
    carts.retain(|cart| cart.cart.is_none());
    carts
}
