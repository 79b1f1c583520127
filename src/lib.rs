//! The mine carts of [Advent of Code 2018, day 13](https://adventofcode.com/2018/day/13): exact on
//! every map, including those whose carts meet after billions of ticks, or never.
//!
//! ```
//! let text = r"
//! />--<\
//! |    ^
//! \----/
//! ";
//! let outcome = minecart::solve(text)?;
//! assert_eq!(outcome.part1().unwrap().to_string(), "3,0");
//! assert_eq!(outcome.part2().unwrap().to_string(), "4,0");
//! # Ok::<(), minecart::ParseError>(())
//! ```
//!
//! For more than the answers, parse a [`Map`] and ask it for its [`Crashes`] or its [`Timeline`].
//! A [`Generator`] draws new maps. The library does no I/O and starts no threads; depend on it with
//! `default-features = false` to leave out the command's dependencies.

#![warn(missing_docs)]

// So that code shared with the fuzzer can name this crate.
#[cfg(test)]
extern crate self as minecart;

/// Runs the Rust examples in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod crashes;
mod engine;
mod generate;
mod geometry;
mod map;
mod rules;
mod snapshot;
mod timeline;

pub use crashes::{Crashes, Ending, Outcome};
pub use engine::Progress;
pub use generate::{GenerateError, Generator};
pub use geometry::{Cart, Heading, Piece, Position, Turn};
pub use map::{Cause, Damage, LooseEnd, Map, Note, ParseError};
pub use rules::{Crash, Derailment};
pub use snapshot::{Partway, Snapshot};
pub use timeline::Timeline;

/// From the text of a map to both answers and the ending.
///
/// # Errors
/// If the text is not a map. A derailment is no error here: it is an [`Ending`].
pub fn solve(text: &str) -> Result<Outcome, ParseError> {
    Ok(text.parse::<Map>()?.solve())
}
