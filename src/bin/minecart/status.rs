//! How the command ends.

/// The exit status. With several maps, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// A plain no: there is no such answer, or the one under test is wrong.
    No = 1,
    /// Bad usage, a refused file, or a derailment before the answer.
    Failure = 2,
}
