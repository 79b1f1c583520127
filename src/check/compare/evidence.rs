//! Decides whether the ticks after a mismatch confirm a fault.
//!
//! A real fault lasts, and a misreading heals. So a cart counts as wrong only if, in the following
//! ticks, the log plays it on from its wrong cell and never has it in its true one. Most carts must
//! be either right or confirmed as wrong: otherwise we have lost our place in the log.
//!
//! Say that two carts crash at 4,0 and the log still has one at 4,0. That may be a wreck. If the next
//! ticks have 5,0 and 6,0, which is where that cart was going, the solver has missed the crash.

use std::collections::BTreeSet;
use std::iter;

use super::comparison::Stop;
use super::cursor::{Cursor, Kind, play};
use super::difference::{CartDifference, Difference, Slip};
use super::sighting::{Sighting, Signs};
use super::tracks::{TICKS, Track, Tracks, near, step, way_between};
use crate::board::Board;
use crate::geometry::{Cart, Heading, Position, Turn};
use crate::map::Map;
use crate::rules::Crash;
use crate::snapshot::Snapshot;

/// One tick can match by chance on a small map, and a faulty solver may not live for three.
const CONFIRMING_TICKS: usize = 2;
/// Numbers that are no cart can look like one for a while, as a count of ticks does.
const TICKS_TO_CONFIRM_EXTRA: usize = TICKS - 2;
/// A crash takes two carts. If more vanish with no cart near them, the log prints only some.
const MOST_LONE_LOSSES: usize = 2;

/// A layout may take one pair of noise for so many carts, as from a line in each tick of a puzzle
/// input, and a solver's two answers. With more, some noise will fit a cart by chance.
const CARTS_PER_NOISE: usize = 8;
pub const ANSWERS: usize = 2;

/// How many pairs of numbers may be no carts among so many that are.
pub fn bearable_noise(cells: usize) -> usize {
    ANSWERS + cells / CARTS_PER_NOISE
}

#[derive(Debug)]
pub struct Evidence<'a> {
    pub map: &'a Map,
    pub cursor: &'a Cursor,
    /// The log from the start of the cursor's tick, and what its carts do.
    pub log: &'a [Sighting],
    pub logged: Tracks,
    /// How the log shows the start of a tick.
    pub start_signs: Signs,
    /// Whether the log has had a tick, and nothing but carts and wrecks so far.
    pub is_tidy: bool,
    /// The pairs of numbers in that part of the log which the layout did not take for cells,
    /// each with its place.
    pub overlooked: BTreeSet<(Position, usize)>,
    /// The cell of a cart that the log has printed last in the tick before, and not again since.
    /// It may have been the first of its tick instead, and a tick behind for long.
    pub may_have_lagged: Option<Position>,
}

/// A cart that the log does not have in its true cell.
#[derive(Debug)]
struct Suspect<'a> {
    right: Cart,
    track: &'a Track,
    logged: Option<Position>,
    slip: Slip,
}

/// What the following ticks say about a suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Confirmed,
    Unconfirmed,
    /// They fit the slip, and also the true run with one line too many or too few.
    BothFit,
}

