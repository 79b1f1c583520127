//! How people get the puzzle wrong: a [`catalogue`] of mistakes, and a [`Replay`] that makes them.
//!
//! The replay is a simulator of its own because it must break the rules in ways that the engine's
//! paths rely on never happening. A test holds it to the engine when it is given no mistake.

pub mod catalogue;
mod divergence;
mod replay;
mod search;
#[cfg(test)]
mod tests;

pub use catalogue::{Form, MISTAKES, Mistake, Theory, names};
pub use divergence::Divergence;
pub use replay::{Prediction, Replay, misprint, work_of};
pub use search::{search, singles};
