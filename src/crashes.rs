//! The crashes of a run, one after another.

use std::iter::FusedIterator;
use std::sync::Arc;

use crate::engine::{Progress, Simulation};
use crate::map::Map;
use crate::outcome::{Ending, Outcome};
use crate::rules::{Crash, Derailment};
use crate::snapshot::Snapshot;

impl Map {
    /// Both answers and the ending.
    pub fn solve(&self) -> Outcome {
        self.crashes().outcome()
    }

    /// Every crash in order, each worked out when it is asked for.
    pub fn crashes(&self) -> Crashes {
        Crashes::of(Simulation::new(&self.track))
    }
}

impl Snapshot {
    /// The crashes after this tick. Their [`Outcome`] sums up only the rest of the run.
    pub fn later_crashes(&self) -> Crashes {
        Crashes::of(Simulation::resume(&self.0))
    }
}

/// The crashes of a run in order, from [`Map::crashes`]. It ends on every map.
///
/// ```
/// let map: minecart::Map = "->-<->---<-".parse()?;
/// let mut crashes = map.crashes();
/// let first = crashes.next().unwrap();
/// assert_eq!((first.tick, first.position.x, first.carts), (1, 2, [0, 1]));
/// assert_eq!(crashes.outcome().crashes, 2);
/// # Ok::<(), minecart::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crashes {
    simulation: Simulation,
    /// How many of the present tick's crashes have been given out.
    given: usize,
    derailment: Option<Derailment>,
    count: usize,
    first: Option<Crash>,
    last: Option<Crash>,
}

impl Crashes {
    pub(crate) fn of(simulation: Simulation) -> Self {
        let given = simulation.crashes().len();
        Self { simulation, given, derailment: None, count: 0, first: None, last: None }
    }

    /// Calls `observer` after each slice of work. That can be every microsecond, so keep it cheap.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.simulation.observer = Some(Arc::new(observer));
        self
    }

    /// How far the run has been worked out.
    pub fn progress(&self) -> Progress {
        self.simulation.progress()
    }

    /// Does one slice of work, and gives the crashes that are new, which may be none. After the
    /// last slice it gives `None`, and [`Crashes::outcome`] is ready.
    ///
    /// ```
    /// let mut crashes = "->-<->---<-".parse::<minecart::Map>()?.crashes();
    /// let mut ticks = Vec::new();
    /// while let Some(new) = crashes.step() {
    ///     ticks.extend(new.iter().map(|crash| crash.tick)); // Or stop here.
    /// }
    /// assert_eq!(ticks, [1, 2]);
    /// # Ok::<(), minecart::ParseError>(())
    /// ```
    pub fn step(&mut self) -> Option<&[Crash]> {
        if self.given == self.simulation.crashes().len() {
            self.advance()?;
        }
        Some(self.give(usize::MAX))
    }

    /// `None` if the run is over.
    fn advance(&mut self) -> Option<()> {
        // Two carts repeat their joint poses within 2^62 ticks, so to get here is to be endless.
        let is_endless = self.simulation.tick() == u64::MAX;
        if is_endless || self.derailment.is_some() || self.simulation.running() < 2 {
            return None;
        }
        self.given = 0;
        self.derailment = self.simulation.advance(u64::MAX).err();
        Some(())
    }

    /// Gives out up to `most` of the present tick's crashes.
    fn give(&mut self, most: usize) -> &[Crash] {
        let waiting = &self.simulation.crashes()[self.given..];
        let new = &waiting[..most.min(waiting.len())];
        self.given += new.len();
        self.count += new.len();
        self.first = self.first.or(new.first().copied());
        self.last = new.last().copied().or(self.last);
        new
    }

    /// Plays what is left of the run and sums up all of it, crashes already taken included.
    pub fn outcome(mut self) -> Outcome {
        while self.step().is_some() {}
        let ending = match (self.derailment, self.simulation.running()) {
            (Some(derailment), _) => Ending::Derailed(derailment),
            (None, 0) => Ending::NoCarts,
            (None, 1) => {
                Ending::LastCart { tick: self.simulation.tick(), cart: self.simulation.carts()[0] }
            }
            (None, carts) => Ending::Endless { carts },
        };
        Outcome { ending, crashes: self.count, first_crash: self.first, last_crash: self.last }
    }
}

impl Iterator for Crashes {
    type Item = Crash;

    fn next(&mut self) -> Option<Crash> {
        while self.given == self.simulation.crashes().len() {
            self.advance()?;
        }
        self.give(1).first().copied()
    }
}

impl FusedIterator for Crashes {}
