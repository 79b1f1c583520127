//! The analysis that comes before a jump, a stage at a time and as the budget allows.

use std::sync::Arc;

use super::contacts::{Contacts, Sieve};
use super::crossings::Walker;
use super::jumps::Long;
use super::routes::{Routes, Tracer};
use super::timetable::Timetable;
use crate::engine::budget::{Budget, has_thinned};
use crate::engine::steps::Steps;
use crate::map::Runner;

/// What it has found stays true as carts drop out, so it goes on from where it stopped.
#[derive(Debug, Default)]
pub(in crate::engine) struct Survey {
    tracer: Option<Box<Tracer>>,
    routes: Option<Arc<Routes>>,
    search: Option<Box<Search>>,
    contacts: Option<Arc<Contacts>>,
}

#[derive(Debug)]
struct Search {
    /// How many there were when it began.
    carts: usize,
    walker: Walker,
    sieve: Sieve,
}

impl Clone for Survey {
    /// Shares the finished stages, and leaves out the one under way.
    fn clone(&self) -> Self {
        Self { routes: self.routes.clone(), contacts: self.contacts.clone(), ..Self::default() }
    }
}

impl Survey {
    /// Goes as far as the budget allows, and to a first jump if it can. `room` is how many visits
    /// it may store, which sets the size of its other stores too.
    pub fn forecast(
        &mut self,
        steps: &Steps,
        carts: &[Runner],
        now: u64,
        room: usize,
        budget: &mut Budget,
    ) -> Option<Long> {
        budget.spend(2 * carts.len());
        budget.check()?;
        // Rather start a stage again than work for many wrecks.
        self.tracer.take_if(|tracer| has_thinned(tracer.cart_count(), carts.len()));
        self.search.take_if(|search| has_thinned(search.carts, carts.len()));
        self.contacts.take_if(|contacts| contacts.horizon.is_some_and(|tick| tick <= now + 1));

        if self.routes.is_none() {
            let start = || Tracer::new(steps, carts.to_vec(), now).into();
            self.routes = Some(self.tracer.get_or_insert_with(start).resume(steps, budget)?.into());
            self.tracer = None;
        }
        let mut timetable = Timetable::new(self.routes.as_ref()?, carts, now, room / 4);
        if self.contacts.is_none() {
            let mut search = self.search.take().unwrap_or_else(|| {
                let walker = Walker::new(steps, &timetable, room);
                Search { carts: carts.len(), walker, sieve: Sieve::new((room / 4).max(2)) }.into()
            });
            let Search { walker, sieve, .. } = &mut *search;
            if carts.len() > 1 && walker.resume(steps, sieve, &mut timetable, now, budget).is_none()
            {
                self.search = Some(search);
                return None;
            }
            self.contacts = Some(search.sieve.finish().into());
        }
        let mut long = Long::new(timetable, self.contacts.clone()?, now, *budget);
        long.plan(now).then_some(long)
    }
}
