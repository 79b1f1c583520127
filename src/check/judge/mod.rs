//! Tests somebody's solver: try it on [`cases`], [`shrink`] a failure, and [`fit`] a mistake to it.
//!
//! Runs are made one at a time, as a solver may keep files in its folder. Every budget is a count,
//! not a time, so that the same seed gives the same report.

mod cases;
mod exchange;
mod fit;
mod limits;
mod reading;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;

use std::time::Duration;

pub use cases::Case;
pub use exchange::{Exit, Request, Run, Session, Step};
pub use trial::{Trial, Verdict};

use super::mistakes::{self, Divergence, Theory};
use crate::outcome::Part;
use crate::task::Workers;
use exchange::Desk;
use limits::{MOST_LIMIT, SLACK};
use shrink::Shrinker;

/// A time-out counts as this many runs against the budgets.
const TIME_OUT_COST: u32 = 12;
const SURVEY_BUDGET: u32 = 170;
const SHRINK_BUDGET: u32 = 120;
/// An answer that is a coin toss comes out the same this often only once in 256 times.
const REPEATS: usize = 8;
/// After this many maps, it is clear whether the solver reads them.
const MAPS_TO_TELL: usize = 4;

/// What the judge found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Every run.
    pub trials: Vec<Trial>,
    /// The smallest failure found.
    pub failure: Option<Trial>,
    /// The failure says nothing about the solver's grasp of the rules.
    pub is_set_up_badly: bool,
    /// The theories that fit best.
    pub theories: Vec<Theory>,
    /// They account for the failure shown, but not for every other.
    pub is_partial: bool,
    /// The tick that decides the failure.
    pub divergence: Option<Divergence>,
}

/// What to test.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The one part that the solver does.
    pub part: Option<Part>,
    /// Further maps to try.
    pub cases: Vec<Case>,
    /// Whether to try only those.
    pub only: bool,
    /// The seed of the random maps.
    pub seed: u64,
    /// One time limit for every run.
    pub limit: Option<Duration>,
    /// Threads for the search for a cause.
    pub workers: Workers,
}

/// Starts to judge a solver.
pub fn judge(settings: Settings) -> Session<Judgement> {
    Session::start(|desk| {
        let parts = settings.part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
        let judge =
            Judge { desk, parts, fixed_limit: settings.limit, trials: Vec::new(), spent: 0 };
        judge.judge(settings)
    })
}

struct Judge {
    desk: Desk,
    parts: Vec<Part>,
    fixed_limit: Option<Duration>,
    trials: Vec<Trial>,
    spent: u32,
}

impl Judge {
    /// Tries all the probes, since each tells mistakes apart, and other maps until one fails.
    async fn judge(mut self, settings: Settings) -> Judgement {
        let ours = if settings.only { 0 } else { usize::MAX };
        let mut probes = cases::probes().take(ours);
        let mut failure = None;
        while failure.is_none()
            && self.spent < SURVEY_BUDGET
            && let Some(case) = probes.next()
        {
            self.try_case(&case, 1).await;
            failure = self.basic_failure();
        }
        let (is_set_up_badly, probes_tried) = (failure.is_some(), self.trials.len());
        let (mut fit, mut divergence) = (fit::Fit::default(), None);
        let others = probes.chain(cases::random(settings.seed).take(ours)).chain(settings.cases);
        if !is_set_up_badly && let Some(found) = self.find_failure(others).await {
            let shown = self.shrink(found).await;
            fit = fit::fit(&self.trials, probes_tried, &shown, &self.parts, settings.workers).await;
            divergence =
                self.deciding_tick(&shown, fit.theories.first().map_or(&[], Vec::as_slice));
            failure = Some(shown);
        }
        let fit::Fit { theories, is_partial } = fit;
        Judgement {
            trials: self.trials,
            failure,
            is_set_up_badly,
            theories,
            is_partial,
            divergence,
        }
    }

    fn deciding_tick(&self, failure: &Trial, theory: &[mistakes::Form]) -> Option<Divergence> {
        let Case { map, outcome, .. } = &failure.case;
        let is_first_wrong = self.parts[0] == Part::One
            && failure.reading[0].is_some_and(|given| Some(given) != outcome.part1());
        let first_crash =
            outcome.first_crash.filter(|_| is_first_wrong || self.parts == [Part::One]);
        let end = first_crash.map_or(outcome.final_tick(), |crash| crash.tick);
        (mistakes::work_of(map) <= fit::MOST_TRUE_WORK).then(|| Divergence::find(map, theory, end))
    }

