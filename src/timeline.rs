//! The run tick by tick, and any tick on request.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::Simulation;
use crate::{Derailment, Map, Progress, Snapshot};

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
    pub(crate) fn new(map: &Map) -> Self {
        Self::of(Simulation::new(map))
    }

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
        if let Some(derailment) = self.derailment.filter(|derailment| derailment.tick <= tick) {
            return Err(derailment);
        }
        let now = self.simulation.tick();
        if !(now..=now.saturating_add(1)).contains(&tick) {
            self.resume_before(tick, now <= tick);
        }
        while self.simulation.tick() < tick {
            if let Err(derailment) = self.simulation.advance(tick) {
                self.derailment = Some(derailment);
                self.resume_before(derailment.tick - 1, false);
                return Err(derailment);
            }
            // Leave a checkpoint only on the way to somewhere else, so that iterating keeps none.
            if self.simulation.tick() < tick {
                let slot = (self.simulation.tick().checked_ilog2(), self.simulation.is_jumping());
                self.checkpoints.entry(slot).or_insert_with(|| self.simulation.checkpoint());
            }
        }
        self.upcoming = tick.checked_add(1);
        Ok(self.simulation.snapshot())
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
