//! Walks the routes to find where they touch: the pairs of phases at which two carts collide.

use std::cmp::Reverse;

use super::contacts::Sieve;
use super::timetable::Timetable;
use crate::engine::budget::Budget;
use crate::engine::steps::Steps;
use crate::map::Cell;
use crate::rules::moves_before_occupant;

/// What a crossing found costs, in steps along a route.
const CROSSING_COST: usize = 3;

/// A route entering a cell.
#[derive(Clone, Copy, Debug)]
struct Visit {
    route: u32,
    phase: u32,
    from: Cell,
    /// The visit to the same cell before this one.
    earlier: Link,
}

/// One more than an index into the visits, or 0 for none.
type Link = u32;

/// The index of a route in the order of walking, and a phase of it.
type Place = (usize, u32);

/// Each move is checked against the earlier visits to its cell, and then noted as one itself. When
/// there is no more room for visits, the walk goes on to the end and then comes back for the rest.
#[derive(Debug)]
pub(super) struct Walker {
    /// The routes. Those with the fewest riders do the seeking, and so come last. The longest of
    /// them, often most of the work, comes last of all and leaves no notes.
    order: Vec<u32>,
    next: Place,
    /// Whether the last move went east or south.
    moved_first: bool,
    first_unnoted: Option<Place>,
    /// For each cell.
    latest: Vec<Link>,
    first_cell: Cell,
    visits: Vec<Visit>,
    room: usize,
}

impl Walker {
    pub fn new(steps: &Steps, timetable: &Timetable, room: usize) -> Self {
        let parties = timetable.riders.chunk_by(|a, b| a.route == b.route);
        let mut parties: Vec<_> = parties.map(|party| (party[0].route, party.len())).collect();
        parties
            .sort_unstable_by_key(|&(route, size)| (Reverse(size), timetable.routes.moves(route)));
        Self {
            order: parties.into_iter().map(|(route, _)| route).collect(),
            next: (0, 0),
            moved_first: false,
            first_unnoted: None,
            latest: vec![0; steps.track().span().len()],
            first_cell: steps.track().span().start,
            visits: Vec::new(),
            room,
        }
    }

    /// Hands the crossings to `sieve` for as long as the budget lasts.
    pub fn resume(
        &mut self,
        steps: &Steps,
        sieve: &mut Sieve,
        timetable: &mut Timetable,
        now: u64,
        budget: &mut Budget,
    ) -> Option<()> {
        let mut cells = Vec::new();
        loop {
            while let Some(&route) = self.order.get(self.next.0) {
                if self.next.1 < timetable.routes.moves(route) && !timetable.party(route).is_empty()
                {
                    timetable.routes.stretch(steps, route, self.next.1, &mut cells);
                    self.walk(&cells, sieve, timetable, now, budget)?;
                } else {
                    sieve.close_up_to(u32::MAX, timetable, now, budget);
                    (self.next, self.moved_first) = ((self.next.0 + 1, 0), false);
                }
            }
            let Some(place) = self.first_unnoted.take() else { return Some(()) };
            budget.spend(self.latest.len() / 16);
            self.latest.fill(0);
            self.visits.clear();
            self.next = place;
        }
    }

    /// Makes the next moves, which lead through `cells`.
    fn walk(
        &mut self,
        cells: &[Cell],
        sieve: &mut Sieve,
        timetable: &mut Timetable,
        now: u64,
        budget: &mut Budget,
    ) -> Option<()> {
        let route = self.order[self.next.0];
        let has_several = timetable.party(route).len() > 1;
        // Once the run has lasted a lap, all carts of this period have shown that they never meet.
        let period = timetable.routes.period(route);
        let has_cycled = u64::from(period) <= now;
        let may_meet_itself = has_several && !has_cycled;
        let needs_noting = may_meet_itself || self.next.0 + 1 < self.order.len();
        for (&from, &cell) in cells.iter().zip(&cells[1..]) {
            budget.check()?;
            budget.spend(1);
            let (phase, moves_first) = (self.next.1 + 1, moves_before_occupant(from, cell));
            let mut cross = |other: u32, phases: [u32; 2]| {
                budget.spend(CROSSING_COST);
                sieve.add([route, other], phases, now);
            };
            let has_room = self.visits.len() < self.room;
            let earlier = self.latest[(cell - self.first_cell) as usize];
            let mut link = earlier;
            while let Some(other) = self.visits.get((link as usize).wrapping_sub(1)) {
                link = other.earlier;
                let is_twin = has_cycled && timetable.routes.period(other.route) == period;
                if is_twin || (other.route == route && !has_several) {
                    continue;
                }
                // Both enter the cell, unless they come from the same one and have crashed there.
                if other.from != from {
                    cross(other.route, [phase, other.phase]);
                }
                // One moves first, so it hits the other in the tick in which that would have left.
                if moves_first {
                    cross(other.route, [phase, other.phase + 1]);
                }
                if moves_before_occupant(other.from, cell) {
                    cross(other.route, [phase + 1, other.phase]);
                }
            }
            // A cart right behind another hits it as soon as it gets to move first.
            if may_meet_itself && moves_first && !self.moved_first && has_room {
                cross(route, [phase, phase + 1]);
            }
            sieve.close_up_to(phase, timetable, now, budget);

            if needs_noting && has_room {
                self.visits.push(Visit { route, phase, from, earlier });
                self.latest[(cell - self.first_cell) as usize] = self.visits.len() as Link;
            } else if needs_noting {
                self.first_unnoted.get_or_insert(self.next);
            }
            (self.next.1, self.moved_first) = (phase, moves_first);
        }
        Some(())
    }
}
