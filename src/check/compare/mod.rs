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
mod reading;

pub use difference::{Difference, Slip};
pub use follower::Comparison;

use crate::map::Map;
use fields::Splitter;
use reading::Reading;

/// Learning is tried with this much of the log, and again each time that it has doubled.
const FIRST_LESSON: usize = 1 << 12;
/// From here on, a layout is believed even if the log goes wrong in its first ticks.
const FULL_LESSON: usize = 1 << 18;
/// A log that shows no carts in this much is unreadable.
const LONGEST_LESSON: usize = 16 << 20;
/// A longer line is read in pieces.
const LONGEST_LINE: usize = 1 << 20;
const TICKS_TO_BE_SURE: u64 = 3;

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
        let readings = reading::learn(&self.map, piece, &fields);
        let agreed = readings.first().and_then(|best| best.follower.agreed());
        // Until then, a reading that has only found the starting cells may be beaten by the log itself.
        if takes_what_there_is || agreed >= Some(TICKS_TO_BE_SURE) {
            (self.readings, self.splitter) = (readings, splitter);
        }
    }
}
