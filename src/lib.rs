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
//! A [`Generator`] draws new maps, and a [`Grid`] edits them. The library does no I/O and starts no
//! threads; depend on it with `default-features = false` to leave out the command's dependencies.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | Serialising, in the forms of the command's JSON |
//! | `check` | The module `check`, which finds out why an answer or a solver is wrong; and `serde` |
//! | `view` | The module `view`, with pictures and the state of a player |

#![warn(missing_docs)]

// So that code shared with the fuzzer can name this crate.
#[cfg(test)]
extern crate self as minecart;

/// Runs the Rust examples in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Runs the Rust example in the recipes.
#[cfg(all(doctest, feature = "check"))]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;

mod board;
#[cfg(feature = "check")]
pub mod check;
mod crashes;
mod dice;
mod engine;
mod flags;
mod generate;
mod geometry;
mod grid;
#[cfg(feature = "serde")]
mod json;
mod map;
mod outcome;
mod rules;
mod snapshot;
#[cfg(any(feature = "check", feature = "view"))]
mod task;
mod timeline;
#[cfg(feature = "view")]
pub mod view;
mod window;
mod words;

pub use board::Board;
pub use crashes::Crashes;
pub use engine::Progress;
pub use generate::{GenerateError, Generator};
pub use geometry::{Cart, Heading, ParsePositionError, Piece, Position, Turn};
pub use grid::{Grid, Tile};
pub use map::{Cause, Damage, LooseEnd, Map, Note, ParseError, Size};
pub use outcome::{Ending, Outcome, Part};
pub use rules::{Crash, Derailment};
pub use snapshot::{Partway, Snapshot};
#[cfg(any(feature = "check", feature = "view"))]
pub use task::{Task, Workers};
pub use timeline::Timeline;
pub use window::Window;
pub use words::{count, printable};

/// From the text of a map to both answers and the ending.
///
/// # Errors
/// If the text is not a map. A derailment is no error here: it is an [`Ending`].
pub fn solve(text: &str) -> Result<Outcome, ParseError> {
    Ok(text.parse::<Map>()?.solve())
}
