//! Runs the solver, reads its answers, and keeps the record.

use std::time::Duration;

use super::exchange::{Desk, Exit, Limits, Run};
use super::trial::{Trial, Verdict};
use crate::check::cases::Case;
use crate::check::output::{AnswerReader, Printed};
use crate::grid::Grid;
use crate::outcome::Part;

/// Until a run has finished, the solver may be compiling or starting a virtual machine.
pub const FIRST_LIMIT: Duration = Duration::from_secs(30);
pub const MOST_LIMIT: Duration = Duration::from_secs(300);
/// A run may take three times what is usual, and this much more.
const SPARE_TIME: Duration = Duration::from_millis(100);
/// A time-out that matters is tried again with this many times the limit.
const PATIENCE: u32 = 8;
/// Seconds for one cell in one tick, in a slow script that looks at every cell.
const SLOWEST_PACE: f64 = 2e-6;
const SPARE_OUTPUT: u64 = 32 << 20;

pub struct Bench {
    desk: Desk,
    /// One limit for every run, in place of a guess.
    pub fixed_limit: Option<Duration>,
    /// The time of a run on a small map, once it is known.
    pub usual_time: Option<Duration>,
    /// The size to which maps are padded, for a solver that counts on the size of its input.
    pub padding: Option<(u32, u32)>,
    pub reader: AnswerReader,
    /// Whether the solver ends with an error even when all is well.
    pub always_fails: bool,
    pub trials: Vec<Trial>,
}

impl Bench {
    pub fn new(desk: Desk, fixed_limit: Option<Duration>) -> Self {
        Self {
            desk,
            fixed_limit,
            usual_time: None,
            padding: None,
            reader: AnswerReader::default(),
            always_fails: false,
            trials: Vec::new(),
        }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.reader.parts()
    }

    pub fn time_outs(&self) -> usize {
        self.trials.iter().filter(|trial| matches!(trial.run.exit, Exit::TimedOut(_))).count()
    }

    /// Time to start, and time for a solver that looks at every cell in every tick.
    pub fn limit(&self, case: &Case) -> Duration {
        let playing = Duration::from_secs_f64(
            (self.cell_ticks(case) as f64 * SLOWEST_PACE).min(MOST_LIMIT.as_secs_f64()),
        );
        let starting = self.usual_time.map_or(FIRST_LIMIT, |usual| 3 * usual + SPARE_TIME);
        self.fixed_limit.unwrap_or((starting + playing).min(MOST_LIMIT))
    }

    fn cell_ticks(&self, case: &Case) -> u64 {
        let padded = self.padding.map_or(0, |(width, height)| u64::from(width) * u64::from(height));
        case.cells().max(padded).saturating_mul(case.outcome.final_tick().max(1))
    }

    pub async fn run(&self, case: &Case, time: Duration) -> Run {
        let (width, height) = self.padding.unwrap_or_default();
        let lines = |own: u32, least: u32| (0..own.max(least)).collect::<Vec<u32>>();
        let padded = Grid::from(&case.map)
            .select(&lines(case.map.width(), width), &lines(case.map.height(), height));
        let text = padded.map_or_else(|_| case.text(), |grid| grid.to_string());
        // There is room to print the map, in colour, after each tick.
        let output = SPARE_OUTPUT.saturating_add(self.cell_ticks(case).saturating_mul(16));
        self.desk.ask(text, Limits { time, output }).await
    }

    pub fn judge(&mut self, case: Case, run: Run) -> Trial {
        let is_whole = run.exit == Exit::Succeeded
            || (self.always_fails && matches!(run.exit, Exit::Failed(_)));
        let reading =
            self.reader.read(&Printed::new(&run.stdout, &run.stderr), &case.outcome, is_whole);
        Trial::new(case, run, reading, &self.parts())
    }

    /// Runs, judges and records.
    pub async fn try_case(&mut self, case: &Case) -> Trial {
        self.try_within(case, self.limit(case)).await
    }

    /// Runs a case that timed out again, with more time, and strikes the first run from the record.
    pub async fn try_patiently(&mut self, case: &Case) -> Trial {
        self.trials
            .retain(|trial| trial.verdict != Verdict::TimedOut || trial.case.map != case.map);
        let limit = self.fixed_limit.unwrap_or((PATIENCE * self.limit(case)).min(MOST_LIMIT));
        let trial = self.try_within(case, limit).await;
        // The machine may have got busy, or the solver may pause in each tick.
        if trial.verdict != Verdict::TimedOut && case.cells() <= 150 * 150 {
            self.usual_time = self.usual_time.max(Some(trial.run.time));
        }
        trial
    }

    async fn try_within(&mut self, case: &Case, limit: Duration) -> Trial {
        let run = self.run(case, limit).await;
        let trial = self.judge(case.clone(), run);
        self.trials.push(trial.clone());
        trial
    }
}
