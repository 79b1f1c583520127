//! One run of the solver, judged.

use super::exchange::{Exit, Run};
use crate::check::cases::Case;
use crate::check::output::Answer;
use crate::geometry::Position;
use crate::outcome::Part;

/// The answers to parts 1 and 2.
pub type Reading = [Option<Position>; 2];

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
    /// Like `reading`, but with negative numbers too.
    pub(crate) answers: [Option<Answer>; 2],
}

impl Trial {
    /// Its verdict is the worst among `parts`.
    pub(super) fn new(case: Case, run: Run, answers: [Option<Answer>; 2], parts: &[Part]) -> Self {
        let (reading, run) = (answers.map(|answer| answer?.cell()), run.shortened());
        let mut trial =
            Self { case, verdict: Verdict::Right, reading, other_reading: None, run, answers };
        let worst = parts.iter().map(|&part| trial.verdict_on(part)).min();
        trial.verdict = worst.unwrap_or(trial.reason_for_no_answer());
        trial
    }

    /// How it went for one part.
    pub fn verdict_on(&self, part: Part) -> Verdict {
        match self.answers[part as usize] {
            _ if self
                .other_reading
                .is_some_and(|other| other[part as usize] != self.given(part)) =>
            {
                Verdict::Varies
            }
            Some(_) if self.is_right(part) => Verdict::Right,
            Some(_) => Verdict::Wrong,
            None => self.reason_for_no_answer(),
        }
    }

    fn reason_for_no_answer(&self) -> Verdict {
        match self.run.exit {
            Exit::TimedOut(_) => Verdict::TimedOut,
            Exit::Failed(_) => Verdict::Crashed,
            Exit::Succeeded | Exit::Flooded => Verdict::Unreadable,
        }
    }

    /// The answer to a part as `X,Y`, even if it is negative and so is no cell.
    pub fn printed(&self, part: Part) -> Option<String> {
        self.answers[part as usize].map(|answer| answer.to_string())
    }

    /// The answer that was read for a part.
    pub fn given(&self, part: Part) -> Option<Position> {
        self.reading[part as usize]
    }

    /// Whether it gave an answer to a part, and not the right one.
    pub fn is_wrong(&self, part: Part) -> bool {
        self.answers[part as usize].is_some() && !self.is_right(part)
    }

    /// Whether it gave the right cell for a part.
    pub fn is_right(&self, part: Part) -> bool {
        self.given(part) == self.case.outcome.answer(part)
    }

    /// Whether a limit ended the run before it had answered.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.verdict, Verdict::Wrong | Verdict::Right) && !self.run.has_ended()
    }
}
