//! How people get the puzzle wrong: a [`catalogue`] of mistakes, and a [`Replay`] that makes them.
//!
//! The replay is a simulator of its own because it must break the rules in ways that the engine's
//! paths rely on never happening. A test holds it to the engine when it is given no mistake.

pub mod catalogue;
mod explain;
mod replay;
#[cfg(test)]
mod tests;

pub use catalogue::Form;
pub use explain::{deciding_ticks, describe, names};
pub use replay::{Prediction, Replay, misprint};

use minecart::Map;

/// What it costs to replay the true run of a map, in the units of [`Replay::tick_work`].
pub fn work_of(map: &Map) -> u64 {
    let (mut work, mut carts, mut tick) = (0u64, map.cart_count(), 0);
    for crash in map.crashes() {
        work = work.saturating_add(Replay::tick_work(carts).saturating_mul(crash.tick - tick));
        (carts, tick) = (carts - 2, crash.tick);
    }
    work
}

/// One form of a mistake, or two of different mistakes, made in one solver.
pub type Theory = Vec<Form>;

pub fn single_theories() -> Vec<Theory> {
    catalogue::forms().map(|form| vec![form]).collect()
}

pub fn paired_theories() -> Vec<Theory> {
    let pairs = catalogue::forms().enumerate().flat_map(|(index, a)| {
        let others =
            catalogue::forms().skip(index + 1).filter(move |b| b.mistake.name != a.mistake.name);
        others.map(move |b| vec![a, b])
    });
    pairs.collect()
}
