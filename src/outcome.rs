//! How a run ends, and its two answers.

use std::fmt;

use crate::geometry::{Cart, Position};
use crate::rules::{Crash, Derailment};
use crate::words::count;

/// A part of the puzzle. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Where the first crash is.
    One,
    /// Where the last cart is.
    Two,
}

impl Part {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Ending {
    /// One cart is left.
    LastCart {
        /// The tick that leaves it alone, or 0 if it starts alone.
        tick: u64,
        /// The cart at the end of that tick.
        cart: Cart,
    },
    /// No cart is left, or there was none.
    NoCarts,
    /// It is proven that the carts that are left never crash.
    Endless {
        /// How many are left: two or more.
        carts: usize,
    },
    /// A cart ran off the rails.
    Derailed(Derailment),
}

impl Ending {
    /// `last_cart`, `no_carts`, `endless` or `derailed`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::LastCart { .. } => "last_cart",
            Self::NoCarts => "no_carts",
            Self::Endless { .. } => "endless",
            Self::Derailed(_) => "derailed",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LastCart { tick, cart } => write!(f, "cart {} is alone at tick {tick}", cart.id),
            Self::NoCarts => f.write_str("no cart is left"),
            Self::Endless { carts } => write!(f, "{carts} carts are left, and they never crash"),
            Self::Derailed(Derailment { tick, cart, .. }) => {
                write!(f, "cart {} leaves the track in tick {tick}", cart.id)
            }
        }
    }
}

/// A whole run in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ends.
    pub ending: Ending,
    /// How many crashes there are.
    pub crashes: usize,
    /// The first of them.
    pub first_crash: Option<Crash>,
    /// The last of them.
    pub last_crash: Option<Crash>,
}

impl Outcome {
    /// The answer to part 1: the cell of the first crash.
    pub fn part1(&self) -> Option<Position> {
        self.first_crash.map(|crash| crash.position)
    }

    /// The answer to part 2: where the last cart stands at the end of the tick that leaves it alone.
    pub fn part2(&self) -> Option<Position> {
        match self.ending {
            Ending::LastCart { cart, .. } => Some(cart.position),
            _ => None,
        }
    }

    /// The answer to either part.
    pub fn answer(&self, part: Part) -> Option<Position> {
        match part {
            Part::One => self.part1(),
            Part::Two => self.part2(),
        }
    }

    /// Whether seeing the carts at the end of a tick shows the answer to a part, or all but shows it.
    pub fn gives_answer_away(&self, tick: u64) -> bool {
        let is_near = |deciding: u64| deciding.abs_diff(tick) <= 2;
        self.first_crash.is_some_and(|crash| is_near(crash.tick))
            || matches!(self.ending, Ending::LastCart { tick: last, .. } if is_near(last))
    }

    /// In words, how a part comes by its answer, or why it has none.
    pub fn explain(&self, part: Part) -> String {
        let (ending, crashes) = (self.ending, count(self.crashes, "crash"));
        match (part, self.first_crash, ending) {
            (Part::One, Some(Crash { tick, carts: [a, b], .. }), _) => {
                format!("carts {a} and {b} crash in tick {tick}")
            }
            (.., Ending::Derailed(_)) => ending.to_string(),
            (_, None, Ending::NoCarts) => "the map has no carts".into(),
            (Part::One, None, _) => "there is no crash on this map".into(),
            (.., Ending::LastCart { .. }) => format!("{ending}, after {crashes}"),
            (.., Ending::NoCarts) => format!("{ending} after {crashes}"),
            (.., Ending::Endless { .. }) => format!("after {crashes}, {ending}"),
        }
    }

    /// The tick of the derailment, or else of the last crash, or else 0.
    pub fn final_tick(&self) -> u64 {
        match self.ending {
            Ending::Derailed(derailment) => derailment.tick,
            _ => self.last_crash.map_or(0, |crash| crash.tick),
        }
    }
}
