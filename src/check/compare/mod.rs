//! Finds the first tick in which a solver's own log leaves the true run.
//!
//! We know where the carts must be in the first ticks, so the layout of the log is whichever one
//! finds them there. A few layouts that do equally well are all followed, and the one that gets the
//! furthest speaks: a layout that is slightly off soon trips over a line that is no cart.

mod difference;
mod fields;
mod follower;
mod frames;
mod headings;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use difference::{Difference, Slip};
pub use follower::Comparison;

use crate::geometry::Position;
use crate::map::Map;
use fields::{Field, Layout, Splitter};
use follower::Follower;
use frames::Frames;

/// Learning is tried with this much of the log, and again each time that it has doubled.
const FIRST_LESSON: usize = 1 << 12;
/// From here on, a layout is believed even if the log goes wrong in its first ticks.
const FULL_LESSON: usize = 1 << 18;
/// A log that shows no carts in this much is unreadable.
const LONGEST_LESSON: usize = 16 << 20;
/// A longer line is read in pieces.
const LONGEST_LINE: usize = 1 << 20;
const TICKS_TO_BE_SURE: u64 = 3;
const MOST_CANDIDATES: usize = 600;
const MOST_READINGS: usize = 4;

/// Compares a log with the true run as it arrives, in constant memory.
///
/// ```
/// use minecart::check::{Comparer, Comparison};
///
/// let mut comparer = Comparer::new(&"/>--<-\\\n\\--->-/\n".parse()?);
/// comparer.feed(b"[(1, 0), (4, 0), (4, 1)]\n[(2, 0), (3, 0), (5, 1)]\n");
/// comparer.feed(b"[(2, 0), (3, 0), (6, 1)]\n[(1, 0), (4, 0), (6, 0)]\n");
/// let Comparison::Differs(difference) = comparer.finish() else { panic!() };
/// assert_eq!((difference.tick(), difference.slip.name()), (2, "crash_missed"));
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparer {
    map: Map,
    /// All of the log while its layout is unknown, and after that the end of an unfinished line.
    unread: Vec<u8>,
    next_lesson: usize,
    splitter: Splitter,
    readings: Vec<Reading>,
}

/// One way to read the log, and how that is going.
#[derive(Clone, Debug)]
struct Reading {
    source: Source,
    /// Cells that come before the run, as from an example that is played first.
    to_skip: usize,
    follower: Follower,
}

#[derive(Clone, Debug)]
enum Source {
    Numbers(Layout),
    Frames(Frames),
}

impl Source {
    fn layout(&self) -> Option<Layout> {
        if let Self::Numbers(layout) = self { Some(*layout) } else { None }
    }

    fn read(&mut self, piece: &[u8], fields: &[Field], mut found: impl FnMut(Position, &[u8])) {
        match self {
            Self::Frames(frames) => frames.read(piece, found),
            Self::Numbers(layout) => {
                for pair in fields.windows(2) {
                    if let Some(cell) = layout.read(pair) {
                        found(cell, &piece[pair[1].end..]);
                    }
                }
            }
        }
    }
}

impl Reading {
    fn read(&mut self, piece: &[u8], fields: &[Field]) {
        self.source.read(piece, fields, |cell, after| match self.to_skip.checked_sub(1) {
            Some(left) => self.to_skip = left,
            None => self.follower.see(cell, after),
        });
    }

    /// `None` unless at least half of the first tick's carts come together somewhere.
    fn start(source: &Source, follower: &Follower, piece: &[u8], fields: &[Field]) -> Option<Self> {
        let mut awaited = Vec::new();
        source.clone().read(piece, fields, |cell, _| awaited.push(follower.awaits(cell)));
        let carts = follower.awaited();
        let mut sums = vec![0];
        awaited
            .iter()
            .for_each(|&is_awaited| sums.push(sums[sums.len() - 1] + usize::from(is_awaited)));
        let together = |first: usize| sums[(first + carts).min(awaited.len())] - sums[first];
        let first = (0..awaited.len()).find(|&first| 2 * together(first) > carts)?;
        let to_skip = (first..first + carts)
            .take_while(|&later| later < awaited.len())
            .max_by_key(|&later| (together(later), Reverse(later)))?;
        let mut reading = Self { source: source.clone(), to_skip, follower: follower.clone() };
        reading.read(piece, fields);
        Some(reading)
    }
}

impl Comparer {
    /// For a log of a run on this map.
    pub fn new(map: &Map) -> Self {
        Self {
            map: map.clone(),
            unread: Vec::new(),
            next_lesson: FIRST_LESSON,
            splitter: Splitter::default(),
            readings: Vec::new(),
        }
    }

