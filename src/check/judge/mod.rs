//! Tests somebody's solver: get to know it, try it on the cases, find the cause of a failure, and
//! make the failing map small.
//!
//! Runs are made one at a time, as a solver may keep files in its folder. Every budget is a count,
//! not a time, so that the same seed gives the same report.

mod acquaint;
mod bench;
mod cause;
mod exchange;
mod judgement;
mod shrink;
mod trial;

use std::time::Duration;

pub use cause::Cause;
pub use exchange::{Exit, Limits, Request, Run, Session, Step};
pub use judgement::{Judgement, Lead};
pub use trial::{Trial, Verdict};

use super::cases::{self, Case};
use super::compare::{Comparer, Comparison, Difference};
use super::mistakes::{Divergence, Theory};
use crate::map::Size;
use crate::outcome::Part;
use crate::task::Workers;
use acquaint::acquaint;
use bench::Bench;
use shrink::Shrinker;

/// Each takes long, and this many say all that there is to say.
const MOST_TIME_OUTS: usize = 24;
/// Runs spent on making a failure smaller, and what a time-out counts as.
const SHRINK_RUNS: usize = 20;
const TIME_OUT_COST: usize = 4;
/// With the other maps that have rival first crashes, a coin toss seldom goes unseen.
const REPEATS: usize = 3;
/// A failure on a map of up to this many cells is shown before any on a larger one.
const SMALL_MAP: u64 = 150;
/// The time for the person's own input, beyond the solver's usual time.
const INPUT_LIMIT: Duration = Duration::from_secs(10);

/// What to test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The one part to judge. By default, those that the solver is found to answer.
    pub part: Option<Part>,
    /// The person's own input, to learn whether a fault changes their answer.
    pub input: Option<Case>,
    /// Further maps to try.
    pub cases: Vec<Case>,
    /// Whether those alone decide the verdict.
    pub only: bool,
    /// The seed of the maps that are drawn by chance.
    pub seed: u64,
    /// One time limit for every run.
    pub limit: Option<Duration>,
    /// Threads for the search for a cause.
    pub workers: Workers,
}

/// Starts to judge a solver.
///
/// ```
/// use std::convert::Infallible;
/// use minecart::check::{Run, Settings, judge};
///
/// let judgement = judge(Settings::default()).finish(|request| {
///     let crash = minecart::solve(&request.map).unwrap().part1().unwrap();
///     Ok::<_, Infallible>(Run::printing(format!("boom at ({}, {})", crash.y, crash.x)))
/// })?;
/// assert_eq!(judgement.causes[0].theory.forms()[0].mistake.name, "x-and-y-swapped");
/// # Ok::<(), Infallible>(())
/// ```
pub fn judge(settings: Settings) -> Session<Judgement> {
    Session::start(|desk| Judge { bench: Bench::new(desk, settings.limit), settings }.judge())
}

struct Judge {
    bench: Bench,
    settings: Settings,
}

impl Judge {
    async fn judge(mut self) -> Judgement {
        if let Err(failure) = self.get_acquainted().await {
            let trials = vec![(*failure).clone()];
            return Judgement {
                parts: self.bench.parts(),
                trials,
                failure: Some(*failure),
                is_set_up_badly: true,
                ..Judgement::default()
            };
        }
        let mut judgement = Judgement { parts: self.bench.parts(), ..Judgement::default() };
        let own = self.settings.cases.clone();
        self.survey(own.clone()).await;
        let is_own = |trial: &Trial| own.iter().any(|case| case.map == trial.case.map);
        let mut failure = if self.settings.only { self.firm_failure(is_own).await } else { None };
        // Even for a failure on the person's maps alone, ours are the evidence for a cause.
        if !self.settings.only || failure.is_some() {
            self.survey(cases::cases()).await;
            self.survey(cases::larger(self.settings.seed)).await;
            judgement.input = self.try_input().await;
        } else {
            self.bench.trials.retain(is_own);
        }
        if !self.settings.only {
            failure = self.firm_failure(|_| true).await;
        }
        if let Some(failure) = failure {
            self.explain(failure, &mut judgement).await;
        }
        Judgement { trials: self.bench.trials, ..judgement }
    }

