//! Plays a map as fast as it can be played.
//!
//! Each of three paths answers one question: how far can the carts go before anything can happen?
//! It takes them there and names the *suspects*, the carts that may crash or derail in that last
//! tick. Those are left one tick behind, and [`play_tick`] moves them.

mod budget;
mod crowd;
mod few;
mod long;
mod meeting;
mod pacer;
mod steps;
#[cfg(test)]
mod tests;

use std::convert::identity;
use std::fmt;
use std::sync::Arc;

use crate::board::Board;
use crate::map::{Runner, Track};
use crate::rules::{Crash, Derailment, play_tick};
use crowd::Crowd;
use few::Few;
use long::{Long, Survey};
use pacer::{Pacer, Tuning};
use steps::Steps;

/// A move by the rules takes as long as this many on a path.
const SUSPECT_COST: u64 = 32;

/// How far a long piece of work has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Progress {
    /// The tick that has been reached.
    pub tick: u64,
    /// The number of carts still running.
    pub carts: usize,
}

/// The carts, in the form that suits the way they are being moved.
#[derive(Clone, Debug)]
enum Path {
    Unchosen(Arc<[Runner]>),
    Few(Few),
    Crowd(Crowd),
    Long(Long),
}

#[derive(Clone)]
pub(crate) struct Simulation {
    steps: Arc<Steps>,
    path: Path,
    tick: u64,
    running: usize,
    /// The crashes of the present tick.
    crashes: Vec<Crash>,
    most_for_few: usize,
    pacer: Pacer,
    survey: Survey,
    pub observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Simulation {
    pub fn new(track: &Arc<Track>) -> Self {
        // Puzzle inputs are over before this, and a small map has shown all that it can do.
        let patience = (16 * track.codes().len() as u64).min(1 << 18);
        Self::tuned(track, Tuning { most_for_few: 48, patience, moves_per_step: 3 })
    }

    /// Goes on from the end of a tick of the track's own run.
    pub fn resume(board: &Board) -> Self {
        Self {
            path: Path::Unchosen(board.runners().into()),
            tick: board.tick(),
            running: board.carts().len(),
            crashes: board.crashes().to_vec(),
            ..Self::new(&board.track)
        }
    }

    fn tuned(track: &Arc<Track>, tuning: Tuning) -> Self {
        let running = track.carts().len();
        Self {
            steps: Arc::new(Steps::new(track)),
            path: Path::Unchosen(track.carts().into()),
            tick: 0,
            running,
            crashes: Vec::new(),
            most_for_few: tuning.most_for_few,
            pacer: Pacer::new(tuning, running),
            survey: Survey::default(),
            observer: None,
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { tick: self.tick, carts: self.running }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn running(&self) -> usize {
        self.running
    }

    pub fn crashes(&self) -> &[Crash] {
        &self.crashes
    }

    pub fn is_jumping(&self) -> bool {
        matches!(self.path, Path::Long(_))
    }

    pub fn board(&self) -> Board {
        let track = self.steps.track();
        let carts = self.path.collect(&self.steps, self.tick, |cart| track.cart(cart));
        Board::new(track, self.tick, carts, &self.crashes)
    }

    /// A copy to come back to, without the working memory of a stepping path.
    pub fn checkpoint(&self) -> Self {
        let path =
            if self.is_jumping() { self.path.clone() } else { Path::Unchosen(self.carts().into()) };
        Self {
            steps: self.steps.clone(),
            path,
            crashes: self.crashes.clone(),
            pacer: self.pacer.clone(),
            survey: self.survey.clone(),
            observer: self.observer.clone(),
            ..*self
        }
    }

    /// Does a slice of the work towards `limit`, a later tick. It stops after any tick with a crash.
    ///
    /// After a derailment only [`Self::crashes`] holds: those in that tick before it.
    pub fn advance(&mut self, limit: u64) -> Result<(), Derailment> {
        let max_ticks = limit - self.tick;
        self.choose_path(max_ticks);
        let (steps, track) = (&*self.steps, self.steps.track());
        let mut suspects = Vec::new();
        let ticks = match &mut self.path {
            Path::Unchosen(_) => 0,
            Path::Few(few) => few.advance(steps, max_ticks, &mut suspects),
            Path::Crowd(crowd) => crowd.advance(steps, max_ticks, &mut suspects),
            Path::Long(long) => long.advance(&self.steps, self.tick, max_ticks, &mut suspects),
        };
        self.tick += ticks;
        self.crashes.clear();

        if !suspects.is_empty() {
            play_tick(track, self.tick, &mut suspects, &mut self.crashes, &mut { usize::MAX })?;
            let wrecks = self.crashes.iter().flat_map(|crash| crash.carts);
            match &mut self.path {
                Path::Unchosen(_) => {}
                Path::Few(few) => wrecks.for_each(|id| few.remove(id)),
                Path::Crowd(crowd) => crowd.admit(steps, &suspects),
                Path::Long(long) => wrecks.for_each(|id| long.remove(id)),
            }
        }
        let moves = ticks.saturating_mul(self.running as u64);
        self.running -= 2 * self.crashes.len();
        self.pacer.earn(moves.saturating_add(SUSPECT_COST * suspects.len() as u64), self.running);
        if let Some(observer) = &self.observer {
            observer(self.progress());
        }
        Ok(())
    }

    fn choose_path(&mut self, ticks_left: u64) {
        let next = self.tick + 1;
        // The analysis relies on a tick having been played, and a caller who wants each is better
        // served by stepping.
        if self.tick > 0 && ticks_left > 1 {
            if matches!(&self.path, Path::Long(long) if long.covers(next)) {
                return;
            }
            // With nobody to crash into, all the remaining ticks are sure to be played.
            let certain = if self.running < 2 { ticks_left } else { 0 };
            let long = self.pacer.attempt(certain, |budget| {
                let carts = self.path.collect(&self.steps, self.tick, identity);
                self.survey.forecast(&self.steps, &carts, self.tick, budget)
            });
            if let Some(long) = long.filter(|long| long.covers(next)) {
                self.path = Path::Long(long);
                return;
            }
        }
        let (steps, track) = (&*self.steps, self.steps.track());
        self.path = match (&self.path, self.running <= self.most_for_few) {
            (Path::Few(_), true) | (Path::Crowd(_), false) => return,
            (_, true) => Path::Few(Few::new(track, self.carts())),
            (_, false) => Path::Crowd(Crowd::new(steps, &self.carts())),
        };
    }

    fn carts(&self) -> Vec<Runner> {
        self.path.collect(&self.steps, self.tick, identity)
    }
}

impl Path {
    /// The carts, in no order.
    fn collect<T>(&self, steps: &Steps, now: u64, convert: impl Fn(Runner) -> T) -> Vec<T> {
        match self {
            Self::Unchosen(carts) => carts.iter().copied().map(convert).collect(),
            Self::Few(few) => few.carts().map(convert).collect(),
            Self::Crowd(crowd) => crowd.carts().map(convert).collect(),
            Self::Long(long) => long.carts(steps, now).map(convert).collect(),
        }
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Simulation");
        fields.field("tick", &self.tick).field("running", &self.running).finish_non_exhaustive()
    }
}
