//! Plays a map as fast as it can be played.
//!
//! Each of three paths answers one question: how far can the carts go before anything can happen?
//! It takes them there and names the *suspects*, the carts that may crash or derail in that last
//! tick. Those are left one tick behind, and [`play_tick`] moves them.

mod budget;
mod crowd;
mod few;
mod long;
mod opening;
mod pacer;
mod steps;
#[cfg(test)]
mod tests;

use std::convert::identity;
use std::sync::Arc;
use std::{fmt, mem};

use crate::board::Board;
use crate::geometry::Cart;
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
    /// No path has been set up yet.
    Opening(Vec<Runner>),
    Few(Few),
    Crowd(Box<Crowd>),
    Long(Box<Long>),
}

#[derive(Clone)]
pub(crate) struct Simulation {
    steps: Steps,
    path: Path,
    tick: u64,
    running: usize,
    /// The crashes of the present tick.
    crashes: Vec<Crash>,
    /// Kept between ticks for its memory.
    suspects: Vec<Runner>,
    tuning: Tuning,
    pacer: Pacer,
    survey: Survey,
    pub observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Simulation {
    pub fn new(track: &Arc<Track>) -> Self {
        Self::tuned(track, Tuning::for_track(track))
    }

    /// Goes on from the end of a tick of the track's own run.
    pub fn resume(board: &Board) -> Self {
        let start =
            Self::with_carts(&board.track, Tuning::for_track(&board.track), board.runners());
        Self { tick: board.tick(), crashes: board.crashes().to_vec(), ..start }
    }

    fn tuned(track: &Arc<Track>, tuning: Tuning) -> Self {
        Self::with_carts(track, tuning, track.carts().to_vec())
    }

    fn with_carts(track: &Arc<Track>, tuning: Tuning, carts: Vec<Runner>) -> Self {
        let running = carts.len();
        Self {
            steps: Steps::new(track),
            path: Path::Opening(carts),
            tick: 0,
            running,
            crashes: Vec::new(),
            suspects: Vec::new(),
            tuning,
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

    /// In no order.
    pub fn carts(&self) -> Vec<Cart> {
        self.path.collect(&self.steps, self.tick, |cart| self.steps.track().cart(cart))
    }

    pub fn board(&self) -> Board {
        Board::new(self.steps.track(), self.tick, self.carts(), &self.crashes)
    }

    /// A copy to come back to, without the working memory of a stepping path.
    pub fn checkpoint(&self) -> Self {
        let path =
            if self.is_jumping() { self.path.clone() } else { Path::Opening(self.runners()) };
        Self {
            steps: self.steps.clone(),
            path,
            crashes: self.crashes.clone(),
            suspects: Vec::new(),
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
        let (steps, track) = (&self.steps, self.steps.track());
        let suspects = &mut self.suspects;
        suspects.clear();
        let ticks = match &mut self.path {
            Path::Opening(carts) => {
                let max_ticks = max_ticks.min(self.tuning.opening - self.tick);
                opening::advance(steps, carts, max_ticks, suspects)
            }
            Path::Few(few) => few.advance(max_ticks, suspects),
            Path::Crowd(crowd) => crowd.advance(steps, max_ticks, suspects),
            Path::Long(long) => long.advance(steps, self.tick, max_ticks, suspects),
        };
        self.tick += ticks;
        self.crashes.clear();

        if !suspects.is_empty() {
            play_tick(track, self.tick, suspects, &mut self.crashes, &mut { usize::MAX })?;
            let wrecks = self.crashes.iter().flat_map(|crash| crash.carts);
            match &mut self.path {
                Path::Opening(carts) => mem::swap(suspects, carts),
                Path::Few(few) => wrecks.for_each(|id| few.remove(id)),
                Path::Crowd(crowd) => wrecks.for_each(|id| crowd.remove(id)),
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
        // The analysis relies on a tick having been played, and a caller who wants each is better
        // served by stepping.
        if self.tick > 0 && ticks_left > 1 {
            if let Path::Long(long) = &mut self.path
                && long.plan(self.tick)
            {
                return;
            }
            // With nobody to crash into, all the remaining ticks are sure to be played.
            let certain = if self.running < 2 { ticks_left } else { 0 };
            let long = self.pacer.attempt(certain, |budget| {
                let carts = self.path.collect(&self.steps, self.tick, identity);
                self.survey.forecast(&self.steps, &carts, self.tick, self.tuning.room, budget)
            });
            if let Some(long) = long {
                self.path = Path::Long(long.into());
                return;
            }
        }
        // Trails are laid far ahead, which is wasted on many carts that are about to crash.
        let is_quiet = self.crashes.is_empty() && self.tick > 0;
        let suits_few = self.running <= self.tuning.most_for_few / if is_quiet { 1 } else { 2 };
        self.path = match &self.path {
            Path::Opening(carts)
                if carts.len() <= opening::MOST_CARTS && self.tick < self.tuning.opening =>
            {
                return;
            }
            Path::Few(_) => return,
            _ if suits_few => Path::Few(Few::new(&self.steps, self.runners())),
            Path::Crowd(_) => return,
            _ => Path::Crowd(Crowd::new(&self.steps, self.runners()).into()),
        };
    }

    fn runners(&self) -> Vec<Runner> {
        self.path.collect(&self.steps, self.tick, identity)
    }
}

impl Path {
    /// The carts, in no order.
    fn collect<T>(&self, steps: &Steps, now: u64, convert: impl Fn(Runner) -> T) -> Vec<T> {
        match self {
            Self::Opening(carts) => carts.iter().copied().map(convert).collect(),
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
