//! The run tick by tick, and any tick on request.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;

use crate::board::Board;
use crate::engine::{Progress, Simulation};
use crate::map::Map;
use crate::rules::Derailment;
use crate::snapshot::Snapshot;

impl Map {
    /// The carts at every tick, from tick 0.
    pub fn timeline(&self) -> Timeline {
        Timeline::of(Simulation::new(&self.track))
    }
}

impl Snapshot {
    /// The timeline that runs on from here: it gives this tick first, and can seek any other.
    pub fn timeline(&self) -> Timeline {
        let mut timeline = Timeline::of(Simulation::new(&self.0.track));
        timeline.simulation = Simulation::resume(&self.0);
        timeline.leave_checkpoint();
        timeline.upcoming = Some(self.tick());
        timeline
    }
}

/// The [`Snapshot`] of every tick, from [`Map::timeline`].
///
/// It goes on after the last crash, up to tick `u64::MAX` or the last whole tick before a derailment.
///
/// ```
/// let map: minecart::Map = "/>\\\n\\-/\n".parse()?;
/// let mut timeline = map.timeline();
/// assert_eq!(timeline.nth(1).unwrap().to_string(), "/-v\n\\-/\n");
///
/// let far = timeline.seek(6 * 10u64.pow(17))?;
/// assert_eq!(far.carts(), timeline.seek(0)?.carts());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    simulation: Simulation,
    /// The tick that the iterator gives next.
    upcoming: Option<u64>,
    derailment: Option<Derailment>,
    /// For going back: one for each doubling of the tick, and one more once it can jump.
    checkpoints: BTreeMap<(Option<u32>, bool), Simulation>,
}

impl Timeline {
    pub(crate) fn of(simulation: Simulation) -> Self {
        let checkpoints = BTreeMap::from([((None, false), simulation.checkpoint())]);
        Self { simulation, upcoming: Some(0), derailment: None, checkpoints }
    }

    /// Calls `observer` after each slice of work. That can be every microsecond, so keep it cheap.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.simulation.observer = Some(Arc::new(observer));
        self
    }

    /// The snapshot at any tick, earlier or later. The iterator goes on from the tick after it.
    ///
    /// # Errors
    /// If a cart derails in that tick or before it. The timeline can still be used.
    pub fn seek(&mut self, tick: u64) -> Result<Snapshot, Derailment> {
        loop {
            if let Poll::Ready(result) = self.step_towards(tick) {
                return result;
            }
        }
    }

    /// Does one slice of [`Timeline::seek`]. Between calls, the tick that is wanted may change.
    pub fn step_towards(&mut self, tick: u64) -> Poll<Result<Snapshot, Derailment>> {
        if let Some(derailment) = self.derailment.filter(|derailment| derailment.tick <= tick) {
            return Poll::Ready(Err(derailment));
        }
        let now = self.simulation.tick();
        if !(now..=now.saturating_add(1)).contains(&tick) {
            self.resume_before(tick, now <= tick);
        }
        if self.simulation.tick() < tick
            && let Err(derailment) = self.simulation.advance(tick)
        {
            self.derailment = Some(derailment);
            self.resume_before(derailment.tick - 1, false);
            return Poll::Ready(Err(derailment));
        }
        // Checkpoints are left only on the way to somewhere else, so that iterating keeps none.
        if self.simulation.tick() < tick {
            self.leave_checkpoint();
            return Poll::Pending;
        }
        self.upcoming = tick.checked_add(1);
        Poll::Ready(Ok(Snapshot(self.simulation.board())))
    }

    /// The end of a tick or, if a cart derails by then, the instant at which it does. Crashes
    /// earlier in that tick stand, so they can be seen here.
    pub fn board_at(&mut self, tick: u64) -> Board {
        match self.seek(tick) {
            Ok(snapshot) => snapshot.into(),
            Err(derailment) => {
                let before = self.seek(derailment.tick - 1).ok();
                let cut_short = before.and_then(|before| before.partway(usize::MAX));
                cut_short.expect("the tick before a derailment is whole").snapshot
            }
        }
    }

    fn leave_checkpoint(&mut self) {
        let slot = (self.simulation.tick().checked_ilog2(), self.simulation.is_jumping());
        self.checkpoints.entry(slot).or_insert_with(|| self.simulation.checkpoint());
    }

    /// Goes to the latest checkpoint up to `tick`, unless it `may_stay` and is nearer already.
    fn resume_before(&mut self, tick: u64, may_stay: bool) {
        let usable = self.checkpoints.values().filter(|checkpoint| checkpoint.tick() <= tick);
        if let Some(latest) = usable.max_by_key(|checkpoint| checkpoint.tick())
            && !(may_stay && latest.tick() <= self.simulation.tick())
        {
            let observer = self.simulation.observer.take();
            self.simulation = latest.clone();
            self.simulation.observer = observer;
        }
    }
}

impl Iterator for Timeline {
    type Item = Snapshot;

    fn next(&mut self) -> Option<Snapshot> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Snapshot> {
        let tick = self.upcoming.take()?.checked_add(n as u64)?;
        self.seek(tick).ok()
    }
}
