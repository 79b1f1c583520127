//! Small solvers in the styles people use, most with one mistake.
//!
//! They share no code with minecart, so they test its model of each mistake from outside.

mod common;
mod flagged;
mod keyed;
mod occupied;
pub mod removal;
mod searched;

#[derive(Debug)]
pub struct Solver {
    pub name: &'static str,
    pub mistake: Option<&'static str>,
    pub solve: fn(&str) -> Printed,
}

/// How a run ended, with what it had printed by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Printed {
    Finished(String),
    Crashed(String),
    Hung(String),
}

macro_rules! solvers {
    ($($mistake:expr => $($style:ident::$bug:ident),+;)+) => {
        &[$($(Solver {
            name: concat!(stringify!($style), "::", stringify!($bug)),
            mistake: $mistake,
            solve: |map| $style::solve(map, $style::Bug::$bug),
        }),+),+]
    };
}

pub static SOLVERS: &[Solver] = solvers! {
    None => flagged::Right, removal::Right, occupied::Right, keyed::Right, searched::Right;
    Some("trimmed-input") => common::InputTrimmed, common::LinesTrimmed;
    Some("wrong-move-order") => removal::NeverSorted, removal::SortedByRow, removal::SortedByX, removal::SortedBackwards;
    Some("crashes-checked-after-tick") => flagged::CheckedAfterTick;
    Some("removal-while-iterating") =>
        removal::NoStepBack, removal::OneStepBack, removal::TwoStepsBack, removal::TickAbandoned;
    Some("unmoved-carts-ignored") => flagged::OnlyMovedChecked, occupied::StartsUnmarked;
    Some("vacated-cell-crashes") => flagged::OldCellsChecked, occupied::FreedAfterTick;
    Some("wreck-still-moves") => flagged::WreckMoves, keyed::WreckPutBack;
    Some("third-cart-joins-crash") =>
        flagged::WrecksChecked, flagged::WrecksStay, occupied::CrashCellKept;
    Some("crash-at-old-cell") => flagged::OldCellReported;
    Some("carts-compared-by-value") => flagged::ComparedByValue;
    Some("wrong-turn-cycle") => common::FourTurnCycle, common::TurnsMirrored, common::SharedCounter;
    Some("negative-remainder") => common::NegativeHeadingRaises, common::NegativeHeadingStalls;
    Some("curve-shape-guessed") => common::CurvesGuessed;
    Some("last-tick-cut-short") => removal::StopsAtLastCrash;
    Some("one-tick-too-many") => occupied::CountedBeforeTick, occupied::PartTwoAlwaysTicks;
    Some("crashes-out-of-order") => keyed::CrashesReadFromSet;
    Some("last-crash-for-last-cart") => common::LastCrashPrinted;
    Some("x-and-y-swapped") => common::RowPrintedFirst;
    Some("one-based-coordinates") => common::CountedFromOne;
    Some("positions-sorted-as-text") => keyed::KeysSortedAsText;
    Some("junction-counter-overflows") => common::CounterIsByte;
    Some("carts-looked-up-by-cell") =>
        keyed::NewcomerMoves, keyed::EqualNewcomerMoves, occupied::AliveIfCellOccupied;
    Some("ghost-left-behind") => occupied::OldCellKept;
    Some("carts-move-at-once") => flagged::MovedAtOnce;
    Some("crashes-foreseen") => flagged::CrashesForeseen;
    Some("wrong-cart-reported") => flagged::LastMovedReported, flagged::LastListedReported;
    Some("heading-never-found") =>
        common::UpMissed, common::RightMissed, common::DownMissed, common::LeftMissed;
    Some("compass-turns") => common::WestStraightEast, common::EastStraightWest;
    Some("junction-turns-as-curves") => common::TurnsAreCurves, common::LeftTurnIsCurve;
    Some("crash-cell-read-too-late") => searched::HitCartPrintedAfterTick;
    Some("only-first-cart-checked") => searched::InnerLoopReturns, searched::OuterLoopReturns;
    Some("crashed-carts-parked") => searched::ParkedAtOrigin, searched::ParkedOffTheMap;
};
