//! The places where routes touch, as pairs of phases that two carts must not reach together.

use std::cmp::Reverse;

use num_integer::Integer;

use super::routes::{Rider, Routes};
use crate::engine::budget::{Budget, SORT_COST};
use crate::engine::steps::Steps;
use crate::map::Cell;
use crate::rules::moves_before_occupant;

/// Carts on `routes` collide in the tick that would bring them to `phases`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// The one with fewer riders comes first. They may be the same route.
    pub routes: [u32; 2],
    /// The second phase less the first, modulo the greatest common divisor of the periods. Two
    /// carts keep their own such lag for ever, so they can only meet where it is the same.
    pub lag: u32,
    pub phases: [u32; 2],
}

/// A route entering a cell.
#[derive(Clone, Copy)]
struct Visit {
    cell: Cell,
    from: Cell,
    route: u32,
    phase: u32,
}

/// Whether carts with these periods have been through all their joint poses by tick `now`. If both
/// are still running, they have then shown that they never meet.
pub(super) fn have_cycled(periods: [u32; 2], now: u64) -> bool {
    u64::from(periods[0]).lcm(&u64::from(periods[1])) <= now
}

/// Every crossing at which two of `riders`, grouped by route, might still meet.
/// They are sorted by the second route, the period of the first, the first, and the lag.
pub(super) fn find(
    steps: &Steps,
    routes: &Routes,
    riders: &[Rider],
    now: u64,
    budget: &mut Budget,
) -> Option<Vec<Crossing>> {
    let [_, .., last] = riders else { return Some(Vec::new()) };
    let mut parties: Vec<&[Rider]> = riders.chunk_by(|a, b| a.route == b.route).collect();
    let mut party_sizes = vec![0; last.route as usize + 1];
    for party in &parties {
        budget.spend(routes.period(party[0].route) as usize / 2)?;
        party_sizes[party[0].route as usize] = party.len() as u32;
    }
    let mut visits = shared_visits(steps, routes, &mut parties, now, budget)?;
    visits.sort_unstable_by_key(|visit| visit.cell);

    let mut crossings = Vec::new();
    let mut add = |mut sides: [(u32, u32); 2]| {
        sides.sort_by_key(|&(route, _)| (party_sizes[route as usize], route));
        let [(a, phase_a), (b, phase_b)] = sides;
        let periods = [routes.period(a), routes.period(b)];
        if (a != b || party_sizes[a as usize] > 1) && !have_cycled(periods, now) {
            budget.spend(SORT_COST)?;
            let phases = [phase_a % periods[0], phase_b % periods[1]];
            let gcd = periods[0].gcd(&periods[1]);
            let lag = (phases[1] + gcd - phases[0] % gcd) % gcd;
            crossings.push(Crossing { routes: [a, b], lag, phases });
        }
        Some(())
    };
    for in_one_cell in visits.chunk_by(|a, b| a.cell == b.cell) {
        for a in in_one_cell {
            for b in in_one_cell {
                // Both enter the cell. Each pair counts once, and two from one cell have crashed there.
                if a.from < b.from {
                    add([(a.route, a.phase), (b.route, b.phase)])?;
                }
                // `a` moves first, so it hits `b` in the tick in which that would have left.
                if moves_before_occupant(a.from, a.cell) {
                    add([(a.route, a.phase), (b.route, b.phase + 1)])?;
                }
            }
        }
    }
    crossings.sort_unstable_by_key(|&Crossing { routes: [a, b], lag, .. }| {
        (b, routes.period(a), a, lag)
    });
    Some(crossings)
}

const NOBODY: u32 = 0;
const SHARED: u32 = u32::MAX;

/// The visits to cells where carts might meet. Storing all visits would take 200 bytes a junction,
/// so a first walk notes an owner for each cell, and a second one keeps visits to shared cells.
fn shared_visits(
    steps: &Steps,
    routes: &Routes,
    parties: &mut [&[Rider]],
    now: u64,
    budget: &mut Budget,
) -> Option<Vec<Visit>> {
    // Routes of one period that have cycled count as one owner. A period is below 2^31.
    let identity = |party: &[Rider]| {
        let (route, period) = (party[0].route, routes.period(party[0].route));
        let cycled = have_cycled([period; 2], now);
        (route, if cycled { period } else { 1 << 31 | route }, !cycled && party.len() > 1)
    };
    parties.sort_by_key(|party| Reverse(routes.period(party[0].route)));

    let mut owners = vec![NOBODY; steps.track().codes().len()];
    for (rank, (route, owner, may_meet_itself)) in parties.iter().copied().map(identity).enumerate()
    {
        // The longest route, often most of the work, leaves no marks. It is the first to be walked
        // again below, where it finds the others' marks and makes those cells shared in time.
        if rank > 0 || may_meet_itself {
            routes.for_each_move(steps, route, |_, _, cell| {
                let mark = &mut owners[cell as usize];
                let is_own = *mark == NOBODY || (*mark == owner && !may_meet_itself);
                *mark = if is_own { owner } else { SHARED };
                Some(())
            });
        }
    }

    let mut visits = Vec::new();
    for &party in &*parties {
        let (route, owner, may_meet_itself) = identity(party);
        let tailgating = may_meet_itself && has_tailgater(routes, party);
        let mut moved_first = false;
        routes.for_each_move(steps, route, |phase, from, cell| {
            let mark = &mut owners[cell as usize];
            if *mark != NOBODY && *mark != owner {
                *mark = SHARED;
            }
            // A cart right behind another hits it wherever it first gets to move before it.
            let moves_first = moves_before_occupant(from, cell);
            if *mark == SHARED || (tailgating && moves_first && !moved_first) {
                budget.spend(SORT_COST)?;
                visits.push(Visit { cell, from, route, phase });
            }
            moved_first = moves_first;
            Some(())
        })?;
    }
    Some(visits)
}

fn has_tailgater(routes: &Routes, party: &[Rider]) -> bool {
    let period = routes.period(party[0].route);
    let mut phases: Vec<u32> = party.iter().map(|&rider| routes.phase(rider, 0)).collect();
    phases.sort_unstable();
    phases.push(phases[0] + period);
    phases.windows(2).any(|pair| pair[1] - pair[0] == 1)
}
