//! Long runs: work out the carts' cycles and jump from one crash to the next.
//!
//! [`routes`] traces the cycles, [`crossings`] finds where they touch, [`contacts`] keeps the places
//! that matter, and [`timetable`] says when a cart meets another there. If none does, that is the
//! proof that the run is endless. [`survey`] takes these in turn, and [`jumps`] follows the result.

mod contacts;
mod crossings;
mod jumps;
mod queue;
mod routes;
mod survey;
mod timetable;

pub(super) use jumps::Long;
pub(super) use survey::Survey;