    /// Takes the next bytes of the log, cut anywhere. Says whether more could change the result.
    pub fn feed(&mut self, bytes: &[u8]) -> bool {
        bytes.chunks(1 << 16).all(|chunk| {
            if self.is_settled() {
                return false;
            }
            self.unread.extend_from_slice(chunk);
            let line_end =
                memchr::memrchr(b'\n', chunk).map(|end| self.unread.len() - chunk.len() + end + 1);
            let is_in_number = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
            let between_numbers = || {
                self.unread
                    .iter()
                    .rposition(|byte| !is_in_number(byte))
                    .map_or(self.unread.len(), |at| at + 1)
            };
            if let Some(end) =
                line_end.or_else(|| (self.unread.len() > LONGEST_LINE).then(between_numbers))
            {
                self.read(end, false);
            }
            !self.is_settled()
        })
    }

    /// The result, once the log has ended or more could not change it.
    pub fn finish(mut self) -> Comparison {
        self.read(self.unread.len(), true);
        // Where several fail in one tick, the most particular has taken the least noise for carts.
        let merit = |reading: &Reading| {
            let (follower, layout) = (&reading.follower, reading.source.layout());
            let agreed = follower.agreed();
            (agreed, agreed.is_none().then(|| follower.progress()), follower.is_content(), layout)
        };
        let best = self.readings.into_iter().max_by_key(merit);
        best.map_or(Comparison::Unreadable, |reading| reading.follower.finish())
    }

    fn is_settled(&self) -> bool {
        let progress =
            |reading: &&Reading| (reading.follower.agreed(), reading.follower.result.is_none());
        let best = self.readings.iter().max_by_key(progress);
        best.map_or(self.next_lesson > LONGEST_LESSON, |reading| reading.follower.result.is_some())
    }

    fn read(&mut self, end: usize, is_last: bool) {
        if !self.readings.is_empty() {
            let piece = &self.unread[..end];
            let has_numbers = self.readings.iter().any(|reading| reading.source.layout().is_some());
            let fields = if has_numbers { self.splitter.split(piece) } else { Vec::new() };
            self.readings.iter_mut().for_each(|reading| reading.read(piece, &fields));
            // One that has stopped behind the others has nothing more to say.
            let furthest = self.readings.iter().map(|reading| reading.follower.agreed()).max();
            self.readings.retain(|reading| {
                reading.follower.result.is_none() || Some(reading.follower.agreed()) == furthest
            });
        } else if is_last || end >= self.next_lesson {
            self.next_lesson = 2 * end;
            self.learn(
                end,
                is_last
                    || end
                        >= FULL_LESSON.max(1_000 * self.map.cart_count()).min(LONGEST_LESSON / 2),
            );
        }
        if !self.readings.is_empty() {
            self.unread.drain(..end);
        }
    }

    fn learn(&mut self, end: usize, takes_what_there_is: bool) {
        let (piece, mut splitter) = (&self.unread[..end], Splitter::default());
        let fields = splitter.split(piece);
        let mut readings = Vec::new();
        for follower in [0, 1].map(|first_tick| Follower::new(&self.map, first_tick)) {
            let mut layouts = BTreeSet::new();
            for pair in fields.windows(2) {
                if layouts.len() < MOST_CANDIDATES {
                    layouts.extend(Layout::candidates(pair, |cell| follower.awaits(cell)));
                }
            }
            let sources = layouts
                .into_iter()
                .map(Source::Numbers)
                .chain([Source::Frames(Frames::new(&self.map))]);
            let mut found: Vec<Reading> = Vec::new();
            for reading in
                sources.filter_map(|source| Reading::start(&source, &follower, piece, &fields))
            {
                keep_extremes(&mut found, reading);
            }
            readings.extend(found);
        }
        readings.sort_by_key(|reading| Reverse(reading.follower.progress()));
        readings.truncate(MOST_READINGS);
        let agreed = readings.first().and_then(|best| best.follower.agreed());
        // Until then, a reading that has only found the starting cells may be beaten by the log itself.
        if takes_what_there_is || agreed >= Some(TICKS_TO_BE_SURE) {
            (self.readings, self.splitter) = (readings, splitter);
        }
    }
}

/// Of readings that take the same kind of pair, keeps those that get furthest, and of those the
/// most general and the most particular. They come in that order.
fn keep_extremes(kept: &mut Vec<Reading>, new: Reading) {
    let kind = |reading: &Reading| {
        reading.source.layout().map(|layout| (layout.separator, layout.is_row_first))
    };
    let progress = new.follower.progress();
    kept.retain(|old| kind(old) != kind(&new) || old.follower.progress() >= progress);
    let alike: Vec<usize> =
        (0..kept.len()).filter(|&index| kind(&kept[index]) == kind(&new)).collect();
    match alike[..] {
        [first, ..] if kept[first].follower.progress() > progress => {}
        [_, second] => kept[second] = new,
        _ => kept.push(new),
    }
}
