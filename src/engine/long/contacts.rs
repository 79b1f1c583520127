//! Boils crossings down to the few contacts at which carts will meet.

use rustc_hash::FxHashMap;

use super::timetable::{Contact, Timetable};
use crate::engine::budget::Budget;

/// Notes of the last crossings only save work, so they are dropped when there are this many.
const MOST_NOTES: usize = 256;

/// Every contact at which two carts meet before the `horizon`, and perhaps others.
#[derive(Debug)]
pub(super) struct Contacts {
    list: Vec<Contact>,
    /// `None` if they are all here.
    pub horizon: Option<u64>,
}

impl Contacts {
    /// Those at which the riders of a route do the seeking.
    pub fn of(&self, route: u32) -> impl Iterator<Item = &Contact> {
        let first = self.list.partition_point(|contact| contact.routes[0] < route);
        self.list[first..].iter().take_while(move |contact| contact.routes[0] == route)
    }
}

/// Takes the crossings of one route after another, in order of its phases.
#[derive(Debug)]
pub(super) struct Sieve {
    kept: Contacts,
    room: usize,
    /// Contacts that the next crossings may still lengthen.
    growing: Vec<Contact>,
    /// For two routes and a difference of their phases, the first one's phase at the last crossing.
    last_crossed: FxHashMap<([u32; 2], u32), u32>,
}

impl Sieve {
    pub fn new(room: usize) -> Self {
        Self {
            kept: Contacts { list: Vec::new(), horizon: None },
            room,
            growing: Vec::new(),
            last_crossed: FxHashMap::default(),
        }
    }

    pub fn add(&mut self, routes: [u32; 2], phases: [u32; 2], now: u64) {
        let ends_here = |contact: &&mut Contact| {
            let Contact { phases: [own, other], length, .. } = **contact;
            contact.routes == routes && [own + length, other] == [phases[0], phases[1] + length]
        };
        if let Some(contact) = self.growing.iter_mut().find(ends_here) {
            contact.length += 1;
            return;
        }
        // Two carts that would collide here have done so already at an earlier crossing with the
        // same difference of phases, provided that the run has been going for long enough.
        if self.last_crossed.len() >= MOST_NOTES {
            self.last_crossed.clear();
        }
        let last = self.last_crossed.insert((routes, phases[1].wrapping_sub(phases[0])), phases[0]);
        let gap = last.and_then(|last| phases[0].checked_sub(last));
        if gap.is_none_or(|gap| u64::from(gap) > now) {
            self.growing.push(Contact { routes, phases, length: 1 });
        }
    }

    /// Judges the contacts that no crossing after `phase` can lengthen.
    #[inline]
    pub fn close_up_to(
        &mut self,
        phase: u32,
        timetable: &mut Timetable,
        now: u64,
        budget: &mut Budget,
    ) {
        let is_over = |contact: &Contact| contact.phases[0] + contact.length <= phase;
        while let Some(index) = self.growing.iter().position(is_over) {
            let contact = self.growing.swap_remove(index);
            self.judge(contact, timetable, now, budget);
        }
    }

    pub fn finish(mut self) -> Contacts {
        self.kept.list.sort_unstable_by_key(|contact| contact.routes);
        self.kept
    }

    /// Keeps a contact if carts meet there before the horizon. When that overfills the room, the
    /// half that is used later is dropped, and the horizon comes nearer.
    fn judge(
        &mut self,
        contact: Contact,
        timetable: &mut Timetable,
        now: u64,
        budget: &mut Budget,
    ) {
        let Contacts { list, horizon } = &mut self.kept;
        let is_in_time = |tick: u64| horizon.is_none_or(|horizon| tick < horizon);
        if timetable.meetings(contact, now, budget).any(is_in_time) {
            list.push(contact);
        }
        if list.len() >= self.room {
            let mut first_use = |contact: &Contact| {
                timetable.meetings(*contact, now, budget).min().unwrap_or(u64::MAX)
            };
            list.sort_by_cached_key(&mut first_use);
            let half = list.len() / 2;
            *horizon = Some(first_use(&list[half]).min(horizon.unwrap_or(u64::MAX)));
            list.truncate(half);
        }
    }
}
