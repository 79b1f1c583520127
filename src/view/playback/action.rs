//! What a player can be told to do, and what it can say back.

use std::fmt;

use crate::geometry::Position;

/// Something that the user of a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// Play, or pause. Once the run is over, it plays from the start.
    TogglePlay,
    /// Play more ticks a second.
    Faster,
    /// Play fewer.
    Slower,
    /// One tick forward.
    NextTick,
    /// One tick back, or to the start of the tick that is being played.
    PreviousTick,
    /// One cart's move forward.
    NextMove,
    /// One cart's move back.
    PreviousMove,
    /// To the next crash, which may be in the same tick.
    NextCrash,
    /// To the crash before.
    PreviousCrash,
    /// To the crash with this index, selecting the cart that ran into the other.
    GoToCrash(usize),
    /// To the end of this tick, keeping the selected cart in view.
    GoToTick(u64),
    /// To where the run ends.
    GoToEnd,
    /// Select this cart, and leave the view where it is.
    Select(u32),
    /// Select this cart and keep it in view.
    Follow(u32),
    /// Follow the running cart with the next number.
    FollowNext,
    /// Follow the one with the number before.
    FollowPrevious,
    /// Follow the selected cart, or stop.
    ToggleFollow,
    /// Centre the view on this cell, and stop following.
    LookAt(Position),
}

/// Why an action did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// This is the first crash, or before it.
    NoEarlierCrash,
    /// This is the last crash, or after it.
    NoLaterCrash,
    /// The run has not been worked out as far as that crash.
    StillLooking,
    /// The run has not been worked out to its end.
    EndUnknown,
    /// The carts that are left go on for ever.
    NoEnd,
    /// The cart with this number has crashed, or never was.
    NotRunning(u32),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEarlierCrash => f.write_str("there is no earlier crash"),
            Self::NoLaterCrash => f.write_str("there is no later crash"),
            Self::StillLooking => f.write_str("still looking for the next crash; try again soon"),
            Self::EndUnknown => f.write_str("the end is not known yet; try again soon"),
            Self::NoEnd => f.write_str("this run has no end: the carts that are left never crash"),
            Self::NotRunning(id) => write!(f, "cart {id} has crashed or does not exist"),
        }
    }
}
