//! The cycles that the carts run.
//!
//! A step can be undone, so a cart never joins a loop part-way: it comes back to the very pose that
//! it has now. Or else it is on an *open* route, which leads from one loose end to another.

use std::mem;

use crate::engine::budget::{Budget, SEARCH_COST};
use crate::engine::steps::{DERAILED, Pose, Steps};
use crate::map::{Cell, Runner};

/// A pose is kept at every so many phases, and the others are walked to from there.
const MILESTONE_GAP: u32 = 32;
/// So many stretches between milestones are walked side by side.
const LEGS: usize = 8;
/// Longer than any route, so that no cart lives to see a second lap.
const OPEN_PERIOD: u32 = 1 << 31;

/// The poses that a cart goes through. A phase is an index into them.
#[derive(Clone, Copy, Debug)]
struct Route {
    /// At most 12 poses a cell, which fits 31 bits.
    length: u32,
    period: u32,
    first_milestone: u32,
}

/// A cart on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rider {
    pub id: u32,
    pub route: u32,
    /// Its phase at tick 0.
    pub start: u32,
}

#[derive(Debug, Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// Route by route.
    riders: Vec<Rider>,
    milestones: Vec<Pose>,
}

impl Routes {
    pub fn riders(&self) -> &[Rider] {
        &self.riders
    }

    pub fn count(&self) -> usize {
        self.routes.len()
    }

    pub fn period(&self, route: u32) -> u32 {
        self.routes[route as usize].period
    }

    pub fn is_open(&self, route: u32) -> bool {
        self.period(route) == OPEN_PERIOD
    }

    /// The moves in a lap, or from end to end.
    pub fn moves(&self, route: u32) -> u32 {
        self.routes[route as usize].length - u32::from(self.is_open(route))
    }

    pub fn phase(&self, rider: Rider, tick: u64) -> u32 {
        let period = self.period(rider.route);
        ((tick % u64::from(period)) as u32 + rider.start) % period
    }

    /// Fills `cells` with those of a route from `phase` on, for a few hundred moves or to its end.
    pub fn stretch(&self, steps: &Steps, route: u32, phase: u32, cells: &mut Vec<Cell>) {
        let (first, skipped) = (phase / MILESTONE_GAP, phase % MILESTONE_GAP);
        let moves = (self.moves(route) - phase + skipped).min(LEGS as u32 * MILESTONE_GAP);
        let legs = moves.div_ceil(MILESTONE_GAP) as usize;
        let first = (self.routes[route as usize].first_milestone + first) as usize;
        let mut poses = [self.milestones[first]; LEGS];
        poses[..legs].copy_from_slice(&self.milestones[first..][..legs]);
        cells.resize(1 + LEGS * MILESTONE_GAP as usize, 0);
        cells[0] = poses[0].cell;
        // Walking from several milestones at once lets their loads overlap.
        for index in 1..1 + moves.min(MILESTONE_GAP) as usize {
            for (leg, pose) in poses[..legs].iter_mut().enumerate() {
                *pose = steps.step(steps.track().codes(), *pose);
                cells[leg * MILESTONE_GAP as usize + index] = pose.cell;
            }
        }
        cells.truncate(1 + moves as usize);
        cells.drain(..skipped as usize);
    }

    pub fn cart(&self, steps: &Steps, rider: Rider, tick: u64) -> Runner {
        let phase = self.phase(rider, tick);
        let index = self.routes[rider.route as usize].first_milestone + phase / MILESTONE_GAP;
        let mut walk = steps.walk(self.milestones[index as usize]);
        walk.nth((phase % MILESTONE_GAP) as usize).expect("a walk has no end").runner(rider.id)
    }

    /// How many ticks after `now` a rider runs off a loose end, if it ever does.
    pub fn ticks_to_loose_end(&self, rider: Rider, now: u64) -> Option<u64> {
        let length = self.routes[rider.route as usize].length;
        self.is_open(rider.route).then(|| (length - self.phase(rider, now)).into())
    }
}

/// Walks each route, however many carts are on it. It can stop and go on later.
#[derive(Debug)]
pub(super) struct Tracer {
    found: Routes,
    /// As they stood at `tick`, in reading order.
    carts: Vec<Runner>,
    tick: u64,
    /// A bit for each cell, set while a cart there is on no route yet.
    waiting: Vec<u64>,
    /// The index of the cart whose route is being traced, and how far that has got.
    origin: usize,
    stopped: Option<Trace>,
}

