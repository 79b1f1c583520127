//! How people get the puzzle wrong: a catalogue of mistakes, and a replay that makes them.
//!
//! The replay is a simulator of its own because it must break the rules in ways that the engine's
//! paths rely on never happening. A test holds it to the engine when it is given no mistake.

mod catalogue;
mod divergence;
mod prediction;
mod quirk;
mod rails;
mod replay;
mod run;
mod search;
#[cfg(test)]
mod tests;
mod theory;

pub use catalogue::{MISTAKES, Mistake};
pub use divergence::Divergence;
pub use prediction::{Prediction, Stage};
pub use run::MistakenRun;
pub use search::{Fit, search};
pub use theory::{Form, Theory};
