//! The result of comparing a log with the true run.

use super::difference::{CartDifference, Difference};

/// What a log comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Comparison {
    /// It has every cart in its true cell, in each tick that it has.
    #[non_exhaustive]
    Agrees {
        /// Up to the end of this tick.
        up_to: u64,
        /// Whether that is where the run ends.
        is_complete: bool,
        /// The first tick that it has.
        from: u64,
        /// How many ticks from there to `up_to` it leaves out.
        left_out: u64,
    },
    /// It leaves the true run, and the following ticks confirm that.
    Differs(Box<Difference>),
    /// It seems to leave the true run, but that may come from how it was printed or read.
    Unsure(Doubt),
    /// The carts are not to be found in it.
    Unreadable,
}

/// A tick that does not match, where the log does not show that the solver is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// The last tick before it that agrees, if there is one.
    pub up_to: Option<u64>,
    /// The tick that does not match.
    pub tick: u64,
    /// Why the log does not settle it.
    pub stop: Stop,
    /// The carts that differ in that tick. It is empty if the tick was not found in the log.
    pub carts: Vec<CartDifference>,
}

/// Why a log could be neither passed nor called wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The log ends, or starts again, too soon after the tick to confirm a fault.
    LogEnds,
    /// The log ends in the tick of a crash, with a cart that may be a wreck or may run on.
    WreckListed,
    /// The ticks after it agree again.
    AgreesAgain,
    /// The log leaves out the tick before, so the fault may lie in any tick since `up_to`.
    AfterGap,
    /// The log goes on with only some of the carts.
    FewCarts,
    /// The ticks after it follow neither the true run nor a run with one slip.
    Unconfirmed,
    /// What comes next in the log is not that tick, and has no tick number that fits.
    Lost,
}

impl Stop {
    /// As JSON output has it, such as `log_ends`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LogEnds => "log_ends",
            Self::WreckListed => "wreck_listed",
            Self::AgreesAgain => "agrees_again",
            Self::AfterGap => "after_gap",
            Self::FewCarts => "few_carts",
            Self::Unconfirmed => "unconfirmed",
            Self::Lost => "lost",
        }
    }
}
