//! The ways to read a log, and how the likely ones are found.
//!
//! 1. The first tick of the log is 0 or 1, or else one whose number is followed by its cells.
//! 2. Each pair of numbers that is a cell of that tick suggests some layouts.
//! 3. A layout is tried from the first place where it finds most of that tick's carts together.
//! 4. The few that get the furthest are kept.
//!
//! In `tick 110: (3, 7) (9, 2)`, the cell 3,7 of tick 110 suggests "two numbers with a comma between
//! them", "the same after a bracket", "every second number of a line", and so on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::comparison::{Comparison, Stop};
use super::cursor::{Cursor, Kind};
use super::fields::{Field, Layout, cell};
use super::follower::{End, Follower};
use super::frames::Frames;
use super::sighting::{NUMBERS_BEFORE, Sighting, Signs, ticks_numbered};
use super::tracks::TICKS;
use crate::check::output::fingerprint;
use crate::geometry::{Heading, Position};
use crate::map::Map;

/// Each layout costs a pass over the sample. The carts of one tick suggest fewer than this.
const MOST_LAYOUTS: usize = 600;
/// Each reading costs a pass over the whole log.
const MOST_READINGS: usize = 4;
/// On a small map, a few numbers are followed by their tick's cells by chance.
const MOST_FIRST_TICKS: usize = 4;
/// The most numbers that a log is taken to print for one cart.
const NUMBERS_PER_CART: usize = 12;
/// One or two cells of a small map are in any text with numbers.
const CELLS_TO_BE_A_LOG: usize = 3;
/// A layout that finds so many ticks is no chance match.
const TICKS_TO_BE_SURE: u64 = 4;

/// One way to read the log, and how that is going.
#[derive(Clone, Debug)]
pub struct Reading {
    source: Source,
    /// How many cells come before the run, as from an example that is played first.
    start: usize,
    skipped: usize,
    follower: Follower,
}

#[derive(Clone, Debug)]
enum Source {
    Numbers(Layout, LastCell),
    Frames(Frames),
}

/// What is needed of the last cell to give the next one its signs.
#[derive(Clone, Copy, Debug, Default)]
struct LastCell {
    line: u32,
    numbers_before: [u32; NUMBERS_BEFORE],
    pairs_since: u32,
}

impl Source {
    fn layout(&self) -> Option<Layout> {
        if let Self::Numbers(layout, _) = self { Some(*layout) } else { None }
    }

    /// Calls `found` with each cell, and with each other pair of numbers as an error.
    fn read(
        &mut self,
        piece: &[u8],
        fields: &[Field],
        mut found: impl FnMut(Result<Sighting, Position>),
    ) {
        match self {
            Self::Frames(frames) => frames.read(piece, |sighting| found(Ok(sighting))),
            Self::Numbers(layout, last) => {
                for fields in fields.windows(NUMBERS_BEFORE + 2) {
                    let pair = &fields[NUMBERS_BEFORE..];
                    let cell = cell(pair, layout.is_row_first);
                    if !layout.is_cell(pair) {
                        last.pairs_since = last.pairs_since.saturating_add(1);
                        found(Err(cell));
                        continue;
                    }
                    let numbers_before = std::array::from_fn(|index| fields[index].value);
                    let has_risen = std::array::from_fn(|index| {
                        numbers_before[index].wrapping_sub(last.numbers_before[index]) == 1
                    });
                    let line_ends = pair[0].line.wrapping_sub(last.line);
                    let signs = Signs::new(line_ends, last.pairs_since, has_risen);
                    *last = LastCell { line: pair[1].line, numbers_before, pairs_since: 0 };
                    found(Ok(Sighting::new(cell, signs, numbers_before, &piece[pair[1].end..])));
                }
            }
        }
    }
}

impl Reading {
    pub fn read(&mut self, piece: &[u8], fields: &[Field]) {
        if self.has_stopped() {
            return;
        }
        self.source.read(piece, fields, |found| match found {
            Ok(_) if self.skipped < self.start => self.skipped += 1,
            Ok(sighting) => self.follower.see(sighting),
            Err(pair) => self.follower.overlook(pair),
        });
    }

    pub fn finish(&mut self, end: End) -> Comparison {
        match self.follower.finish(end) {
            Comparison::Unsure(_) if self.follower.cells_agreed() < CELLS_TO_BE_A_LOG => {
                Comparison::Unreadable
            }
            result => result,
        }
    }

    pub fn is_of_numbers(&self) -> bool {
        self.source.layout().is_some()
    }

    pub fn has_stopped(&self) -> bool {
        self.follower.result().is_some()
    }

    fn has_fault(&self) -> bool {
        matches!(self.follower.result(), Some(Comparison::Differs(_)))
    }

    pub fn is_waiting(&self) -> bool {
        self.follower.is_waiting()
    }

