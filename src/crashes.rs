//! The crashes of a run and how it ends.

use std::iter::FusedIterator;
use std::sync::Arc;

use crate::engine::Simulation;
use crate::{Cart, Crash, Derailment, Map, Position, Progress};

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// One cart is left.
    LastCart {
        /// The tick that leaves it alone, or 0 if it starts alone.
        tick: u64,
        /// The cart at the end of that tick.
        cart: Cart,
    },
    /// No cart is left, or there was none.
    NoCarts,
    /// It is proven that the carts that are left never crash.
    Endless {
        /// How many are left: two or more.
        carts: usize,
    },
    /// A cart ran off the rails.
    Derailed(Derailment),
}

impl Ending {
    /// `last_cart`, `no_carts`, `endless` or `derailed`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::LastCart { .. } => "last_cart",
            Self::NoCarts => "no_carts",
            Self::Endless { .. } => "endless",
            Self::Derailed(_) => "derailed",
        }
    }
}

/// A whole run in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ends.
    pub ending: Ending,
    /// How many crashes there are.
    pub crashes: usize,
    /// The first of them.
    pub first_crash: Option<Crash>,
    /// The last of them.
    pub last_crash: Option<Crash>,
}

impl Outcome {
    /// The answer to part 1: the cell of the first crash.
    pub fn part1(&self) -> Option<Position> {
        self.first_crash.map(|crash| crash.position)
    }

    /// The answer to part 2: where the last cart stands at the end of the tick that leaves it alone.
    pub fn part2(&self) -> Option<Position> {
        match self.ending {
            Ending::LastCart { cart, .. } => Some(cart.position),
            _ => None,
        }
    }

    /// The tick of the derailment, or else of the last crash, or else 0.
    pub fn final_tick(&self) -> u64 {
        match self.ending {
            Ending::Derailed(derailment) => derailment.tick,
            _ => self.last_crash.map_or(0, |crash| crash.tick),
        }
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
    pub(crate) fn new(map: &Map) -> Self {
        Self::of(Simulation::new(map))
    }

    pub(crate) fn of(simulation: Simulation) -> Self {
        Self { simulation, given: 0, derailment: None, count: 0, first: None, last: None }
    }

    /// Calls `observer` after each slice of work. That can be every microsecond, so keep it cheap.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.simulation.observer = Some(Arc::new(observer));
        self
    }

    /// Plays what is left of the run and sums up all of it, crashes already taken included.
    pub fn outcome(mut self) -> Outcome {
        self.by_ref().for_each(drop);
        let ending = match (self.derailment, self.simulation.running()) {
            (Some(derailment), _) => Ending::Derailed(derailment),
            (None, 0) => Ending::NoCarts,
            (None, 1) => {
                let last = self.simulation.snapshot();
                Ending::LastCart { tick: last.tick(), cart: last.carts()[0] }
            }
            (None, carts) => Ending::Endless { carts },
        };
        Outcome { ending, crashes: self.count, first_crash: self.first, last_crash: self.last }
    }
}

impl Iterator for Crashes {
    type Item = Crash;

    fn next(&mut self) -> Option<Crash> {
        loop {
            if let Some(&crash) = self.simulation.crashes().get(self.given) {
                self.given += 1;
                self.count += 1;
                self.first.get_or_insert(crash);
                self.last = Some(crash);
                return Some(crash);
            }
            // Two carts repeat their joint poses within 2^62 ticks, so to get here is to be endless.
            let is_endless = self.simulation.tick() == u64::MAX;
            if is_endless || self.derailment.is_some() || self.simulation.running() < 2 {
                return None;
            }
            self.given = 0;
            self.derailment = self.simulation.advance(u64::MAX).err();
        }
    }

    /// The lower bound counts the crashes that are known already, and so come at once.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.simulation.crashes().len() - self.given, None)
    }
}

impl FusedIterator for Crashes {}