    async fn get_acquainted(&mut self) -> Result<(), Box<Trial>> {
        let Settings { part, input, cases, only, .. } = &self.settings;
        let input = input.as_ref().or(cases.first());
        let Err(failure) = acquaint(&mut self.bench, &cases::easy(), *part, input).await else {
            return Ok(());
        };
        if failure.verdict != Verdict::IgnoresMap && failure.reading == [None; 2] {
            // A fault that shows on every easy map may spare some of the others.
            if failure.run.exit == Exit::Succeeded
                && acquaint(&mut self.bench, &cases::cases(), *part, input).await.is_ok()
            {
                return Ok(());
            }
            // Some solvers count on the size of their input.
            self.bench.padding =
                Some(input.map_or((150, 150), |input| (input.map.width(), input.map.height())));
            if failure.verdict != Verdict::TimedOut
                && acquaint(&mut self.bench, &cases::easy(), *part, input).await.is_ok()
            {
                return Ok(());
            }
            self.bench.padding = None;
            if *only
                && acquaint(&mut self.bench, cases, *part, None).await.is_ok()
                && !self.bench.trials.is_empty()
            {
                return Ok(());
            }
        }
        Err(failure)
    }

    async fn survey(&mut self, cases: Vec<Case>) {
        for case in cases {
            if self.bench.time_outs() < MOST_TIME_OUTS {
                let trial = self.bench.try_case(&case).await;
                // Until one is known to be a hang, a time-out may be a solver that is only slow.
                if trial.verdict == Verdict::TimedOut && self.bench.time_outs() == 1 {
                    self.bench.try_patiently(&case).await;
                }
            }
        }
    }

    async fn try_input(&mut self) -> Option<Trial> {
        let Some(input) = self.settings.input.clone() else {
            let first =
                self.settings.cases.first().filter(|case| case.map.size() != Size::Example)?;
            return self.bench.trials.iter().find(|trial| trial.case.map == first.map).cloned();
        };
        let limit = self
            .bench
            .fixed_limit
            .unwrap_or(INPUT_LIMIT + 3 * self.bench.usual_time.unwrap_or_default());
        let run = self.bench.run(&input, limit).await;
        let trial = self.bench.judge(input, run);
        if !trial.was_stopped() {
            self.bench.trials.push(trial.clone());
        }
        Some(trial)
    }

    /// The best failure among the trials that `count`, once it has stood up to a second look.
    async fn firm_failure(&mut self, counts: impl Fn(&Trial) -> bool) -> Option<Trial> {
        loop {
            let counted = || self.bench.trials.iter().filter(|trial| counts(trial));
            let failures = counted().filter(|trial| trial.verdict != Verdict::Right);
            let best = failures.min_by_key(|trial| {
                (trial.case.cells() > SMALL_MAP, trial.verdict, burden(&trial.case))
            });
            match best.cloned() {
                Some(slow) if slow.verdict == Verdict::TimedOut => {
                    let again = self.bench.try_patiently(&slow.case).await;
                    if again.verdict == Verdict::TimedOut {
                        return Some(again);
                    }
                }
                Some(failure) => {
                    let repeats = if has_rival_first_crashes(&failure) { 2 * REPEATS } else { 2 };
                    return self.find_variation(&failure, repeats).await.or(Some(failure));
                }
                None => {
                    let lucky = counted().find(|trial| has_rival_first_crashes(trial))?.clone();
                    return self.find_variation(&lucky, REPEATS).await;
                }
            }
        }
    }

    async fn find_variation(&mut self, first: &Trial, repeats: usize) -> Option<Trial> {
        for _ in 0..repeats {
            let again = self.bench.try_case(&first.case).await;
            if again.verdict == Verdict::TimedOut {
                self.bench.trials.pop();
            } else if again.reading != first.reading {
                let (shown, other) =
                    if first.verdict == Verdict::Right { (&again, first) } else { (first, &again) };
                return Some(Trial {
                    verdict: Verdict::Varies,
                    other_reading: Some(other.reading),
                    ..shown.clone()
                });
            }
        }
        None
    }

