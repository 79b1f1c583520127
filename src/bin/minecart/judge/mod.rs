//! Tests somebody's solver: try it on [`cases`], [`shrink`] a failure, and [`fit`] a mistake to it.
//!
//! Runs are made one at a time, as a solver may keep files in its folder. Every budget is a count,
//! not a time, so that the same seed gives the same report.

pub mod cases;
mod fit;
mod reading;
pub mod report;
mod scratch;
mod shrink;
mod solver;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

pub use solver::Solver;

use crate::args::Part;
use crate::io::progress;
use cases::Case;
use fit::Fit;
use reading::Reading;
use solver::{Exit, Run};

/// Until a run has finished, the solver may be compiling or starting a virtual machine.
pub const FIRST_LIMIT: Duration = Duration::from_secs(30);
const LEAST_LIMIT: Duration = Duration::from_millis(400);
const MOST_LIMIT: Duration = Duration::from_secs(300);
/// A time-out counts as this many runs against the budgets.
const TIME_OUT_COST: u32 = 12;
const SURVEY_BUDGET: u32 = 170;
const SHRINK_BUDGET: u32 = 120;
/// An answer that is a coin toss comes out the same this often only once in 256 times.
const REPEATS: usize = 8;
/// After this many maps, it is clear whether the solver reads them.
const MAPS_TO_TELL: usize = 4;

/// In the order in which failures are preferred for the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The answer is the same whatever the map.
    IgnoresMap,
    Varies,
    Wrong,
    Crashed,
    Unreadable,
    TimedOut,
    Right,
}

/// One run of the solver, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    case: Case,
    verdict: Verdict,
    reading: Reading,
    /// If the answers vary: what another run on the same map gave.
    other_reading: Option<Reading>,
    run: Run,
}

#[derive(Debug)]
pub struct Judgement {
    trials: Vec<Trial>,
    /// The smallest found.
    pub failure: Option<Trial>,
    /// The failure says nothing about the solver's grasp of the rules.
    is_set_up_badly: bool,
    fit: Fit,
}

/// Runs the solver on a map's text, with a time limit.
type RunSolver<'a> = &'a dyn Fn(&str, Duration) -> Result<Run>;

pub struct Judge<'a> {
    run_solver: RunSolver<'a>,
    parts: &'a [Part],
    fixed_limit: Option<Duration>,
    /// The quickest run so far, which is about what the solver takes to start.
    start_time: Option<Duration>,
    trials: Vec<Trial>,
    spent: u32,
}

impl<'a> Judge<'a> {
    pub fn new(
        run_solver: RunSolver<'a>,
        parts: &'a [Part],
        fixed_limit: Option<Duration>,
    ) -> Self {
        Self { run_solver, parts, fixed_limit, start_time: None, trials: Vec::new(), spent: 0 }
    }

    /// Tries all of `probes`, since each tells mistakes apart, and `others` until one fails.
    pub fn judge(
        mut self,
        probes: impl Iterator<Item = Case>,
        others: impl Iterator<Item = Case>,
    ) -> Result<Judgement> {
        for case in probes {
            self.try_case(&case, 1)?;
            if let Some(failure) = self.basic_failure() {
                return Ok(Judgement {
                    trials: self.trials,
                    failure: Some(failure),
                    is_set_up_badly: true,
                    fit: Fit::default(),
                });
            }
            if self.spent >= SURVEY_BUDGET {
                break;
            }
        }
        let probes = self.trials.len();
        for case in others {
            if self.best_failure().is_some() {
                break;
            }
            self.try_case(&case, 1)?;
        }
        // Where one tick has several crashes, a solver may be right by chance.
        let has_rival_crashes = |trial: &&Trial| {
            let mut ticks = trial.case.map.crashes().map(|crash| crash.tick);
            trial.reading[0].is_some() && ticks.next() == ticks.next()
        };
        if let Some(trial) = self.trials.iter().find(has_rival_crashes).cloned() {
            let varies = self.find_variation(&trial)?;
            self.trials.extend(varies);
        }
        let mut failure = None;
        while failure.is_none()
            && let Some(suspect) = self.best_failure()
        {
            failure = self.confirm(suspect)?;
        }
        let failure = failure.map(|failure| self.shrink(failure)).transpose()?;
        let fit =
            failure.as_ref().map(|failure| fit::fit(&self.trials, probes, failure, self.parts));
        Ok(Judgement {
            trials: self.trials,
            failure,
            is_set_up_badly: false,
            fit: fit.unwrap_or_default(),
        })
    }

    /// A failure of the set-up, which more maps would only repeat.
    fn basic_failure(&self) -> Option<Trial> {
        let first = self.trials.first()?;
        let has_answered = first.reading != [None; 2];
        let is_alike = |trial: &Trial| {
            trial.reading == first.reading && (has_answered || trial.verdict == first.verdict)
        };
        let none_is_readable = self.trials.iter().all(|trial| trial.verdict == Verdict::Unreadable);
        if self.start_time.is_none() {
            Some(first.clone())
        } else if self.trials.len() != MAPS_TO_TELL {
            None
        } else if self.trials.iter().all(is_alike) {
            let wrong = self.trials.iter().find(|trial| trial.verdict != Verdict::Right)?;
            let verdict = if has_answered { Verdict::IgnoresMap } else { wrong.verdict };
            Some(Trial { verdict, ..wrong.clone() })
        } else {
            none_is_readable.then(|| first.clone())
        }
    }

