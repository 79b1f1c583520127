//! Follows the cells of a log through the true run.
//!
//! While each cell is the one expected, the cursor moves on. At a cell that is not, we wait until a
//! few more ticks of the log are in, and then take the first of these that holds:
//!
//! 1. The following ticks confirm a fault: the log differs.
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
use super::difference::{CartDifference, Difference, Slip};
use super::evidence::{ANSWERS, Evidence, bearable_noise};
use super::headings::Headings;
use super::resume::{Resume, Search};
use super::sighting::{Sighting, Signs};
use super::tracks::{REACH, TICKS, Tracks};
use crate::geometry::{Cart, Piece, Position};
use crate::map::Map;
use crate::timeline::Timeline;

/// A log that prints all carts after each move has each cell once for every cart. This allows for
/// that on a puzzle input, and bounds the memory for a log that never gets on.
const MOST_CELLS_PER_CART: usize = 32;
/// The pairs of numbers that are kept for each cell, in case one is a cart that we did not read.
const OVERLOOKED_PER_CELL: usize = 16;

/// In fewer ticks, the first carts may share a sign by chance.
const TICKS_TO_LEARN_SIGNS: u64 = 4;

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

/// What a tick of the log has beside its carts.
#[derive(Clone, Debug, Default)]
struct Habits {
    repeats: usize,
    /// Its pairs of numbers that are no carts.
    noise: BTreeSet<Position>,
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
    /// How many repeats both of the last two ticks had.
    usual_repeats: usize,
    /// How many pairs of noise there have been, without those that the tick before had too, and with.
    noise: usize,
    all_noise: usize,
    start_signs: Signs,
    headings: Headings,
    /// The tick of the first crash with a wreck listed on it, and of the first with one beside it.
    first_wrecks: [Option<u64>; 2],
    /// The last tick that left out a cart which was about to be hit.
    lacked_cart: Option<u64>,
    first_tick: u64,
    /// The furthest tick that was read in full, and the last one.
    agreed: Option<u64>,
    last_read: Option<u64>,
    ticks_agreed: u64,
    cells_agreed: usize,
    is_complete: bool,
    /// A doubt from before a second start. It bars a pass, but the second run may confirm it.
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
            usual_repeats: 0,
            noise: 0,
            all_noise: 0,
            start_signs: Signs::ALL,
            headings: Headings::default(),
            first_wrecks: [None; 2],
            lacked_cart: None,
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

    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn cells_agreed(&self) -> usize {
        self.cells_agreed
    }

    /// Whether the layout takes little else for cells.
    pub fn is_clean(&self) -> bool {
        self.all_noise <= bearable_noise(self.cells_agreed)
    }