    /// Whether its layout is beyond doubt.
    pub fn is_sure(&self) -> bool {
        self.follower.ticks_agreed() >= TICKS_TO_BE_SURE
    }

    /// How far it has got. Noise can hide a fault, so a reading with much of it comes after any
    /// that has come to something without.
    pub fn progress(&self) -> (bool, u64) {
        let is_clean = self.follower.ticks_agreed() + u64::from(self.has_fault()) > 1
            && self.follower.is_clean();
        (is_clean, self.follower.ticks_agreed())
    }

    /// Among readings that have got equally far, the clearest result wins, then the earliest start,
    /// and then the narrowest layout, as it has taken the least noise for carts.
    pub fn merit(&self) -> impl Ord + use<> {
        let clarity = match self.follower.result() {
            Some(Comparison::Differs(_)) => 4,
            // It has followed some carts on, where another reading has seen nothing.
            Some(Comparison::Unsure(doubt)) if doubt.stop == Stop::FewCarts => 3,
            None | Some(Comparison::Agrees { .. }) => 2,
            Some(Comparison::Unsure(_)) => 1,
            Some(_) => 0,
        };
        (
            self.progress(),
            clarity,
            Reverse(self.follower.first_tick()),
            self.follower.cells_agreed(),
            self.source.layout(),
        )
    }
}

/// The best ways to read a sample of the log, the best first, each having read it.
pub fn learn(map: &Map, piece: &[u8], fields: &[Field]) -> Vec<Reading> {
    let mut timeline = map.timeline();
    let [mut all, mut from_one] = [0, 1].map(|tick| {
        let cursor = Cursor::at(&mut timeline, map.cart_count(), tick);
        cursor.map_or(Vec::new(), |cursor| readings_from(map, &cursor, piece, fields))
    });
    // A layout that finds tick 0 must go on from there, or it could skip a fault in tick 1.
    let has_tick_0 = |later: &Reading| {
        all.iter().any(|other| {
            other.start <= later.start
                && other.progress().1 > 0
                && other.source.layout() == later.source.layout()
        })
    };
    from_one.retain(|later| !has_tick_0(later));
    all.append(&mut from_one);
    let has_run = |reading: &Reading| reading.progress().1 > u64::from(!reading.has_stopped());
    if !all.iter().any(has_run) {
        // If the first ticks are there but wrong, it would not be fair to start just after them.
        let earliest = if all.is_empty() { 2 } else { TICKS as u64 };
        for cursor in numbered_ticks(map, earliest, piece, fields) {
            all.extend(readings_from(map, &cursor, piece, fields));
        }
    }
    all.sort_by_key(|reading| Reverse(reading.merit()));
    all.truncate(MOST_READINGS);
    all
}

/// The first few ticks whose number in the log is followed by most of their cells.
fn numbered_ticks(map: &Map, earliest: u64, piece: &[u8], fields: &[Field]) -> Vec<Cursor> {
    let mut drawn = Vec::new();
    Frames::new(map).read(piece, |sighting| drawn.push(sighting));
    // For each tick, the first place of its number among the fields and among the drawn carts.
    let mut places: BTreeMap<u64, [Vec<usize>; 2]> = BTreeMap::new();
    let of_fields = fields.iter().enumerate().map(|(place, field)| (0, place, field.value));
    let of_frames = (drawn.iter().enumerate())
        .flat_map(|(place, cart)| cart.numbers_before.map(|number| (1, place, number)));
    let mut met = FxHashSet::default();
    for (source, place, number) in of_fields.chain(of_frames) {
        if met.insert((source, number)) {
            for tick in ticks_numbered(number) {
                places.entry(tick).or_default()[source].push(place);
            }
        }
    }

    let (mut timeline, mut found) = (map.timeline(), Vec::new());
    for (&tick, [in_fields, in_frames]) in places.range(earliest..) {
        let Some(cursor) = Cursor::at(&mut timeline, map.cart_count(), tick) else { break };
        let carts = cursor.now.carts().len();
        let count = |cells: &mut dyn Iterator<Item = Position>| {
            cells.filter(|&cell| cursor.kind(cell) == Kind::Due).collect::<BTreeSet<_>>().len()
        };
        let by_numbers = in_fields.iter().map(|&place| {
            let pairs = fields[place..].windows(2).take(NUMBERS_PER_CART * map.cart_count());
            (count(&mut pairs.flat_map(|pair| [cell(pair, false), cell(pair, true)])), place)
        });
        let by_frames = in_frames.iter().map(|&place| {
            (count(&mut drawn[place..].iter().take(map.cart_count()).map(|cart| cart.cell)), place)
        });
        let fits = by_numbers.chain(by_frames).filter(|&(right, _)| right > 1.max(carts / 2));
        if let Some(place) = fits.map(|(_, place)| place).min() {
            found.push((place, cursor));
            found.sort_by_key(|(place, _)| *place);
            found.truncate(MOST_FIRST_TICKS);
        }
    }
    found.into_iter().map(|(_, cursor)| cursor).collect()
}