#[derive(Clone, Copy, Debug)]
struct Trace {
    pose: Pose,
    phase: u32,
    is_from_loose_end: bool,
}

impl Tracer {
    pub fn new(steps: &Steps, mut carts: Vec<Runner>, tick: u64) -> Self {
        carts.sort_unstable_by_key(|cart| cart.cell);
        let mut waiting = vec![0; steps.track().codes().len().div_ceil(64)];
        for cart in &carts {
            waiting[cart.cell as usize / 64] |= 1 << (cart.cell % 64);
        }
        Self { found: Routes::default(), carts, tick, waiting, origin: 0, stopped: None }
    }

    pub fn cart_count(&self) -> usize {
        self.carts.len()
    }

    pub fn resume(&mut self, steps: &Steps, budget: &mut Budget) -> Option<Routes> {
        while let Some(&cart) = self.carts.get(self.origin) {
            if self.stopped.is_some() || self.is_waiting(Pose::of(cart)) {
                self.trace(steps, Pose::of(cart), budget)?;
            }
            self.origin += 1;
        }
        self.found.milestones.shrink_to_fit();
        Some(mem::take(&mut self.found))
    }

    fn trace(&mut self, steps: &Steps, origin: Pose, budget: &mut Budget) -> Option<()> {
        let fresh = Trace { pose: origin, phase: 0, is_from_loose_end: false };
        let trace = self.stopped.take().unwrap_or(fresh);
        let home = (!trace.is_from_loose_end).then_some(origin);
        let mut end = trace;
        for (phase, pose) in (trace.phase..).zip(steps.walk(trace.pose)) {
            end = Trace { pose, phase, ..trace };
            if pose.state == DERAILED || (Some(pose) == home && phase > 0) {
                break;
            }
            if phase % MILESTONE_GAP == 0 {
                if budget.check().is_none() {
                    self.stopped = Some(end);
                    return None;
                }
                budget.spend(MILESTONE_GAP as usize);
                self.found.milestones.push(pose);
            }
            if self.is_waiting(pose) {
                budget.spend(SEARCH_COST / 2);
                self.board(pose, phase);
            }
        }

        let (length, is_open) = (end.phase, end.pose.state == DERAILED);
        let first_milestone = self.found.milestones.len() as u32 - length.div_ceil(MILESTONE_GAP);
        if is_open && !trace.is_from_loose_end {
            // There may be carts behind, so start again from the other end.
            let way_back = steps.walk(steps.turned_back(origin));
            let way_back = (0..).zip(way_back.take_while(|pose| pose.state != DERAILED));
            let (behind, far_end) = way_back.last()?;
            budget.spend(behind as usize);
            self.change_starts(|start| start + behind);
            self.found.milestones.truncate(first_milestone as usize);
            let pose = steps.turned_back(far_end);
            self.stopped = Some(Trace { pose, phase: 0, is_from_loose_end: true });
            return self.trace(steps, origin, budget);
        }
        let period = if is_open { OPEN_PERIOD } else { length };
        let elapsed = (self.tick % u64::from(period)) as u32;
        self.change_starts(|start| (start + period - elapsed) % period);
        self.found.routes.push(Route { length, period, first_milestone });
        Some(())
    }

    /// Of the riders of the route that is being traced.
    fn change_starts(&mut self, change: impl Fn(u32) -> u32) {
        let route = self.found.routes.len() as u32;
        for rider in self.found.riders.iter_mut().rev().take_while(|rider| rider.route == route) {
            rider.start = change(rider.start);
        }
    }

    fn is_waiting(&self, Pose { cell, .. }: Pose) -> bool {
        self.waiting[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    /// Puts the cart in the cell of `pose` on the route, if it has that very pose.
    fn board(&mut self, pose: Pose, phase: u32) {
        let cart = self.carts[self.carts.partition_point(|cart| cart.cell < pose.cell)];
        if Pose::of(cart) == pose {
            self.waiting[pose.cell as usize / 64] ^= 1 << (pose.cell % 64);
            let route = self.found.routes.len() as u32;
            self.found.riders.push(Rider { id: cart.id, route, start: phase });
        }
    }
}
