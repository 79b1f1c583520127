//! Long runs: work out the carts' cycles and jump from one crash to the next.
//!
//! [`routes`] traces the cycles, [`crossings`] finds where they touch and [`forecast`] finds when
//! two carts are there together. A forecast without meetings proves that there will be none.

mod crossings;
mod forecast;
mod routes;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::budget::{Budget, SORT_COST, has_thinned};
use super::meeting::Meeting;
use super::steps::Steps;
use crate::map::Runner;
use crossings::Crossing;
use routes::{Rider, Routes, Tracer};

/// The stages of analysis that are done. They stay true as carts drop out, so none is done twice.
#[derive(Debug, Default)]
pub(super) struct Survey {
    tracer: Option<Tracer>,
    routes: Option<Arc<Routes>>,
    crossings: Option<Arc<Vec<Crossing>>>,
}

impl Clone for Survey {
    /// Shares the finished stages, and leaves out the one under way.
    fn clone(&self) -> Self {
        Self { tracer: None, routes: self.routes.clone(), crossings: self.crossings.clone() }
    }
}

impl Survey {
    /// Takes the analysis as far as the budget allows, and to a forecast if it can.
    pub fn forecast(
        &mut self,
        steps: &Steps,
        carts: &[Runner],
        now: u64,
        budget: &mut Budget,
    ) -> Option<Long> {
        budget.spend(SORT_COST * carts.len())?;
        if self.routes.is_none() {
            // Rather start again than trace the routes of many wrecks.
            self.tracer.take_if(|tracer| has_thinned(tracer.cart_count(), carts.len()));
            let tracer = self.tracer.get_or_insert_with(|| Tracer::new(steps, carts.to_vec(), now));
            self.routes = Some(tracer.resume(steps, budget)?.into());
            self.tracer = None;
        }
        let routes = self.routes.clone()?;
        let mut riders: Vec<Rider> = carts.iter().map(|cart| routes.rider(cart.id)).collect();
        riders.sort_unstable_by_key(|rider| rider.route);
        if self.crossings.is_none() {
            self.crossings = Some(crossings::find(steps, &routes, &riders, now, budget)?.into());
        }
        let meetings = forecast::meetings(&routes, self.crossings.as_ref()?, &riders, now, budget)?;
        let riders = riders.into_iter().map(|rider| (rider.id, rider)).collect();
        Some(Long { routes, riders, meetings })
    }
}

/// Carts that follow a forecast. None is placed on the track until somebody needs it.
#[derive(Clone, Debug)]
pub(super) struct Long {
    routes: Arc<Routes>,
    riders: BTreeMap<u32, Rider>,
    /// The earliest last. The first cart of each is the one that it was forecast for.
    meetings: Vec<Meeting>,
}

impl Long {
    pub fn carts(&self, steps: &Steps, now: u64) -> impl Iterator<Item = Runner> {
        self.riders.values().map(move |&rider| self.routes.cart(steps, rider, now))
    }

    /// Whether the forecast can say what happens in `tick`. It cannot once a cart outlives the one
    /// that it was to meet, nor at a loose end, where a cart may hit another instead of derailing.
    pub fn covers(&self, tick: u64) -> bool {
        self.due_by(tick).all(|[seeker, other]| seeker != other && self.riders.contains_key(&other))
    }

    /// Goes up to the next meeting or `max_ticks`, and says how far that was. The forecast must
    /// cover the next tick, and this stops short of one that it does not.
    pub fn advance(
        &self,
        steps: &Steps,
        now: u64,
        max_ticks: u64,
        suspects: &mut Vec<Runner>,
    ) -> u64 {
        let limit = now + max_ticks;
        let tick = self.meetings.last().map_or(limit, |meeting| meeting.tick.min(limit));
        if !self.covers(tick) {
            return tick - 1 - now;
        }
        let mut ids: Vec<u32> = self.due_by(tick).flatten().collect();
        ids.sort_unstable();
        ids.dedup();
        suspects.extend(ids.iter().map(|id| self.routes.cart(steps, self.riders[id], tick - 1)));
        tick - now
    }

    pub fn remove(&mut self, wreck: u32) {
        self.riders.remove(&wreck);
        while self.meetings.pop_if(|meeting| !self.riders.contains_key(&meeting.carts[0])).is_some()
        {
        }
    }

    /// The carts of each meeting up to `tick` that was forecast for a cart that is still running.
    fn due_by(&self, tick: u64) -> impl Iterator<Item = [u32; 2]> {
        let due = self.meetings.iter().rev().take_while(move |meeting| meeting.tick <= tick);
        due.map(|meeting| meeting.carts).filter(|[seeker, _]| self.riders.contains_key(seeker))
    }
}
