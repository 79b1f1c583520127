//! Where a log leaves the true run, and the rule that applies there.

use std::fmt;

use crate::board::Board;
use crate::geometry::{Cart, Heading, Piece, Position};
use crate::rules::Crash;

/// The first place where a log and the true run differ, as confirmed by the following ticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The number of the cart, unless the log has one that the run has not.
    pub cart: Option<u32>,
    /// What went wrong.
    pub slip: Slip,
    /// Where.
    pub scene: Position,
    /// The end of the tick before, if there is one.
    pub before: Option<Board>,
    /// The tick by the rules.
    pub right: Board,
    /// The same, with the differences of the log. A heading that the log lacks is taken from the move.
    pub logged: Board,
    /// Every cart that differs in that tick.
    pub carts: Vec<CartDifference>,
    /// How many cells of the log were right before it.
    pub cells_agreed: usize,
}

/// One cart that a log and the true run have differently. If the two cells are the same, the
/// headings differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CartDifference {
    /// Its number, unless it is not known which cart the log means.
    pub cart: Option<u32>,
    /// Its true cell, or `None` if it is not running.
    pub right: Option<Position>,
    /// Its cell in the log, or `None` if the log does not have it near its true one.
    pub logged: Option<Position>,
}

/// What a log has wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// The cart, as it entered this piece, was steered the wrong way.
    #[non_exhaustive]
    Steering {
        /// The piece.
        piece: Piece,
        /// The cart before it entered, unless that is before the run.
        arriving: Option<Cart>,
        /// The way that it went.
        taken: Heading,
    },
    /// Two carts crash, and run on in the log.
    CrashMissed(Crash),
    /// The cart and this other one pass safely, and vanish from the log.
    CrashMadeUp(u32),
    /// The cart enters the cell of a crash, and vanishes from the log.
    JoinedCrash,
    /// The cart stays where it was.
    TurnSkipped,
    /// The cart moves twice, or to a cell that is not next to its own.
    Leap,
    /// The cart is not in the log.
    Missing,
    /// The log has a cart too many.
    Extra,
}

impl Slip {
    /// As JSON output has it, such as `crash_missed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Steering { piece: Piece::Junction, .. } => "junction",
            Self::Steering { piece, .. } if piece.is_curve() => "curve",
            Self::Steering { .. } => "straight",
            Self::CrashMissed(_) => "crash_missed",
            Self::CrashMadeUp(_) => "crash_made_up",
            Self::JoinedCrash => "joined_crash",
            Self::TurnSkipped => "turn_skipped",
            Self::Leap => "leap",
            Self::Missing => "missing",
            Self::Extra => "extra",
        }
    }
}

impl Difference {
    /// The first tick that differs.
    pub fn tick(&self) -> u64 {
        self.right.tick()
    }

    /// The rule that applies, in words that name no cell.
    pub fn rule(&self) -> String {
        let order = "At the start of every tick, sort the carts by y, then x, and move them one at \
            a time in that order.";
        match self.slip {
            Slip::Steering { piece, arriving: Some(Cart { heading, next_turn, .. }), taken } => {
                let leaves =
                    piece.steer(heading, next_turn).map_or(heading, |(leaving, _)| leaving);
                let why = match piece {
                    Piece::Junction => format!(
                        "At junctions, each cart goes left, then straight, then right, and then \
                         starts again. This time it must go {next_turn}."
                    ),
                    _ if piece.is_curve() => "The turn depends only on the curve, and on the way \
                        that the cart faces."
                        .into(),
                    _ => "A cart never turns on straight track.".into(),
                };
                format!(
                    "{why} This cart entered the {} facing {heading}, so it must then face \
                     {leaves}, not {taken}.",
                    piece.symbol()
                )
            }
            Slip::Steering { .. } => {
                "At the start, ^ faces north (up), v south (down), < west (left) and > east \
                 (right)."
                    .into()
            }
            Slip::CrashMissed(crash) => format!(
                "{order} Look for a crash after each cart's move: cart {} enters the cell of cart \
                 {}, so both are removed right away.",
                crash.mover,
                crash.hit()
            ),
            Slip::CrashMadeUp(_) => format!(
                "{order} A cell is free as soon as its cart has left it, so these two carts do \
                 not crash."
            ),
            Slip::JoinedCrash => {
                "Two crashed carts are removed right away, so a third cart can enter their cell \
                 safely."
                    .into()
            }
            Slip::TurnSkipped | Slip::Leap => {
                "In each tick, every cart that has not crashed moves exactly one cell. So do not \
                 remove carts from a list while you loop over it. Mark them as crashed, skip marked \
                 carts, and remove them after the tick."
                    .into()
            }
            Slip::Missing if self.before.is_none() => {
                "Each ^ v < > on the map is a cart. Spaces at the start of a line count for \
                 X."
                .into()
            }
            Slip::Missing => "A cart is removed only when it is in the same cell as another \
                cart."
                .into(),
            Slip::Extra => "Carts come only from the map, and a crashed cart never comes \
                back."
                .into(),
        }
    }
}

/// One sentence, which names no cell.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cart, slip, .. } = self;
        let who = cart.map_or("a cart".into(), |id| format!("cart {id}"));
        let what = match slip {
            Slip::Steering { .. } => {
                format!("{who} leaves a {} in the wrong direction", slip.name())
            }
            Slip::CrashMissed(crash) => {
                format!(
                    "carts {} and {} should crash, but they do not",
                    crash.carts[0], crash.carts[1]
                )
            }
            Slip::CrashMadeUp(other) => {
                format!("{who} and cart {other} are gone, but they should not crash")
            }
            Slip::JoinedCrash => format!("{who} is gone, in the cell where two other carts crash"),
            Slip::TurnSkipped => format!("{who} does not move"),
            Slip::Leap => format!("{who} moves more than one cell"),
            Slip::Missing => format!("{who} is not where it should be"),
            Slip::Extra => "there is one cart too many".into(),
        };
        write!(f, "The first wrong tick in your log is {}: {what}.", self.tick())
    }
}
