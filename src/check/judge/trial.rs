//! One run of the solver, judged.

use super::cases::Case;
use super::exchange::Run;
use super::reading::Reading;

/// How a run went, in the order in which failures are preferred for the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The answer is the same whatever the map.
    IgnoresMap,
    /// It differs from run to run.
    Varies,
    /// It is wrong.
    Wrong,
    /// The solver ended with an error.
    Crashed,
    /// No answer was found in its output.
    Unreadable,
    /// It took too long.
    TimedOut,
    /// All is well.
    Right,
}

/// One run of the solver, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The map.
    pub case: Case,
    /// How it went.
    pub verdict: Verdict,
    /// The answers that were read.
    pub reading: Reading,
    /// If the answers vary: what another run on the same map gave.
    pub other_reading: Option<Reading>,
    /// The run, with only the end of its output.
    pub run: Run,
}

impl Run {
    /// With only what a report shows: the last lines of its output, less a stack trace's frames.
    pub(super) fn tails(self) -> Self {
        let tail = |text: &str| {
            let is_noise = |line: &str| line.is_empty() || line.starts_with("at ");
            let lines = text.lines().rev().filter(|line| !is_noise(line.trim())).take(8);
            let shorten = |line: &str| line.chars().take(160).collect::<String>() + "\n";
            lines.map(shorten).collect::<Vec<_>>().into_iter().rev().collect()
        };
        Self { stdout: tail(&self.stdout), stderr: tail(&self.stderr), ..self }
    }
}
