//! From crossings to ticks: when each cart first meets another, by the Chinese remainder theorem.

use std::cmp::Reverse;

use num_integer::{ExtendedGcd, Integer};

use super::crossings::{Crossing, have_cycled};
use super::routes::{Rider, Routes};
use crate::engine::budget::Budget;
use crate::engine::meeting::Meeting;

/// What a search with a few divisions costs, in steps along a route.
const SEARCH_COST: usize = 8;

/// The earliest meetings after `now`, the earliest last, of `riders`, which are grouped by route.
///
/// Of two routes, only the riders of the first look for meetings, and each keeps just its earliest.
/// So the forecast holds until a rider outlives the one that it was to meet. A cart that reaches a
/// loose end meets itself.
pub(super) fn meetings(
    routes: &Routes,
    crossings: &[Crossing],
    riders: &[Rider],
    now: u64,
    budget: &mut Budget,
) -> Option<Vec<Meeting>> {
    budget.spend(SEARCH_COST * riders.len() + crossings.len())?;
    let party = |route: u32| {
        riders.partition_point(|rider| rider.route < route)
            ..riders.partition_point(|rider| rider.route <= route)
    };
    let mut earliest = vec![u64::MAX; riders.len()];
    let mut found: Vec<(usize, u64, u32)> = Vec::new();
    let mut note = |seeker: usize, wait: u64, other: u32| {
        if wait <= earliest[seeker] {
            earliest[seeker] = wait;
            found.push((seeker, wait, other));
        }
    };

    for (seeker, &rider) in riders.iter().enumerate() {
        if let Some(wait) = routes.ticks_to_loose_end(rider, now) {
            note(seeker, wait, rider.id);
        }
    }
    // Routes of one period share the work of ranking the riders of a route that they cross.
    let gearing = |crossing: &Crossing| (crossing.routes[1], routes.period(crossing.routes[0]));
    for group in crossings.chunk_by(|a, b| gearing(a) == gearing(b)) {
        let periods = group[0].routes.map(|route| routes.period(route));
        let links = || group.chunk_by(|a, b| a.routes == b.routes);
        if have_cycled(periods, now) || links().all(|link| party(link[0].routes[0]).is_empty()) {
            continue;
        }
        let gears = Gears::new(periods);
        let target =
            |&rider: &Rider| Target { place: gears.place(routes.phase(rider, now)), id: rider.id };
        let mut targets: Vec<Target> =
            riders[party(group[0].routes[1])].iter().map(target).collect();
        budget.spend(SEARCH_COST * (1 + targets.len()))?;
        targets.sort_unstable_by_key(|target| target.place);
        let classes: Vec<&[Target]> = targets.chunk_by(|a, b| a.place.0 == b.place.0).collect();

        for link in links() {
            let lags: Vec<&[Crossing]> = link.chunk_by(|a, b| a.lag == b.lag).collect();
            for seeker in party(link[0].routes[0]) {
                budget.spend(SEARCH_COST * classes.len().min(lags.len()))?;
                let phase = routes.phase(riders[seeker], now);
                for (crossings, class) in gears.in_step(phase, &lags, &classes) {
                    budget.spend(SEARCH_COST * crossings.len())?;
                    for crossing in crossings {
                        let (wait, other) = gears.first_meeting(phase, crossing.phases, class);
                        note(seeker, wait, other);
                    }
                }
            }
        }
    }

    let mut meetings: Vec<Meeting> = found
        .into_iter()
        .filter(|&(seeker, wait, _)| wait == earliest[seeker])
        .filter_map(|(seeker, wait, other)| {
            Some(Meeting { tick: now.checked_add(wait)?, carts: [riders[seeker].id, other] })
        })
        .collect();
    meetings.sort_unstable_by_key(|meeting| Reverse(meeting.tick));
    Some(meetings)
}

/// A rider of the second route.
struct Target {
    place: (u32, u32),
    id: u32,
}

/// Two routes turning together. In each lap of the first, the second gains a whole period of the
/// first: that keeps its phase's class modulo `gcd`, and visits all of the class in `laps` laps.
struct Gears {
    periods: [u32; 2],
    gcd: u32,
    laps: u32,
    /// How many laps gain exactly `gcd`.
    inverse: u64,
}

impl Gears {
    fn new(periods: [u32; 2]) -> Self {
        let ExtendedGcd { gcd, x, .. } = i64::from(periods[0]).extended_gcd(&periods[1].into());
        let laps = periods[1] / gcd as u32;
        Self { periods, gcd: gcd as u32, laps, inverse: x.rem_euclid(laps.into()) as u64 }
    }

    /// The class of a phase of the second route, and a rank in it that grows by one each lap.
    fn place(&self, phase: u32) -> (u32, u32) {
        let rank = u64::from(phase / self.gcd) * self.inverse % u64::from(self.laps);
        (phase % self.gcd, rank as u32)
    }

    /// Pairs the crossings of each lag with the class of targets that has that lag to a cart at
    /// `phase`. Walks the shorter list and searches the longer, as either can be huge.
    fn in_step<'a>(
        &self,
        phase: u32,
        lags: &[&'a [Crossing]],
        classes: &[&'a [Target]],
    ) -> impl Iterator<Item = (&'a [Crossing], &'a [Target])> {
        let own = phase % self.gcd;
        (0..lags.len().min(classes.len())).filter_map(move |index| {
            if lags.len() < classes.len() {
                let class = (own + lags[index][0].lag) % self.gcd;
                let found = classes.binary_search_by_key(&class, |class| class[0].place.0);
                Some((lags[index], classes[found.ok()?]))
            } else {
                let lag = (classes[index][0].place.0 + self.gcd - own) % self.gcd;
                let found = lags.binary_search_by_key(&lag, |crossings| crossings[0].lag);
                Some((lags[found.ok()?], classes[index]))
            }
        })
    }

    /// How long until a cart at `phase` is at `crossing` together with one of `class`, and which.
    /// Periods are below 2^31, so the wait is below 2^62.
    fn first_meeting(&self, phase: u32, crossing: [u32; 2], class: &[Target]) -> (u64, u32) {
        let [own, other] = self.periods;
        let arrival = (crossing[0] + own - 1 - phase) % own + 1;
        // A target in this place would be there on the first arrival, and one a rank lower a lap on.
        let wanted = self.place((crossing[1] + other - arrival % other) % other);
        let above = class.partition_point(|target| target.place <= wanted);
        let target = &class[above.checked_sub(1).unwrap_or(class.len() - 1)];
        let laps = (wanted.1 + self.laps - target.place.1) % self.laps;
        (u64::from(arrival) + u64::from(laps) * u64::from(own), target.id)
    }
}
