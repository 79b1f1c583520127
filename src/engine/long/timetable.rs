//! From contacts to ticks: when a cart first meets another there.

use std::ops::Range;
use std::sync::Arc;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::queue::Queue;
use super::routes::{Rider, Routes};
use crate::engine::budget::{Budget, SEARCH_COST};
use crate::map::Runner;

/// An empty queue takes as much memory and time as this many riders in one.
const QUEUE_OVERHEAD: usize = 12;

/// Riders of `routes` collide in the tick that would bring them to `phases`. Where the routes run
/// head on, they also do with the first phase one higher and the second one lower, and so on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The riders of the first *seek* those of the second. They may be the same route.
    pub routes: [u32; 2],
    pub phases: [u32; 2],
    /// How many pairs of phases that makes.
    pub length: u32,
}

/// The riders of one route.
#[derive(Clone, Copy, Debug, Default)]
struct Party {
    first: u32,
    count: u32,
    /// That of the first, when the timetable was made.
    phase: u32,
    /// The greatest common divisor of the distances between them, and of a closed route's period.
    spacing: u32,
}

/// In how many ticks a seeker meets a cart, and which.
pub(super) type Meeting = (u64, Rider);

#[derive(Clone, Debug)]
pub(super) struct Timetable {
    pub routes: Arc<Routes>,
    /// Route by route, with those that have crashed since this was made.
    pub riders: Vec<Rider>,
    /// By the cart's number.
    pub is_running: Vec<bool>,
    /// By route.
    parties: Vec<Party>,
    /// By route and stride, made when they are needed and all dropped when they outgrow their room.
    queues: FxHashMap<(u32, u32), Queue>,
    queued: usize,
    room: usize,
}

impl Timetable {
    pub fn new(routes: &Arc<Routes>, carts: &[Runner], now: u64, room: usize) -> Self {
        let numbers = routes.riders().iter().map(|rider| rider.id as usize + 1).max();
        let mut is_running = vec![false; numbers.unwrap_or(0)];
        carts.iter().for_each(|cart| is_running[cart.id as usize] = true);
        let riders = routes.riders().iter().filter(|rider| is_running[rider.id as usize]);
        let riders: Vec<Rider> = riders.copied().collect();

        let mut parties = vec![Party::default(); routes.count()];
        for (index, &rider) in (0..).zip(&riders) {
            let (party, phase) = (&mut parties[rider.route as usize], routes.phase(rider, now));
            if party.count == 0 {
                let spacing =
                    if routes.is_open(rider.route) { 0 } else { routes.period(rider.route) };
                *party = Party { first: index, count: 0, phase, spacing };
            }
            party.spacing = party.spacing.gcd(&phase.abs_diff(party.phase));
            party.count += 1;
        }
        // Each rider may be wanted in two queues at once.
        let (room, queues) = (room + 2 * carts.len(), FxHashMap::default());
        Self { routes: routes.clone(), riders, is_running, parties, queues, queued: 0, room }
    }

    pub fn running(&self) -> impl Iterator<Item = Rider> {
        self.riders.iter().copied().filter(|rider| self.is_running[rider.id as usize])
    }

    /// For each seeker that meets somebody at a contact, the first tick in which it does.
    pub fn meetings(
        &mut self,
        contact: Contact,
        now: u64,
        budget: &mut Budget,
    ) -> impl Iterator<Item = u64> {
        budget.spend(SEARCH_COST);
        let seekers =
            if self.is_ruled_out(&contact, now) { 0..0 } else { self.party(contact.routes[0]) };
        seekers.filter_map(move |seeker| {
            Some(now + self.first_meeting(self.riders[seeker], &contact, now, budget)?.0)
        })
    }

