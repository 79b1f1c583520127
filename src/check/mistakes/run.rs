//! A mistaken run, to watch beside the true one.

use std::borrow::Cow;

use super::rails::Rails;
use super::replay::Replay;
use super::theory::Theory;
use crate::board::Board;
use crate::map::Map;

/// In moves, where looking at a pair of carts counts as one too.
const MOST_WORK: u64 = 20_000_000;

/// The run of a solver that makes some mistakes.
///
/// ```
/// use minecart::check::{MistakenRun, Theory};
///
/// let map: minecart::Map = "/>-<\\\n\\->-/\n".parse()?;
/// let board = MistakenRun::new(&map, &Theory::default()).board_at(1);
/// assert_eq!(board, Some(map.timeline().board_at(1)));
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MistakenRun {
    start: Replay<'static>,
    now: Replay<'static>,
}

impl MistakenRun {
    /// At tick 0.
    pub fn new(map: &Map, theory: &Theory) -> Self {
        let start = Replay::on(Cow::Owned(Rails::new(map)), theory.quirks());
        Self { now: start.clone(), start }
    }

    /// The end of a tick. `None` if the run has broken down by then, or it is too far to replay.
    pub fn board_at(&mut self, tick: u64) -> Option<Board> {
        if tick < self.now.tick {
            self.now = self.start.clone();
        }
        let work_a_tick = (self.now.cars.len() as u64 + 4).pow(2);
        if (tick - self.now.tick).saturating_mul(work_a_tick) > MOST_WORK {
            return None;
        }
        while self.now.tick < tick && !self.now.is_lost() {
            self.now.play_tick();
        }
        (!self.now.is_lost()).then(|| self.now.board())
    }
}