    async fn explain(&mut self, failure: Trial, judgement: &mut Judgement) {
        let part = failure.faulty_part(&judgement.parts);
        judgement.causes =
            cause::find(&mut self.bench, self.settings.seed, self.settings.workers).await;
        let cause = judgement.causes.iter().find(|cause| cause.parts.contains(&part));
        let theory = cause.map(|cause| cause.theory.clone());
        let failure = match (&theory, failure.verdict) {
            (_, Verdict::Varies) => failure,
            (Some(theory), _) => self.shrink_by_theory(failure, theory, part).await,
            (None, _) => self.shrink_by_runs(failure).await,
        };
        // The last word is the solver's, on the smallest map too.
        let (case, stage) = (&failure.case, failure.case.stage());
        judgement.causes.retain(|cause| {
            let holds = |trial: &Trial| {
                cause.parts.iter().all(|&part| {
                    trial.given(part).is_none()
                        || cause::allows(
                            &trial.case.stage().predict(&cause.theory, part),
                            trial,
                            part,
                        )
                })
            };
            self.bench.trials.last().is_none_or(holds)
        });
        judgement.failure = Some(failure.clone());
        judgement.difference = difference_in_log(&failure);
        let part = failure.faulty_part(&judgement.parts);
        match judgement.cause_of_failure() {
            Some(Cause { theory, .. }) => {
                let end = stage.predict(theory, part).tick.max(case.deciding_tick(part));
                judgement.divergence = Divergence::find(&case.map, &stage, theory, end);
            }
            None => judgement.lead = Lead::find(&self.bench.trials, part),
        }
    }

    /// The replay stands in for the solver, which then only has to agree. So it can afford to start
    /// from several failures, and it prefers those with a wrong answer to show.
    async fn shrink_by_theory(&mut self, failure: Trial, theory: &Theory, part: Part) -> Trial {
        let lacks_cell = |case: &Case| case.stage().predict(theory, part).cells.is_empty();
        let merit = |case: &Case| (lacks_cell(case), burden(case));
        let failures = self
            .bench
            .trials
            .iter()
            .filter(|trial| !trial.is_right(part) && trial.case.cells() <= 2 * SMALL_MAP);
        let mut starts: Vec<Case> =
            failures.chain([&failure]).map(|trial| trial.case.clone()).collect();
        starts.sort_by_cached_key(merit);
        starts.truncate(6);
        if self.settings.only {
            starts = vec![failure.case.clone()];
        }
        let mut best = failure.case.clone();
        for mut smallest in starts {
            let mut shrinker = Shrinker::new(smallest.clone());
            while let Some(case) = shrinker.propose().await {
                if case.exposes(&case.stage(), theory, part) && merit(&case) <= merit(&smallest) {
                    shrinker.accept(case.clone());
                    smallest = case;
                }
            }
            best = std::cmp::min_by_key(best, smallest, merit);
        }
        if best.map == failure.case.map {
            return failure;
        }
        Some(self.bench.try_case(&best).await)
            .filter(|trial| !trial.is_right(part))
            .unwrap_or(failure)
    }

    async fn shrink_by_runs(&mut self, mut failure: Trial) -> Trial {
        // A large map needs more cuts.
        let mut runs_left =
            SHRINK_RUNS.max((failure.case.map.width() + failure.case.map.height()) as usize);
        let mut shrinker = Shrinker::new(failure.case.clone());
        while runs_left > 0
            && let Some(case) = shrinker.propose().await
        {
            let trial = self.bench.try_case(&case).await;
            runs_left = runs_left.saturating_sub(if trial.verdict == Verdict::TimedOut {
                TIME_OUT_COST
            } else {
                1
            });
            if trial.verdict == failure.verdict {
                shrinker.accept(case);
                failure = trial;
            }
        }
        failure
    }
}

fn difference_in_log(trial: &Trial) -> Option<Difference> {
    [&trial.run.stdout, &trial.run.stderr].into_iter().find_map(|log| {
        let mut comparer = Comparer::new(&trial.case.map);
        // What follows the gap in a shortened log would look like a fault.
        comparer.feed(log.split(Run::GAP).next()?.as_bytes());
        match comparer.finish() {
            // A few cells of a small map match by chance, so the log must have agreed for a tick.
            Comparison::Differs(found)
                if found.tick() > 0 && found.cells_agreed >= trial.case.map.cart_count() =>
            {
                Some(*found)
            }
            _ => None,
        }
    })
}

/// How much there is to follow by eye.
fn burden(case: &Case) -> u64 {
    let moves = case.outcome.final_tick().saturating_mul(case.map.cart_count() as u64);
    moves.saturating_add(case.cells() + 20 * case.map.cart_count() as u64)
}

/// Where the first crash's tick has another, a solver may be right by chance.
fn has_rival_first_crashes(trial: &Trial) -> bool {
    let mut ticks = trial.case.map.crashes().map(|crash| crash.tick);
    trial.given(Part::One).is_some() && ticks.next() == ticks.next()
}