impl Evidence<'_> {
    fn pairs(&self) -> impl Iterator<Item = (&Cart, &Track)> {
        iter::zip(self.cursor.now.carts(), &self.logged.tracks)
    }

    fn is_wrong(&self, right: &Cart, track: &Track) -> bool {
        track.cells[0].map_or_else(|| !self.cursor.may_leave_out(right), |at| at != right.position)
    }

    /// Whether every running cart is in its true cell.
    pub fn has_all_carts(&self) -> bool {
        !self.pairs().any(|(right, track)| self.is_wrong(right, track))
    }

    /// Whether more than half of the running carts are in their true cells.
    pub fn has_most_carts(&self) -> bool {
        let right = self.pairs().filter(|(right, track)| !self.is_wrong(right, track)).count();
        2 * right > self.logged.tracks.len()
    }

    /// The crashes of this tick and the last few, the earliest first, each with how long ago it was.
    fn recent_crashes(&self) -> impl Iterator<Item = (usize, Crash)> {
        (0..self.cursor.past.len()).rev().flat_map(|ago| {
            self.back(ago).into_iter().flat_map(Snapshot::crashes).map(move |&crash| (ago, crash))
        })
    }

    fn back(&self, ticks: usize) -> Option<&Snapshot> {
        iter::once(&self.cursor.now).chain(&self.cursor.past).nth(ticks)
    }

    /// The cells of this tick that hold no cart, but that a cart from a recent crash could reach.
    pub fn strays_by_crashes(&self) -> Vec<Position> {
        let crashes = self.recent_crashes().map(|(_, crash)| (crash.position, 0)).collect();
        let strays = self.logged.strays.iter().filter(|(tick, _)| *tick == 0);
        strays.map(|&(_, cell)| cell).filter(|&cell| near(&crashes, cell).count() > 0).collect()
    }

    /// Every cart that differs in this tick, confirmed or not.
    pub fn differences(&self) -> Vec<CartDifference> {
        let stray = |cell| CartDifference { cart: None, right: None, logged: Some(cell) };
        let strays = self.strays_by_crashes().into_iter().chain(self.extra_cart()).map(stray);
        self.suspects().iter().map(Suspect::difference).chain(strays).collect()
    }

    /// Why the difference could not be confirmed.
    pub fn stop(&self, has_log_ended: bool) -> Stop {
        let (later_ticks, strays) = (self.logged.starts.len(), &self.logged.strays);
        let is_absent = |suspect: &Suspect<'_>| suspect.logged.is_none();
        let (suspects, is_short) = (self.suspects(), later_ticks <= CONFIRMING_TICKS);
        let is_absence = !suspects.is_empty() && suspects.iter().all(is_absent);
        if is_absence && !is_short && strays.len() < later_ticks {
            Stop::FewCarts
        } else if !self.has_most_carts() && strays.len() >= suspects.len().max(1) {
            Stop::Lost
        } else if is_short && has_log_ended {
            Stop::LogEnds
        } else {
            Stop::Unconfirmed
        }
    }

    /// The carts that the log has wrong in this tick, in the order in which they move.
    fn suspects(&self) -> Vec<Suspect<'_>> {
        let stopped: BTreeSet<(Position, usize)> = (self.pairs())
            .filter(|(_, track)| track.has_stopped())
            .map(|(right, _)| (right.position, right.id as usize))
            .collect();
        let crashes: BTreeSet<Position> =
            self.cursor.now.crashes().iter().map(|crash| crash.position).collect();
        let mut suspects = Vec::new();
        for (&right, track) in self.pairs().filter(|(right, track)| self.is_wrong(right, track)) {
            let from = track.start.position;
            // A log of moves has no line for a cart that misses its turn.
            let is_late = track.cells[1] == Some(right.position);
            let logged = track.cells[0].or(is_late.then_some(from));
            let partner = near(&stopped, right.position).find(|&id| id != right.id as usize);
            let way = logged.and_then(|cell| way_between(from, cell));
            let slip = match (logged, way.zip(self.map.piece(from)), partner) {
                _ if self.cursor.past.is_empty() => Slip::Missing,
                (_, Some((taken, piece)), _) => {
                    let arriving = self.back(2).and_then(|earlier| earlier.cart(right.id));
                    Slip::Steering { piece, arriving, taken }
                }
                _ if track.has_stopped() && crashes.contains(&right.position) => Slip::JoinedCrash,
                (_, _, Some(other)) if track.has_stopped() => Slip::CrashMadeUp(other as u32),
                (None, ..) => Slip::Missing,
                (Some(cell), ..) if cell == from => Slip::TurnSkipped,
                (Some(_), ..) => Slip::Leap,
            };
            suspects.push(Suspect { right, track, logged, slip });
        }
        suspects.sort_by_key(|suspect| suspect.track.start.position);
        suspects
    }

    /// The first fault, if the following ticks confirm it. `logged_heading` gives the heading that
    /// the log had for a cart in the tick before, if it has headings and that one was wrong.
    pub fn confirmed(
        &self,
        logged_heading: impl Fn(Cart) -> Option<Heading>,
    ) -> Option<Difference> {
        let suspects = self.suspects();
        let verdicts = iter::zip(&suspects, self.verdicts(&suspects));
        let lasting: Vec<&Suspect<'_>> = verdicts
            .filter(|(_, verdict)| *verdict == Verdict::Confirmed)
            .map(|(suspect, _)| suspect)
            .collect();
        let unexplained = suspects.len() - lasting.len();
        if (unexplained > 0 && 2 * unexplained >= self.logged.tracks.len())
            || self.has_overlooked_cart()
        {
            return None;
        }
        let (survivors, extra) = (self.survivors(), self.extra_cart());
        let ticks = 1 + CONFIRMING_TICKS;
        let strays = self.logged.strays.iter().filter(|(tick, _)| *tick < ticks).count();
        let runaways = survivors.len().max(extra.is_some().into());
        // Without other carts to end a tick, all cells of a runaway seem to be in the first.
        let explained = if self.logged.starts.len() < ticks { self.log.len() } else { ticks + 1 };
        if strays > runaways * explained + bearable_noise(ticks * self.logged.tracks.len()) {
            return None;
        }
        if let Some(&(ago, crash, _)) = survivors.first() {
            // A cart that is absent for a moment may be the one that passes there.
            if suspects
                .iter()
                .any(|suspect| suspect.logged.is_none() && suspect.slip == Slip::Missing)
            {
                return None;
            }
            let survivors = survivors.iter().filter(|survivor| survivor.0 == ago);
            let mut carts: Vec<CartDifference> = survivors.map(|survivor| survivor.2).collect();
            if ago == 0 {
                carts.extend(suspects.iter().map(Suspect::difference));
            }
            let slip = Slip::CrashMissed(crash);
            return self.difference(ago, Some(crash.mover), slip, crash.position, carts);
        }
        let Some(first) = lasting.first() else {
            let cell = extra.filter(|_| suspects.is_empty())?;
            // Before the first cart of this tick, it may as well be the last of the tick before.
            let place = self.log.iter().position(|next| next.cell == cell)?;
            let first = self.logged.tracks.iter().map(|track| track.places[0]).min()?;
            let is_start = |place: usize| self.log[place].signs.fit(self.start_signs);
            let is_earlier = place < first;
            if is_earlier && (is_start(place) || !is_start(first)) {
                return None;
            }
            let extra = CartDifference { cart: None, right: None, logged: Some(cell) };
            return self.difference(is_earlier.into(), None, Slip::Extra, cell, vec![extra]);
        };

        // A wrong turn shows a tick earlier in the heading than in the cell.
        let shows_in_heading = |suspect: &&&Suspect<'_>| {
            matches!(suspect.slip, Slip::Steering { taken, .. }
                if logged_heading(suspect.track.start) == Some(taken))
        };
        let turned: Vec<&&Suspect<'_>> = lasting.iter().filter(shows_in_heading).collect();
        if let Some(Suspect { right, track, slip, .. }) = turned.first() {
            let in_place = |suspect: &&&Suspect<'_>| {
                let cell = Some(suspect.track.start.position);
                CartDifference { cart: Some(suspect.right.id), right: cell, logged: cell }
            };
            let carts = turned.iter().map(in_place).collect();
            return self.difference(1, Some(right.id), *slip, track.start.position, carts);
        }
        let scene = match first.slip {
            Slip::Steering { .. } | Slip::TurnSkipped | Slip::Leap => first.track.start.position,
            _ => first.right.position,
        };
        let carts = suspects.iter().map(Suspect::difference).collect();
        self.difference(0, Some(first.right.id), first.slip, scene, carts)
    }

    /// The true run from the cursor's tick on.
    fn truth(&self) -> Vec<Snapshot> {
        iter::successors(Some(self.cursor.now.clone()), play).take(TICKS).collect()
    }

    /// Whether a cart that seems absent is in the log after all, where the layout does not look.
    fn has_overlooked_cart(&self) -> bool {
        let truth = self.truth();
        let starts = [&[0], &self.logged.starts[..], &[self.logged.end]].concat();
        let is_overlooked = |track: &Track, tick: usize| {
            let Some(right) = truth.get(tick).and_then(|now| now.cart(track.start.id)) else {
                return false;
            };
            let in_tick = (right.position, starts[tick])..=(right.position, starts[tick + 1]);
            track.cells[tick].is_none() && self.overlooked.range(in_tick).next().is_some()
        };
        // One such pair is often chance on a small map.
        let count = |track| {
            (0..=self.logged.starts.len()).filter(|&tick| is_overlooked(track, tick)).count()
        };
        self.logged.tracks.iter().map(count).sum::<usize>() > 1
    }

    /// Whether the signs of a tick's start tell it from other cells.
    fn shows_starts(&self) -> bool {
        let ticks = self.logged.starts.len().min(CONFIRMING_TICKS) + 1;
        let fits = |track: &Track, tick: usize| {
            track.cells[tick].is_some() && self.log[track.places[tick]].signs.fit(self.start_signs)
        };
        let count = |track| (0..ticks).filter(|&tick| fits(track, tick)).count();
        (1..=ticks).contains(&self.logged.tracks.iter().map(count).sum())
    }

    /// Whether the log shows in which tick a cart's cells belong. One that is a tick behind and always
    /// printed first may just as well be on time and printed last, and the other way round.
    fn timing(
        &self,
        track: &Track,
        slip: Slip,
        is_right: impl Fn(&Track, usize) -> bool,
    ) -> Verdict {
        let starts = &self.logged.starts[..CONFIRMING_TICKS.min(self.logged.starts.len())];
        let is_marked = starts.iter().all(|&start| self.log[start].signs.fit(self.start_signs));
        let is_among_others = |tick: usize| {
            let mut others = self.logged.tracks.iter().filter(|other| is_right(other, tick));
            others.any(|other| match slip {
                Slip::Leap => other.places[tick] > track.places[tick],
                _ => other.places[tick] < track.places[tick],
            })
        };
        match (self.shows_starts(), is_marked, (1..=CONFIRMING_TICKS).any(is_among_others)) {
            (true, true, _) | (false, _, true) => Verdict::Confirmed,
            (true, false, false) => Verdict::Unconfirmed,
            _ => Verdict::BothFit,
        }
    }

    /// Whether a cart may be a tick off from here on, and the log could never show it.
    pub fn may_hide_slip(&self) -> bool {
        let first = self.logged.tracks.iter().map(|track| track.places[0]).min();
        let starts_tick = |track: &Track| {
            Some(track.places[0]) > first && self.log[track.places[0]].signs.fit(self.start_signs)
        };
        // Where repeats are usual, a cart that stands still shows only by coming a line too late.
        (self.logged.repeats && self.shows_starts() && self.logged.tracks.iter().any(starts_tick))
            || self.verdicts(&self.suspects()).contains(&Verdict::BothFit)
    }

    fn verdicts(&self, suspects: &[Suspect<'_>]) -> Vec<Verdict> {
        let (later_ticks, strays) = (self.logged.starts.len(), &self.logged.strays);
        if suspects.is_empty() {
            return Vec::new();
        }
        let truth = self.truth();
        let true_cell = |id: u32, tick: usize| Some(truth.get(tick)?.cart(id)?.position);
        let is_right = |track: &Track, tick: usize| {
            track.cells[tick].is_some() && track.cells[tick] == true_cell(track.start.id, tick)
        };
        // Without a cart that stays right, a tick that is printed twice or left out looks as if all
        // carts stood still or moved twice.
        let has_clock = (self.logged.tracks.iter())
            .any(|track| (0..=CONFIRMING_TICKS).all(|tick| is_right(track, tick)));
        // Where lines are missing, a cell may seem to belong to another tick than its own.
        let has_holes = self.logged.tracks.iter().any(|track| {
            let is_absent = |tick: usize| {
                track.cells[tick].is_none() && true_cell(track.start.id, tick).is_some()
            };
            (1..CONFIRMING_TICKS).any(is_absent)
                || (later_ticks > CONFIRMING_TICKS && is_absent(CONFIRMING_TICKS))
        });
        let lone = suspects.iter().filter(|suspect| suspect.slip == Slip::Missing).count();
        let are_losses_few = lone <= MOST_LONE_LOSSES && 2 * lone < self.logged.tracks.len();

        let tick_of = |place: usize| self.logged.starts.partition_point(|&start| start <= place);
        let cells: BTreeSet<(usize, Position)> = (self.log[..self.logged.end].iter().enumerate())
            .filter(|(_, next)| !matches!(self.cursor.kind(next.cell), Kind::Wreck(_)))
            .map(|(place, next)| (tick_of(place), next.cell))
            .collect();

        let verdict = |&Suspect { right, track, slip, .. }: &Suspect<'_>| {
            let runs_on = (1..=CONFIRMING_TICKS).all(|tick| track.is_steady[tick]);
            let comes_back = (0..TICKS).any(|tick| {
                // Its true cell may have gone to the next cart in a row, or come after some noise.
                let is_there =
                    true_cell(right.id, tick).is_some_and(|at| cells.contains(&(tick, at)));
                is_right(track, tick) || (is_there && (tick == 0 || track.cells[tick].is_none()))
            });
            // Noise that is the same in every tick looks like a cart that stands still.
            let is_gone = track.has_stopped() && (self.is_tidy || track.cells[1].is_none());
            let should_run = true_cell(right.id, CONFIRMING_TICKS).is_some();
            let stays_away = is_gone && should_run && later_ticks > CONFIRMING_TICKS && has_clock;
            let is_confirmed = match slip {
                _ if comes_back => false,
                Slip::Steering { .. } => runs_on || stays_away,
                Slip::TurnSkipped | Slip::Leap if runs_on && has_clock => {
                    return match slip {
                        Slip::Leap if !track.is_steady[0] => Verdict::Unconfirmed,
                        _ if has_holes => Verdict::BothFit,
                        // At the very start, the cart's cell may be the end of a tick 0 that we have skipped.
                        Slip::TurnSkipped if self.cursor.tick() == 1 && !self.is_tidy => {
                            Verdict::BothFit
                        }
                        Slip::TurnSkipped if self.may_have_lagged == Some(track.start.position) => {
                            Verdict::BothFit
                        }
                        _ => self.timing(track, slip, is_right),
                    };
                }
                // With a stray cell in each tick, the cart may be somewhere that we did not look.
                Slip::Missing => stays_away && are_losses_few && strays.len() < later_ticks,
                _ => stays_away,
            };
            if is_confirmed { Verdict::Confirmed } else { Verdict::Unconfirmed }
        };
        suspects.iter().map(verdict).collect()
    }

    /// Whether the cells that went to no cart show this one's next moves, in order. Where other carts
    /// run, one of them must come between two moves, or both may be from one tick.
    fn runs_on(&self, cart: Cart, skipped: usize, ticks: usize) -> bool {
        let path = iter::successors(step(self.map, cart), |&cart| step(self.map, cart));
        let cells: Vec<Position> = path.skip(skipped).take(ticks).map(|at| at.position).collect();
        let (mut unclaimed, mut earliest) = (self.logged.unclaimed.iter(), 0);
        let comes_next = |cell: &Position| {
            let found = unclaimed.find(|(place, other)| other == cell && *place >= earliest);
            let Some((place, _)) = found else { return false };
            earliest = place + 1 + usize::from(!self.logged.tracks.is_empty());
            true
        };
        cells.len() == ticks
            && cells.iter().all(comes_next)
            && cells.iter().any(|&cell| !matches!(self.cursor.kind(cell), Kind::Wreck(_)))
    }

    /// The carts that run on from a recent crash, each with its cell in the tick of the crash.
    fn survivors(&self) -> Vec<(usize, Crash, CartDifference)> {
        let mut survivors = Vec::new();
        for (ago, crash) in self.recent_crashes() {
            let carts = crash.carts.iter().filter_map(|&id| self.back(ago + 1)?.cart(id));
            for cart in carts.filter(|&cart| self.runs_on(cart, ago.max(1), CONFIRMING_TICKS)) {
                let logged = cart.position.neighbour(cart.heading);
                let difference = CartDifference { cart: Some(cart.id), right: None, logged };
                survivors.push((ago, crash, difference));
            }
        }
        survivors
    }

    /// The first stray cell of this tick, if a cart runs on from there along the rails.
    pub fn extra_cart(&self) -> Option<Position> {
        let &(tick, position) = self.logged.strays.first()?;
        self.map.piece(position)?;
        let states = Heading::ALL.into_iter().flat_map(|way| Turn::ALL.map(|turn| (way, turn)));
        let mut carts =
            states.map(|(heading, next_turn)| Cart { id: u32::MAX, position, heading, next_turn });
        let is_cart = carts.any(|cart| self.runs_on(cart, 0, TICKS_TO_CONFIRM_EXTRA));
        (is_cart && self.is_tidy && tick == 0 && self.strays_by_crashes().is_empty())
            .then_some(position)
    }

    /// Draws the logged tick as the true one with these carts changed.
    fn difference(
        &self,
        ago: usize,
        cart: Option<u32>,
        slip: Slip,
        scene: Position,
        carts: Vec<CartDifference>,
    ) -> Option<Difference> {
        let (right, before) = (Board::from(self.back(ago)?.clone()), self.back(ago + 1));
        let changed: BTreeSet<Option<u32>> = carts.iter().map(|other| other.cart).collect();
        let as_logged = |other: &CartDifference| {
            let (id, position) = (other.cart.unwrap_or(u32::MAX), other.logged?);
            let was = before.and_then(|before| before.cart(id));
            let heading = match slip {
                Slip::Steering { taken, .. } if other.cart == cart => Some(taken),
                _ => was.map(|was| way_between(was.position, position).unwrap_or(was.heading)),
            };
            let heading = heading.unwrap_or(Heading::North);
            Some(Cart { id, position, heading, next_turn: Turn::Left })
        };
        let same = right.carts().iter().filter(|other| !changed.contains(&Some(other.id)));
        let mut drawn: Vec<Cart> =
            same.copied().chain(carts.iter().filter_map(as_logged)).collect();
        drawn.retain(|cart| cart.position.x < right.track.width());
        let mut crashes = right.crashes().to_vec();
        crashes.retain(|crash| !crash.carts.iter().any(|&id| changed.contains(&Some(id))));
        let logged = Board::new(&right.track, right.tick(), drawn, &crashes);
        let before = before.cloned().map(Board::from);
        Some(Difference { cart, slip, scene, before, right, logged, carts, cells_agreed: 0 })
    }
}

impl Suspect<'_> {
    fn difference(&self) -> CartDifference {
        let Self { right, logged, .. } = *self;
        CartDifference { cart: Some(right.id), right: Some(right.position), logged }
    }
}