    /// Two quick proofs that no carts meet at a contact, however many there are.
    fn is_ruled_out(&self, contact: &Contact, now: u64) -> bool {
        let [own, other] = contact.routes.map(|route| self.parties[route as usize]);
        if own.count == 0 || other.count == 0 {
            return true;
        }
        // Up to a multiple of their spacing, any two riders have the same difference of phases.
        let [own_phase, other_phase] = contact.phases.map(i64::from);
        let mismatch = (other_phase - own_phase) - (i64::from(other.phase) - i64::from(own.phase));
        let spacing = i64::from(own.spacing.gcd(&other.spacing).max(1));
        // Each further pair of phases takes two off the mismatch.
        let is_made_up = |gap: i64| gap % 2 == 0 && gap / 2 < contact.length.into();
        let gap = mismatch.rem_euclid(spacing);
        let is_in_step = is_made_up(gap) || is_made_up(gap + spacing);
        // Carts that have been through all their joint poses have shown that they never meet.
        !is_in_step || self.joint_period(contact) <= now
    }

    fn joint_period(&self, contact: &Contact) -> u64 {
        let [own, other] = contact.routes.map(|route| u64::from(self.routes.period(route)));
        if own == other { own } else { own.lcm(&other) }
    }

    /// A seeker's first meeting at a contact after `now`. Periods are at most 2^31, so it is at most
    /// 2^62 ticks and a lap away.
    pub fn first_meeting(
        &mut self,
        seeker: Rider,
        contact: &Contact,
        now: u64,
        budget: &mut Budget,
    ) -> Option<Meeting> {
        let [period, other_period] =
            contact.routes.map(|route| u64::from(self.routes.period(route)));
        let [entrance, other_phase] = contact.phases.map(u64::from);
        let length = u64::from(contact.length);
        // How far past the entrance the next tick takes the seeker.
        let inside =
            (u64::from(self.routes.phase(seeker, now)) + 1 + period - entrance % period) % period;
        let joint_period = if length > 1 { self.joint_period(contact) } else { 0 };
        // Who would be at the contact's pair number `index` in `wait` ticks, or so many strides later.
        let mut first_at = |index: u64, wait: u64, stride: u64| {
            let elapsed = (now % other_period + wait + index) % other_period;
            let wanted = (other_phase + other_period - elapsed) % other_period;
            let (strides, other) =
                self.first_at(contact.routes[1], stride as u32, wanted as u32, budget)?;
            Some((u64::from(strides), other))
        };

        // Head on, carts close in by two phases a tick, so one search covers a whole passage.
        let under_way = (inside < length).then_some((inside, 1));
        let later = (1..).map(|lap: u64| (0, 1 + lap * period - inside));
        for (index, wait) in under_way.into_iter().chain(later).take(length as usize - 1) {
            if wait > joint_period {
                return None;
            }
            match first_at(index, wait, 2)? {
                (ticks, other) if index + ticks < length => return Some((wait + ticks, other)),
                _ => {}
            }
        }
        // One search covers all laps for one pair of phases, which is quicker if those are fewer.
        let at_pair = |index: u64| {
            let wait = (index + period - inside) % period + 1;
            first_at(index, wait, period).map(|(laps, other)| (wait + laps * period, other))
        };
        (0..length).filter_map(at_pair).min()
    }

    /// Where the riders of a route are in the list.
    pub fn party(&self, route: u32) -> Range<usize> {
        let Party { first, count, .. } = self.parties[route as usize];
        first as usize..(first + count) as usize
    }

    fn first_at(
        &mut self,
        route: u32,
        stride: u32,
        wanted: u32,
        budget: &mut Budget,
    ) -> Option<(u32, Rider)> {
        budget.spend(SEARCH_COST);
        if self.queued > self.room && !self.queues.contains_key(&(route, stride)) {
            (self.queues, self.queued) = Default::default();
        }
        let riders = &self.riders[self.party(route)];
        let queue = self.queues.entry((route, stride)).or_insert_with(|| {
            self.queued += QUEUE_OVERHEAD + riders.len();
            budget.spend(SEARCH_COST / 2 * (QUEUE_OVERHEAD + riders.len()));
            Queue::new(self.routes.period(route), stride, riders)
        });
        queue.first_at(wanted, &self.is_running)
    }
}
