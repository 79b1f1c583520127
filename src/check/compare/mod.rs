//! Finds the first tick in which a solver's own log leaves the true run.
//!
//! A log may have any layout, and a fault must not be confused with a misreading. The steps are:
//!
//! 1. `reading` finds the layout. We know where the carts must be, so it is whichever one finds them
//!    there: pairs of numbers (`fields`) or a drawn map (`frames`).
//! 2. `follower` takes the cells through the true run (`cursor`), also over gaps (`resume`).
//! 3. Where they do not match, `tracks` follows each cart as the log has it, and `evidence` decides
//!    whether the next ticks confirm a fault.
//!
//! A few layouts that do equally well are all followed, and the one that gets the furthest gives the
//! result. In `tick 7, 3 carts: 5, 1 ...`, one of them may take `7, 3` for a cell, but another will not.

mod comparison;
mod cursor;
mod difference;
mod evidence;
mod fields;
mod follower;
mod frames;
mod headings;
mod reading;
mod resume;
mod sighting;
mod tracks;

pub use comparison::{Comparison, Doubt, Stop};
pub use difference::{CartDifference, Difference, Slip};

use crate::check::output::numbers;
use crate::geometry::Position;
use crate::map::Map;
use fields::Splitter;
use follower::End;
use reading::Reading;

/// The layout is looked for in this much of the log, and again each time that it has doubled.
const FIRST_SAMPLE: usize = 1 << 12;
/// This much holds several ticks of a puzzle input in any layout, so it is all that is kept. In a
/// sample of this size, a layout is believed even if the log goes wrong in its first ticks.
const FULL_SAMPLE: usize = 1 << 18;
/// A larger map gets a larger sample: ten ticks of a hundred bytes a cart, or eight drawn maps.
const SAMPLE_PER_CART: usize = 1_000;
const SAMPLE_PER_CELL: usize = 8;
/// A log that shows no carts in this much is unreadable, so that an endless one is not read for ever.
const LONGEST_SEARCH: usize = 16 << 20;
/// The log is read in pieces of about this size, also if its lines are longer.
const PIECE: usize = 1 << 15;
/// This much of the end of the log holds the answer, if the solver prints one.
const TAIL: usize = 64;

/// Compares a log with the true run as it arrives, in memory that depends only on the map.
///
/// ```
/// use minecart::check::{Comparer, Comparison};
///
/// let mut comparer = Comparer::new(&"/>--<-\\\n\\--->-/\n".parse()?);
/// comparer.feed(b"[(1, 0), (4, 0), (4, 1)]\n[(2, 0), (3, 0), (5, 1)]\n");
/// comparer.feed(b"[(2, 0), (3, 0), (6, 1)]\n[(1, 0), (4, 0), (6, 0)]\n");
/// comparer.feed(b"[(0, 0), (5, 0), (5, 0)]\n");
/// let Comparison::Differs(difference) = comparer.finish() else { panic!() };
/// assert_eq!((difference.tick(), difference.slip.name()), (2, "crash_missed"));
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparer {
    map: Map,
    /// The sample while the layout is unknown, and after that the end of an unfinished line.
    unread: Vec<u8>,
    /// How much of `unread` was last found to be whole lines or pieces.
    whole: usize,
    /// The size that the sample must have for the next try.
    next_sample: usize,
    /// How much of the log has gone by with nothing found in it.
    searched: usize,
    tail: Vec<u8>,
    splitter: Splitter,
    readings: Vec<Reading>,
}

impl Comparer {
    /// For a log of a run on this map.
    pub fn new(map: &Map) -> Self {
        Self {
            map: map.clone(),
            unread: Vec::new(),
            whole: 0,
            next_sample: FIRST_SAMPLE,
            searched: 0,
            tail: Vec::new(),
            splitter: Splitter::default(),
            readings: Vec::new(),
        }
    }