    /// Whether it needs more of the log to decide about a cell that it has.
    pub fn is_waiting(&self) -> bool {
        self.result.is_none() && self.tick.end < self.log.len()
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
                self.lacked_cart = Some(self.cursor.tick());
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
            Kind::Repeat => self.new_habits.repeats < self.usual_repeats,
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
                self.start_signs = self.start_signs.shared_with(sighting.signs);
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
            Kind::Stray => {
                self.noise += usize::from(!self.habits.noise.contains(&cell));
                self.all_noise += 1;
                self.new_habits.noise.insert(cell);
            }
            _ => self.new_habits.repeats += 1,
        }
    }

    fn finish_tick(&mut self) {
        let tick = Some(self.cursor.tick());
        self.ticks_agreed += u64::from(tick > self.agreed);
        (self.agreed, self.last_read) = (self.agreed.max(tick), tick);
        self.is_complete = self.cursor.now.carts().len() < 2;
        self.usual_repeats = self.habits.repeats.min(self.new_habits.repeats);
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
        let log = self.log[window.clone()].to_vec();
        let mut evidence = self.evidence(&log, &map, &cursor);
        let has_all_carts = evidence.has_all_carts() && !self.is_complete;

        let mut resume = None;
        if !has_all_carts {
            let search = Search {
                cursor: &cursor,
                carts: map.cart_count(),
                log: &log,
                unexpected: self.tick.len(),
                noise: &self.habits.noise,
                first_tick: self.first_tick,
                is_tick_found: evidence.has_most_carts(),
            };
            resume = search.run(&mut self.timeline);
        }
        let restart = resume.as_ref().filter(|resume| resume.cursor.tick() < cursor.tick());
        if let Some(restart) = restart {
            evidence = self.evidence(&log[..restart.start], &map, &cursor);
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
            return self.stop_with(if self.may_accuse(&found) { Ok(found) } else { Err(unsure) });
        }
        let is_by_crash = !evidence.strays_by_crashes().is_empty();
        let may_be_cart = is_by_crash || evidence.extra_cart().is_some();
        let cleared = window.start + evidence.logged.starts.first().unwrap_or(&log.len());
        if self.is_complete {
            // One or two cells beside the last crash may be an answer, but they may be its carts.
            if is_by_crash && !is_restart {
                return self.stop_with(Err(Doubt { carts: strays_only(unsure.carts), ..cut_off }));
            }
            self.result = Some(self.last_word(end));
        } else if (has_all_carts && may_be_cart) || evidence.may_hide_slip() {
            self.stop_with(Err(unsure));
        } else if has_all_carts && cleared > self.tick.end && self.tick.end >= self.cleared {
            self.cleared = cleared;
        } else if let Some(resume) = resume {
            let doubt = if is_restart {
                cut_off
            } else if heals {
                healed
            } else {
                unsure
            };
            self.resume(resume, doubt);
        } else if end.is_some_and(|end| !is_by_crash && self.read_until(0, end.is_mid_line)) {
            self.result = Some(self.last_word(end));
        } else {
            self.stop_with(Err(unsure));
        }
    }

    fn evidence<'a>(&self, log: &'a [Sighting], map: &'a Map, cursor: &'a Cursor) -> Evidence<'a> {
        let window = self.tick.start..self.tick.start + log.len();

        let logged = Tracks::follow(map, cursor, &self.habits.noise, self.usual_repeats > 0, log);
        let overlooked = self.overlooked.iter().filter(|(place, _)| window.contains(place));
        let last = self.log[self.previous_start..window.start].last().map(|last| last.cell);
        let is_shown_again = !logged.repeats && log.iter().any(|other| Some(other.cell) == last);
        Evidence {
            map,
            cursor,
            log,
            logged,
            start_signs: if self.ticks_agreed < TICKS_TO_LEARN_SIGNS {
                Signs::ALL
            } else {
                self.start_signs
            },
            is_tidy: self.noise == 0 && self.last_read.is_some(),
            overlooked: overlooked.map(|&(place, pair)| (pair, place - window.start)).collect(),
            may_have_lagged: if is_shown_again { None } else { last },
        }
    }

    fn confirmed(&self, evidence: &Evidence<'_>) -> Option<Difference> {
        // With much noise that changes from tick to tick, some of it will pass for a cart.
        if self.noise > bearable_noise(self.cells_agreed) {
            return None;
        }
        let tick_before = self.log[self.previous_start..self.tick.start].iter().rev();
        let texts: BTreeMap<Position, &[u8]> =
            tick_before.map(|sighting| (sighting.cell, &sighting.after[..])).collect();
        let found = evidence
            .confirmed(|cart| self.headings.other_than(cart.heading, texts.get(&cart.position)?))?;
        Some(Difference { cells_agreed: self.cells_agreed, ..found })
    }

    /// Whether a confirmed fault is also the first one.
    fn may_accuse(&self, found: &Difference) -> bool {
        // A crash is not missed if the cart that is hit has been lost a tick before.
        let is_late = self.lacked_cart.is_some_and(|tick| tick + 1 == found.tick())
            && matches!(found.slip, Slip::CrashMissed(_))
            && found.carts.len() == 1;
        !is_late && self.doubt.as_ref().is_none_or(|doubt| found.tick() <= doubt.tick)
    }

    /// Reads up to the place where the log has another tick, and goes on with that tick. `doubt` is the
    /// result if what comes before it is no right log.
    fn resume(&mut self, resume: Resume, doubt: Doubt) {
        let is_restart = resume.cursor.tick() < self.cursor.tick();
        // Reading may drop the start of the list, so the place is counted from its end.
        let from_end = self.log.len() - (self.tick.start + resume.start);
        if resume.start > 0 {
            let noise = self.noise;
            let may_stop = self.read_until(from_end, false);
            let has_caught_up = self.cursor.tick() == resume.cursor.tick() && self.noise == noise;
            let is_harmless =
                has_caught_up || (may_stop && (is_restart || !self.cursor.is_begun()));
            if !is_harmless && !is_restart {
                return self.stop_with(Err(doubt));
            } else if !is_harmless {
                self.doubt.get_or_insert(doubt);
            }
        }
        self.jump(resume, self.log.len() - from_end);
    }

    /// Reads all but the last `left` cells. Says whether a right solver could have stopped there:
    /// the carts that its tick lacks are the last in a usual order, and no other cell is theirs.
    fn read_until(&mut self, left: usize, is_mid_line: bool) -> bool {
        let (noise_before, cells_before) = (self.noise, self.cells_agreed);
        while self.tick.end + left < self.log.len() && !self.is_complete {
            self.take();
        }
        if self.noise - noise_before > bearable_noise(self.cells_agreed - cells_before) {
            return false;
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
        let stands_still = *repeats > self.usual_repeats;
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
            // The last pair of the log is no answer if it is just a cart or a wreck of that tick.
            let cells = &self.log[self.previous_start..];
            let is_listed = cells.last().is_some_and(|at| end.last_pair.contains(&Some(at.cell)))
                && cells.len() <= last.carts().len() + crash.carts.len()
                && self.overlooked.last().is_none_or(|(place, _)| *place < self.log.len());
            let mut answers = vec![crash.position];
            if let [cart] = last.carts() {
                answers.push(cart.position);
            }
            let is_answered =
                !is_listed && answers.iter().any(|&cell| end.last_pair.contains(&Some(cell)));
            if self.usual_repeats == 0 && (is_beside || (is_on && !is_answered)) {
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
