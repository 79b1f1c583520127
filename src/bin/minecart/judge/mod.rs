//! Tests somebody's solver: try it on [`cases`], [`shrink`] a failure, and [`fit`] a mistake to it.
//!
//! Runs are made one at a time, as a solver may keep files in its folder. Every budget is a count,
//! not a time, so that the same seed gives the same report.

pub mod cases;
mod fit;
pub mod limits;
mod reading;
pub mod report;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

use crate::args::Part;
use crate::io::progress;
use crate::solver::{Exit, Run};
use cases::Case;
use fit::Fit;
use limits::{MOST_LIMIT, SLACK};
use reading::Reading;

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
    pub is_set_up_badly: bool,
    fit: Fit,
}

/// Runs the solver on a map's text, with a time limit.
type RunSolver<'a> = &'a dyn Fn(&str, Duration) -> Result<Run>;

pub struct Judge<'a> {
    run_solver: RunSolver<'a>,
    parts: &'a [Part],
    fixed_limit: Option<Duration>,
    trials: Vec<Trial>,
    spent: u32,
}

impl<'a> Judge<'a> {
    pub fn new(
        run_solver: RunSolver<'a>,
        parts: &'a [Part],
        fixed_limit: Option<Duration>,
    ) -> Self {
        Self { run_solver, parts, fixed_limit, trials: Vec::new(), spent: 0 }
    }

    /// Tries all of `probes`, since each tells mistakes apart, and `others` until one fails.
    pub fn judge(
        mut self,
        mut probes: impl Iterator<Item = Case>,
        others: impl Iterator<Item = Case>,
    ) -> Result<Judgement> {
        for case in probes.by_ref() {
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
        let probes_tried = self.trials.len();
        let failure = self.find_failure(probes.chain(others))?;
        let failure = failure.map(|failure| self.shrink(failure)).transpose()?;
        let fit =
            failure.as_ref().map(|shown| fit::fit(&self.trials, probes_tried, shown, self.parts));
        Ok(Judgement {
            trials: self.trials,
            failure,
            is_set_up_badly: false,
            fit: fit.unwrap_or_default(),
        })
    }

    /// The best failure that stands up to a second look, trying more `cases` while there is none.
    fn find_failure(&mut self, mut cases: impl Iterator<Item = Case>) -> Result<Option<Trial>> {
        // Where one tick has several crashes, a solver may be right by chance.
        let has_rival_crashes = |trial: &&Trial| {
            let mut ticks = trial.case.map.crashes().map(|crash| crash.tick);
            trial.reading[0].is_some() && ticks.next() == ticks.next()
        };
        let mut is_steady = false;
        loop {
            if !is_steady && let Some(trial) = self.trials.iter().find(has_rival_crashes).cloned() {
                match self.find_variation(&trial)? {
                    None => is_steady = true,
                    varies => return Ok(varies),
                }
            }
            if let Some(suspect) = self.best_failure() {
                if let Some(failure) = self.confirm(suspect)? {
                    return Ok(Some(failure));
                }
            } else if let Some(case) = cases.next() {
                self.try_case(&case, 1)?;
            } else {
                return Ok(None);
            }
        }
    }

    /// A failure of the set-up, which more maps would only repeat.
    fn basic_failure(&self) -> Option<Trial> {
        let first = self.trials.first()?;
        let has_answered = first.reading != [None; 2];
        let is_alike = |trial: &Trial| {
            trial.reading == first.reading && (has_answered || trial.verdict == first.verdict)
        };
        let none_is_readable = self.trials.iter().all(|trial| trial.verdict == Verdict::Unreadable);
        if first.verdict == Verdict::TimedOut {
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
        if failure.verdict != Verdict::TimedOut {
            return Ok(Some(self.find_variation(&failure)?.unwrap_or(failure)));
        }
        self.trials.retain(|trial| trial.case.text != failure.case.text);
        let again = self.try_case(&failure.case, SLACK)?;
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
        let (verdict, map) = (failure.verdict, &failure.case.map);
        // A large map needs more cuts, but each time-out on it is a long wait.
        let extra = if verdict == Verdict::TimedOut { 0 } else { 2 * (map.width() + map.height()) };
        let budget = self.spent + SHRINK_BUDGET + extra;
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
        let limit = self.fixed_limit.unwrap_or_else(|| limits::guess(&self.trials, case, patience));
        let mut run = (self.run_solver)(&case.text, limit)?;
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
        self.spent += if matches!(run.exit, Exit::Finished(_)) { 1 } else { TIME_OUT_COST };
        let trial =
            Trial { case: case.clone(), verdict, reading, other_reading: None, run: run.tails() };
        self.trials.push(trial.clone());
        Ok(trial)
    }
}