    fn best_failure(&self) -> Option<Trial> {
        let failures = self.trials.iter().filter(|trial| trial.verdict != Verdict::Right);
        failures
            .min_by_key(|trial| (trial.verdict, trial.case.map.cart_count(), trial.case.cells()))
            .cloned()
    }

    /// Runs a failure again. A time-out that passes with more patience is struck from the record.
    fn confirm(&mut self, failure: Trial) -> Result<Option<Trial>> {
        if failure.verdict == Verdict::Varies {
            return Ok(Some(failure));
        }
        if failure.verdict != Verdict::TimedOut {
            return Ok(Some(self.find_variation(&failure)?.unwrap_or(failure)));
        }
        self.trials.retain(|trial| trial.case.text != failure.case.text);
        let was_guessed = self.fixed_limit.is_none() && self.start_time.is_some();
        let again = self.try_case(&failure.case, if was_guessed { 5 } else { 1 })?;
        Ok((again.verdict == Verdict::TimedOut).then_some(again))
    }

    fn find_variation(&mut self, first: &Trial) -> Result<Option<Trial>> {
        for _ in 0..REPEATS {
            let again = self.try_case(&first.case, 1)?;
            if again.reading != first.reading && again.verdict != Verdict::TimedOut {
                return Ok(Some(Trial {
                    verdict: Verdict::Varies,
                    other_reading: Some(again.reading),
                    ..first.clone()
                }));
            }
        }
        Ok(None)
    }

    fn shrink(&mut self, mut failure: Trial) -> Result<Trial> {
        // A large map needs more cuts.
        let budget =
            self.spent + SHRINK_BUDGET + 2 * (failure.case.map.width() + failure.case.map.height());
        let verdict = failure.verdict;
        shrink::shrink(failure.case.clone(), |case| {
            if self.spent >= budget {
                return Ok(None);
            }
            let mut trial = Some(self.try_case(case, 1)?);
            if let (Verdict::Varies, Some(first)) = (verdict, &trial) {
                trial = self.find_variation(first)?;
            }
            let same = trial.filter(|trial| trial.verdict == verdict);
            Ok(Some(same.map(|trial| failure = trial).is_some()))
        })?;
        Ok(failure)
    }

    fn try_case(&mut self, case: &Case, patience: u32) -> Result<Trial> {
        let (width, height) = (case.map.width(), case.map.height());
        progress::describe(format!(
            "run {} of the solver, on a {width}x{height} map",
            self.trials.len() + 1
        ));
        let mut run = (self.run_solver)(&case.text, self.limit(case).saturating_mul(patience))?;
        // A first run that was still reporting on standard error is most likely a build.
        let is_first = self.trials.is_empty() && self.fixed_limit.is_none();
        if is_first && matches!(run.exit, Exit::TimedOut(_)) && !run.stderr.is_empty() {
            run = (self.run_solver)(&case.text, MOST_LIMIT)?;
        }

        let wanted = [Part::One, Part::Two].map(|part| self.parts.contains(&part));
        let mut reading = [None; 2];
        let verdict = match run.exit {
            Exit::TimedOut(_) => Verdict::TimedOut,
            Exit::Flooded => Verdict::Unreadable,
            Exit::Finished(status) if !status.success() => Verdict::Crashed,
            Exit::Finished(_) => {
                reading = reading::read(&run.stdout, wanted);
                if reading == [None; 2] {
                    reading = reading::read(&run.stderr, wanted);
                }
                let is_off = |&part: &Part| {
                    reading[part as usize].map(|given| Some(given) != part.answer(&case.outcome))
                };
                let results: Vec<Option<bool>> = self.parts.iter().map(is_off).collect();
                match (results.contains(&None), results.contains(&Some(true))) {
                    (true, _) => Verdict::Unreadable,
                    (_, true) => Verdict::Wrong,
                    _ => Verdict::Right,
                }
            }
        };
        if verdict != Verdict::TimedOut {
            self.start_time = Some(self.start_time.map_or(run.time, |best| best.min(run.time)));
        }
        self.spent += if matches!(run.exit, Exit::Finished(_)) { 1 } else { TIME_OUT_COST };
        let trial =
            Trial { case: case.clone(), verdict, reading, other_reading: None, run: run.tails() };
        self.trials.push(trial.clone());
        Ok(trial)
    }

    /// Several times the solver's start, and time to look at every cell in every tick.
    fn limit(&self, case: &Case) -> Duration {
        let work = Duration::from_micros(
            case.cells().saturating_mul(case.outcome.final_tick()).saturating_mul(2),
        );
        let adaptive = self.start_time.map_or(FIRST_LIMIT, |start| LEAST_LIMIT.max(5 * start));
        self.fixed_limit.unwrap_or((adaptive + work).min(MOST_LIMIT))
    }
}