    /// Takes the next bytes of the log, cut anywhere. Says whether more could change the result.
    pub fn feed(&mut self, bytes: &[u8]) -> bool {
        // A row of a drawn map must stay in one piece.
        let longest_line = PIECE + 2 * self.map.width() as usize;
        for chunk in bytes.chunks(PIECE) {
            if self.is_settled() {
                break;
            }
            self.tail.extend_from_slice(&chunk[chunk.len().saturating_sub(TAIL)..]);
            self.tail.drain(..self.tail.len().saturating_sub(TAIL));
            self.unread.extend_from_slice(chunk);
            if let Some(at) = memchr::memrchr(b'\n', chunk) {
                self.whole = self.unread.len() - chunk.len() + at + 1;
            } else if self.unread.len() - self.whole > longest_line {
                let is_text = |byte: &u8| !byte.is_ascii_digit() && *byte != b'.';
                let line = &self.unread[self.whole..];
                self.whole += line.iter().rposition(is_text).map_or(line.len(), |at| at + 1);
            } else {
                continue;
            }
            self.read(false);
        }
        !self.is_settled()
    }

    /// The result, once the log has ended or more could not change it.
    pub fn finish(mut self) -> Comparison {
        self.whole = self.unread.len();
        self.read(true);
        let values: Vec<u32> = numbers(&self.tail).map(|number| number.value).collect();
        let last = values.last_chunk();
        let end = End {
            is_mid_line: self.tail.last() != Some(&b'\n'),
            is_mid_number: self.tail.last().is_some_and(u8::is_ascii_digit),
            last_pair: [
                last.map(|&[x, y]| Position { x, y }),
                last.map(|&[y, x]| Position { x, y }),
            ],
        };
        let results =
            self.readings.iter_mut().map(|reading| (reading.finish(end), reading.merit()));
        results
            .max_by(|(_, a), (_, b)| a.cmp(b))
            .map_or(Comparison::Unreadable, |(result, _)| result)
    }

    fn has_best_stopped(&self) -> bool {
        let best =
            self.readings.iter().max_by_key(|reading| (reading.progress(), reading.has_stopped()));
        best.is_some_and(Reading::has_stopped)
    }

    fn is_settled(&self) -> bool {
        // A reading that waits for more ticks may still overtake the best one.
        self.searched > LONGEST_SEARCH
            || (self.has_best_stopped() && !self.readings.iter().any(Reading::is_waiting))
    }

    fn read(&mut self, is_last: bool) {
        let piece = &self.unread[..self.whole];
        if !self.readings.is_empty() {
            let has_numbers = self.readings.iter().any(Reading::is_of_numbers);
            let fields = if has_numbers { self.splitter.split(piece) } else { Vec::new() };
            self.readings.iter_mut().for_each(|reading| reading.read(piece, &fields));
            if self.has_best_stopped() {
                self.searched += self.whole;
            }
            return self.drop_start(self.whole);
        }
        if !is_last && self.whole < self.next_sample {
            return;
        }
        let cells = self.map.width() as usize * self.map.height() as usize;
        let for_map = (SAMPLE_PER_CART.saturating_mul(self.map.cart_count()))
            .max(SAMPLE_PER_CELL.saturating_mul(cells));
        let full_sample = for_map.clamp(FULL_SAMPLE, LONGEST_SEARCH / 2);
        let is_full = self.whole >= full_sample;
        self.next_sample = full_sample.min(2 * self.whole);

        let mut splitter = Splitter::default();
        let readings = reading::learn(&self.map, piece, &splitter.split(piece));
        let is_sure = readings.first().is_some_and(Reading::is_sure);
        // A layout that has found only the starting cells may be beaten by the ticks that follow.
        if is_sure || (!readings.is_empty() && (is_full || is_last)) {
            (self.readings, self.splitter, self.searched) = (readings, splitter, 0);
            self.drop_start(self.whole);
        } else if is_full {
            // The last quarter stays, as the first tick may have begun in it.
            let old = self.whole - self.whole / 4;
            self.searched += old;
            self.drop_start(old);
        }
    }

    fn drop_start(&mut self, length: usize) {
        self.unread.drain(..length);
        self.whole -= length;
    }
}
