//! One run of the solver, judged.

use super::exchange::{Exit, Run};
use crate::check::cases::Case;
use crate::check::output::Reading;
use crate::geometry::Position;
use crate::outcome::Part;

/// How a run went, in the order in which failures are preferred for the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The output is the same whatever the map.
    IgnoresMap,
    /// An answer differs from run to run.
    Varies,
    /// An answer is wrong.
    Wrong,
    /// The solver ended with an error, and an answer is missing.
    Crashed,
    /// An answer was not found in its output.
    Unreadable,
    /// It was stopped before it had answered.
    TimedOut,
    /// Every answer is right.
    Right,
}

impl Verdict {
    /// As JSON output has it, such as `wrong_answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::IgnoresMap => "ignores_map",
            Self::Varies => "varies",
            Self::Wrong => "wrong_answer",
            Self::Crashed => "crash",
            Self::Unreadable => "unreadable",
            Self::TimedOut => "timeout",
            Self::Right => "right",
        }
    }
}

/// One run of the solver, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The map.
    pub case: Case,
    /// How it went.
    pub verdict: Verdict,
    /// The answers that were read, for parts 1 and 2.
    pub reading: Reading,
    /// If the answers vary: what another run on the same map gave.
    pub other_reading: Option<Reading>,
    /// The run. Of long output, only the start and the end are kept.
    pub run: Run,
}

impl Trial {
    pub(super) fn new(case: Case, run: Run, reading: Reading, parts: &[Part]) -> Self {
        let mut trial = Self {
            case,
            verdict: Verdict::Right,
            reading,
            other_reading: None,
            run: run.shortened(),
        };
        let is_missing = parts.is_empty() || parts.iter().any(|&part| trial.given(part).is_none());
        trial.verdict = match trial.run.exit {
            _ if parts.iter().any(|&part| trial.is_wrong(part)) => Verdict::Wrong,
            _ if !is_missing => Verdict::Right,
            Exit::TimedOut(_) => Verdict::TimedOut,
            Exit::Failed(_) => Verdict::Crashed,
            Exit::Succeeded | Exit::Flooded => Verdict::Unreadable,
        };
        trial
    }

    /// The answer that was read for a part.
    pub fn given(&self, part: Part) -> Option<Position> {
        self.reading[part as usize]
    }

    /// Whether it gave a cell for a part, and not the right one.
    pub fn is_wrong(&self, part: Part) -> bool {
        self.given(part).is_some() && !self.is_right(part)
    }

    /// Whether it gave the right cell for a part.
    pub fn is_right(&self, part: Part) -> bool {
        self.given(part) == self.case.outcome.answer(part)
    }

    /// Whether a limit ended the run before it had given a wrong answer.
    pub fn was_stopped(&self) -> bool {
        self.verdict != Verdict::Wrong && matches!(self.run.exit, Exit::TimedOut(_) | Exit::Flooded)
    }
}