    /// The best failure that stands up to a second look, trying more `cases` while there is none.
    async fn find_failure(&mut self, mut cases: impl Iterator<Item = Case>) -> Option<Trial> {
        // Where one tick has several crashes, a solver may be right by chance.
        let has_rival_crashes = |trial: &&Trial| {
            let mut ticks = trial.case.map.crashes().map(|crash| crash.tick);
            trial.reading[0].is_some() && ticks.next() == ticks.next()
        };
        let mut is_steady = false;
        loop {
            if !is_steady && let Some(trial) = self.trials.iter().find(has_rival_crashes).cloned() {
                match self.find_variation(&trial).await {
                    None => is_steady = true,
                    varies => return varies,
                }
            }
            if let Some(suspect) = self.best_failure() {
                if let Some(failure) = self.confirm(suspect).await {
                    return Some(failure);
                }
            } else if let Some(case) = cases.next() {
                self.try_case(&case, 1).await;
            } else {
                return None;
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
    async fn confirm(&mut self, failure: Trial) -> Option<Trial> {
        if failure.verdict != Verdict::TimedOut {
            return Some(self.find_variation(&failure).await.unwrap_or(failure));
        }
        self.trials.retain(|trial| trial.case.text != failure.case.text);
        let again = self.try_case(&failure.case, SLACK).await;
        (again.verdict == Verdict::TimedOut).then_some(again)
    }

    async fn find_variation(&mut self, first: &Trial) -> Option<Trial> {
        for _ in 0..REPEATS {
            let again = self.try_case(&first.case, 1).await;
            if again.reading != first.reading && again.verdict != Verdict::TimedOut {
                return Some(Trial {
                    verdict: Verdict::Varies,
                    other_reading: Some(again.reading),
                    ..first.clone()
                });
            }
        }
        None
    }

    async fn shrink(&mut self, mut failure: Trial) -> Trial {
        let (verdict, map) = (failure.verdict, &failure.case.map);
        // A large map needs more cuts, but each time-out on it is a long wait.
        let extra = if verdict == Verdict::TimedOut { 0 } else { 2 * (map.width() + map.height()) };
        let budget = self.spent + SHRINK_BUDGET + extra;
        let mut shrinker = Shrinker::new(failure.case.clone());
        while self.spent < budget
            && let Some(case) = shrinker.propose().await
        {
            let mut trial = self.try_case(&case, 1).await;
            if verdict == Verdict::Varies {
                trial = self.find_variation(&trial).await.unwrap_or(trial);
            }
            if trial.verdict == verdict {
                shrinker.accept(case);
                failure = trial;
            }
        }
        failure
    }

    async fn try_case(&mut self, case: &Case, patience: u32) -> Trial {
        let limit = self.fixed_limit.unwrap_or_else(|| limits::guess(&self.trials, case, patience));
        let mut run = self.desk.ask(&case.text, limit).await;
        // A first run that was still reporting on standard error is most likely a build.
        let is_first = self.trials.is_empty() && self.fixed_limit.is_none();
        if is_first && matches!(run.exit, Exit::TimedOut(_)) && !run.stderr.is_empty() {
            run = self.desk.ask(&case.text, MOST_LIMIT).await;
        }

        let wanted = [Part::One, Part::Two].map(|part| self.parts.contains(&part));
        let mut reading = [None; 2];
        let verdict = match run.exit {
            Exit::TimedOut(_) => Verdict::TimedOut,
            Exit::Flooded => Verdict::Unreadable,
            Exit::Failed(_) => Verdict::Crashed,
            Exit::Succeeded => {
                reading = reading::read(&run.stdout, wanted);
                if reading == [None; 2] {
                    reading = reading::read(&run.stderr, wanted);
                }
                let is_off = |&part: &Part| {
                    reading[part as usize].map(|given| Some(given) != case.outcome.answer(part))
                };
                let results: Vec<Option<bool>> = self.parts.iter().map(is_off).collect();
                match (results.contains(&None), results.contains(&Some(true))) {
                    (true, _) => Verdict::Unreadable,
                    (_, true) => Verdict::Wrong,
                    _ => Verdict::Right,
                }
            }
        };
        self.spent +=
            if matches!(run.exit, Exit::Succeeded | Exit::Failed(_)) { 1 } else { TIME_OUT_COST };
        let trial =
            Trial { case: case.clone(), verdict, reading, other_reading: None, run: run.tails() };
        self.trials.push(trial.clone());
        trial
    }
}