/// The best readings of a log that starts with the cursor's tick.
///
/// Many layouts find the same cells in the sample, but any may fail later on. So for each kind of
/// pair we keep the widest that does best, and the widest and narrowest that do so with least noise.
fn readings_from(map: &Map, cursor: &Cursor, piece: &[u8], fields: &[Field]) -> Vec<Reading> {
    let mut layouts = BTreeSet::new();
    for pair in fields[NUMBERS_BEFORE + 1..].windows(2) {
        if layouts.len() < MOST_LAYOUTS {
            layouts.extend(Layout::candidates(pair, |cell| cursor.kind(cell) == Kind::Due));
        }
    }
    let numbers = layouts.into_iter().map(|layout| Source::Numbers(layout, LastCell::default()));
    // The layouts come in order, from the widest to the narrowest.
    let mut groups: Vec<Group> = Vec::new();
    for source in numbers.chain([Source::Frames(Frames::new(map))]) {
        let mut cells = Vec::new();
        source.clone().read(piece, fields, |found| cells.extend(found.map(|found| found.cell)));
        let kind = source.layout().map(|layout| (layout.separator, layout.is_row_first));
        let key = fingerprint((kind, &cells));
        if let Some(group) = groups.iter_mut().find(|group| group.key == key) {
            group.ends[1] = source;
        } else if let Some(start) = find_start(cursor, &cells) {
            groups.push(Group {
                kind,
                key,
                cells: cells.len(),
                start,
                ends: [source.clone(), source],
            });
        }
    }

    let start = |group: &Group, end: usize| {
        let (source, follower) = (group.ends[end].clone(), Follower::new(map, cursor.clone()));
        let mut reading = Reading { source, start: group.start, skipped: 0, follower };
        reading.read(piece, fields);
        reading
    };
    let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for group in &groups {
        let mut trial = start(group, 0);
        trial.finish(End { is_mid_line: true, ..End::default() });
        kinds.entry(group.kind).or_default().push(((trial.progress(), trial.has_fault()), group));
    }
    let mut readings = Vec::new();
    for mut trials in kinds.into_values() {
        trials.sort_by_key(|&(progress, group)| (Reverse(progress), group.cells));
        let (best, quietest) = trials[0];
        readings.push(start(quietest, 0));
        if quietest.ends[0].layout() != quietest.ends[1].layout() {
            readings.push(start(quietest, 1));
        }
        let widest = trials[1..].iter().rfind(|(progress, _)| *progress == best);
        readings.extend(widest.map(|(_, group)| start(group, 0)));
    }
    readings
}

/// Layouts that find the same cells in the sample.
struct Group {
    /// What stands between the two numbers, and whether the row comes first.
    kind: Option<(u64, bool)>,
    /// A fingerprint of the kind and the cells.
    key: u64,
    cells: usize,
    start: usize,
    /// The widest of them and the narrowest.
    ends: [Source; 2],
}

/// The first place where most carts of the cursor's tick come together.
fn find_start(cursor: &Cursor, cells: &[Position]) -> Option<usize> {
    let carts = cursor.now.carts().len();
    // Each cart may be followed by a pair of numbers that is no cell, such as its heading.
    let span = 2 * carts;
    // The places of the cells that are no repeats, each with whether it is a cart of this tick.
    let (mut fresh, mut last_seen) = (Vec::new(), FxHashMap::default());
    for (place, &cell) in cells.iter().enumerate() {
        match cursor.kind(cell) {
            Kind::Due if last_seen.get(&cell).is_some_and(|last| fresh.len() - last < span) => {}
            Kind::Due => {
                last_seen.insert(cell, fresh.len());
                fresh.push((place, true));
            }
            Kind::Stray => fresh.push((place, false)),
            _ => {}
        }
    }
    let mut sums = vec![0];
    fresh.iter().for_each(|&(_, is_due)| sums.push(sums[sums.len() - 1] + usize::from(is_due)));
    let together = |first: usize| sums[(first + span).min(fresh.len())] - sums[first];
    let starts = |from: usize| (from..fresh.len()).filter(|&index| fresh[index].1);
    let first = starts(0).find(|&first| 2 * together(first) > carts)?;
    let best = starts(first).take(carts).max_by_key(|&later| (together(later), Reverse(later)))?;

    // A cart that is wrong in this tick may come before the first one that is right.
    let is_by_cart = |cell: &&Position| {
        let mut around = Heading::ALL.into_iter().filter_map(|side| cell.neighbour(side));
        around.any(|cell| cursor.kind(cell) != Kind::Stray)
    };
    let earlier = cells[..fresh[best].0].iter().rev().take(carts - together(best).min(carts));
    Some(fresh[best].0 - earlier.take_while(is_by_cart).count())
}
