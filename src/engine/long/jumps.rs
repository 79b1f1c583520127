//! Goes from one meeting to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::contacts::Contacts;
use super::routes::Rider;
use super::timetable::Timetable;
use crate::engine::budget::{Budget, SEARCH_COST};
use crate::engine::steps::Steps;
use crate::map::Runner;

/// Jumping may cost about as much as the stepping that it saves: a step for every so many moves.
const MOVES_PER_STEP: u64 = 2;

/// Carts that follow a forecast. None is placed on the track until somebody needs it.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Long {
    timetable: Timetable,
    contacts: Arc<Contacts>,
    /// For each seeker, a tick before which it finds nobody. Crashes can only put that off, so it
    /// needs another look only when it is the earliest.
    agenda: BinaryHeap<Reverse<(u64, Rider)>>,
    /// The next tick to stop at, and who may crash or derail in it.
    stop: u64,
    suspects: Vec<Rider>,
    running: u64,
    budget: Budget,
}

impl Long {
    pub(super) fn new(
        timetable: Timetable,
        contacts: Arc<Contacts>,
        now: u64,
        budget: Budget,
    ) -> Self {
        let has_prospects = |rider: &&Rider| {
            contacts.of(rider.route).next().is_some() || timetable.routes.is_open(rider.route)
        };
        let seekers = timetable.riders.iter().filter(has_prospects);
        let agenda = seekers.map(|&rider| Reverse((now + 1, rider))).collect();
        let running = timetable.riders.len() as u64;
        Self { timetable, contacts, agenda, stop: now, suspects: Vec::new(), running, budget }
    }

    pub fn carts(&self, steps: &Steps, now: u64) -> impl Iterator<Item = Runner> {
        self.timetable.running().map(move |rider| self.timetable.routes.cart(steps, rider, now))
    }

    /// Works out the next stop. `false` if it cannot afford to, or the contacts reach no further.
    pub fn plan(&mut self, now: u64) -> bool {
        if self.stop > now {
            return true;
        }
        self.suspects.clear();
        self.stop = self.contacts.horizon.map_or(u64::MAX, |horizon| horizon - 1);
        let mut derails = false;
        while let Some(&Reverse((bound, seeker))) = self.agenda.peek()
            && bound <= self.stop
        {
            if self.budget.check().is_none() && self.suspects.is_empty() {
                self.stop = bound - 1;
                break;
            }
            self.agenda.pop();
            let Some((wait, others)) = self.next_meeting(seeker, now) else { continue };
            let mut tick = now + wait;
            if tick == bound {
                derails |= self.timetable.routes.ticks_to_loose_end(seeker, now) == Some(wait);
                self.suspects.extend(others.into_iter().chain([seeker]));
                (self.stop, tick) = (tick, tick + 1);
            }
            self.agenda.push(Reverse((tick, seeker)));
        }
        // A loose end may lead onto a rail that lies across the way, and anybody may be there.
        if derails {
            self.budget.spend(SEARCH_COST * self.timetable.riders.len());
            self.suspects = self.timetable.running().collect();
        }
        self.suspects.sort_unstable();
        self.suspects.dedup();
        self.stop > now
    }

    /// Goes up to the planned stop or `max_ticks`, and says how far that was.
    pub fn advance(
        &mut self,
        steps: &Steps,
        now: u64,
        max_ticks: u64,
        suspects: &mut Vec<Runner>,
    ) -> u64 {
        let ticks = max_ticks.min(self.stop - now);
        if now + ticks == self.stop {
            let place = |&rider: &Rider| self.timetable.routes.cart(steps, rider, self.stop - 1);
            suspects.extend(self.suspects.iter().map(place));
        }
        self.budget.earn(ticks.saturating_mul(self.running) / MOVES_PER_STEP);
        ticks
    }

    pub fn remove(&mut self, wreck: u32) {
        self.timetable.is_running[wreck as usize] = false;
        self.running -= 1;
    }

    /// In how many ticks a cart next finds another or a loose end, and all whom it finds then.
    fn next_meeting(&mut self, seeker: Rider, now: u64) -> Option<(u64, Vec<Rider>)> {
        self.budget.spend(SEARCH_COST);
        if !self.timetable.is_running[seeker.id as usize] {
            return None;
        }
        let mut soonest = self.timetable.routes.ticks_to_loose_end(seeker, now);
        let mut others = Vec::new();
        for contact in self.contacts.of(seeker.route) {
            let meeting = self.timetable.first_meeting(seeker, contact, now, &mut self.budget);
            let Some((wait, other)) = meeting else { continue };
            if soonest.is_none_or(|soonest| wait < soonest) {
                soonest = Some(wait);
                others.clear();
            }
            if soonest == Some(wait) {
                others.push(other);
            }
        }
        Some((soonest?, others))
    }
}
