//! The cycles that the carts run.
//!
//! A step can be undone, so a cart never joins a loop part-way: it comes back to the very pose that
//! it has now. To make that true of carts that derail as well, a route turns back at a loose end
//! and notes where it did.

use std::mem;

use crate::engine::budget::Budget;
use crate::engine::steps::{DERAILED, Pose, Steps, Stride};
use crate::map::Cell;
use crate::map::Runner;

/// A pose is kept at every so many phases, and the others are walked to from there.
const MILESTONE_GAP: u32 = 16;

/// A cycle of poses. A phase is an index into it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// At most 12 poses a cell, which fits.
    pub period: u32,
    first_milestone: u32,
}

/// A cart on a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rider {
    pub id: u32,
    pub route: u32,
    /// Where the route would have it at tick 0.
    start: u32,
}

#[derive(Debug, Default)]
pub(super) struct Routes {
    routes: Vec<Route>,
    /// In order of their numbers.
    riders: Vec<Rider>,
    milestones: Vec<Pose>,
    /// The route and phase of each pose from which a cart derails, in order.
    loose_ends: Vec<(u32, u32)>,
}

impl Routes {
    pub fn period(&self, route: u32) -> u32 {
        self.routes[route as usize].period
    }

    pub fn rider(&self, id: u32) -> Rider {
        self.riders[self.riders.partition_point(|rider| rider.id < id)]
    }

    pub fn phase(&self, rider: Rider, tick: u64) -> u32 {
        let period = self.period(rider.route);
        ((tick % u64::from(period)) as u32 + rider.start) % period
    }

    /// Calls `visit` with each phase of a route, the cell that it comes from and its own cell.
    pub fn for_each_move(
        &self,
        steps: &Steps,
        route: u32,
        mut visit: impl FnMut(u32, Cell, Cell) -> Option<()>,
    ) -> Option<()> {
        let period = self.period(route);
        // Starting afresh at each milestone lets the processor walk several stretches at once.
        for start in (0..period).step_by(MILESTONE_GAP as usize) {
            let mut stride = self.milestone(steps, route, start);
            for phase in start + 1..period.min(start + MILESTONE_GAP) + 1 {
                let from = stride.pose.cell;
                stride = step(steps, stride);
                visit(phase, from, stride.pose.cell)?;
            }
        }
        Some(())
    }

    pub fn cart(&self, steps: &Steps, rider: Rider, tick: u64) -> Runner {
        let phase = self.phase(rider, tick);
        let milestone = self.milestone(steps, rider.route, phase);
        let stride = (0..phase % MILESTONE_GAP).fold(milestone, |stride, _| step(steps, stride));
        stride.pose.runner(rider.id)
    }

    /// The last one at or before `phase`.
    fn milestone(&self, steps: &Steps, route: u32, phase: u32) -> Stride {
        let index = self.routes[route as usize].first_milestone + phase / MILESTONE_GAP;
        steps.start(self.milestones[index as usize])
    }

    /// How many ticks after `now` a rider runs off a loose end, if it ever does.
    pub fn ticks_to_loose_end(&self, rider: Rider, now: u64) -> Option<u64> {
        let (period, phase) = (self.period(rider.route), self.phase(rider, now));
        let first_from = |phase: u32| {
            let index = self.loose_ends.partition_point(|&end| end < (rider.route, phase));
            self.loose_ends.get(index).filter(|end| end.0 == rider.route).map(|end| end.1)
        };
        let end = first_from(phase).or_else(|| Some(first_from(0)? + period))?;
        Some(u64::from(end - phase) + 1)
    }
}

/// Walks each route once, however many carts are on it. It can stop and go on later.
#[derive(Debug)]
pub(super) struct Tracer {
    found: Routes,
    /// As they stood at `tick`, in reading order.
    carts: Vec<Runner>,
    tick: u64,
    /// A bit for each cell, set while a cart there is on no route yet.
    waiting: Vec<u64>,
    /// The index of the cart that the present route starts from, and how far that has got.
    origin: usize,
    stopped: Option<(u32, Stride)>,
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
            if self.stopped.is_some() || self.is_waiting(cart.cell) {
                self.trace(steps, Pose::of(cart), budget)?;
            }
            self.origin += 1;
        }
        self.found.riders.sort_unstable_by_key(|rider| rider.id);
        Some(mem::take(&mut self.found))
    }

    fn trace(&mut self, steps: &Steps, origin: Pose, budget: &mut Budget) -> Option<()> {
        let route = self.found.routes.len() as u32;
        let (mut phase, mut stride) = self.stopped.take().unwrap_or((0, steps.start(origin)));
        while phase == 0 || stride.pose != origin {
            let pose = stride.pose;
            if phase % MILESTONE_GAP == 0 {
                if budget.spend(MILESTONE_GAP as usize).is_none() {
                    self.stopped = Some((phase, stride));
                    return None;
                }
                self.found.milestones.push(pose);
            }
            if self.is_waiting(pose.cell) {
                self.board(pose, route, phase);
            }
            stride = step(steps, stride);
            if stride.pose.cell == pose.cell {
                self.found.loose_ends.push((route, phase));
            }
            phase += 1;
        }

        let (period, found) = (phase, &mut self.found);
        let elapsed = (self.tick % u64::from(period)) as u32;
        for rider in found.riders.iter_mut().rev().take_while(|rider| rider.route == route) {
            rider.start = (rider.start + period - elapsed) % period;
        }
        let first_milestone = found.milestones.len() as u32 - period.div_ceil(MILESTONE_GAP);
        found.routes.push(Route { period, first_milestone });
        Some(())
    }

    fn is_waiting(&self, cell: Cell) -> bool {
        self.waiting[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    /// Puts the cart in the cell of `pose` on the route, if it has that very pose.
    fn board(&mut self, pose: Pose, route: u32, phase: u32) {
        let cart = self.carts[self.carts.partition_point(|cart| cart.cell < pose.cell)];
        if Pose::of(cart) == pose {
            self.waiting[pose.cell as usize / 64] ^= 1 << (pose.cell % 64);
            self.found.riders.push(Rider { id: cart.id, route, start: phase });
        }
    }
}

/// One step along a route. At a loose end the cart enters its own cell again, from that side.
#[inline(always)]
fn step(steps: &Steps, stride: Stride) -> Stride {
    let enter = |stride: Stride| steps.enter(stride, steps.track().codes()[stride.ahead as usize]);
    let next = enter(stride);
    if next.pose.state != DERAILED {
        return next;
    }
    enter(Stride { pose: stride.pose.reversed(), ahead: stride.pose.cell })
}
