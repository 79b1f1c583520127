//! Tests somebody's solver.
//!
//! 1. `set_up` and `calibrate` learn from easy maps where the solver prints its answers.
//! 2. The solver gets our test maps, and then the person's own input.
//! 3. `confirm` makes sure that a failure is the solver's and not ours.
//! 4. `cause` looks for the mistake, and `smallest` for a small map that shows it.
//!
//! Every budget is a count of runs and not a time, so that the same seed gives the same report.

mod calibrate;
mod cause;
mod confirm;
mod exchange;
mod function;
mod harness;
mod judgement;
mod set_up;
mod shrink;
mod smallest;
mod trial;

use std::time::Duration;

pub use cause::Cause;
pub use exchange::{Exit, Limits, Request, Run, Session, Step};
pub use function::{assert_part, assert_solver};
pub use judgement::{Judgement, Lead};
pub use trial::{Trial, Verdict};

use super::cases::{self, Case};
use super::compare::{Comparer, Comparison, Difference};
use super::mistakes::Divergence;
use crate::map::Size;
use crate::outcome::Part;
use crate::task::Workers;
use confirm::{confirm, find_luck, varying};
use harness::Harness;

/// A failure on a map of up to this many cells is shown before any on a larger one.
const SMALL_MAP: u64 = 150;

/// What to test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The one part to judge. By default, those that the solver is found to answer.
    pub part: Option<Part>,
    /// Whether it must answer both parts. This takes precedence over `part`.
    pub needs_both_parts: bool,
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

impl Settings {
    /// The parts that the person asked for.
    fn named_parts(&self) -> Vec<Part> {
        if self.needs_both_parts { Part::BOTH.into() } else { Vec::from_iter(self.part) }
    }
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
    Session::start(|channel| async move {
        let mut judge = Judge { harness: Harness::new(channel, &settings), settings };
        loop {
            match judge.attempt().await {
                Ok(judgement) => {
                    let Harness { parts, trials, .. } = judge.harness;
                    return Judgement { parts, trials, ..judgement };
                }
                Err(Restart::Padded) => judge.harness.padding = Some(judge.harness.full_size),
            }
        }
    })
}

/// The way that we ran the solver has made it fail. No run so far counts, and we start again.
enum Restart {
    /// With every map padded to the size of a puzzle input.
    Padded,
}

struct Judge {
    harness: Harness,
    settings: Settings,
}

impl Judge {
    async fn attempt(&mut self) -> Result<Judgement, Restart> {
        if let Some(not_judged) = self.set_up().await? {
            return Ok(not_judged);
        }
        let mut judgement = Judgement::default();
        let decoy = self.harness.trials.first().cloned();
        let own_maps = self.settings.cases.clone();
        self.survey(&own_maps).await;
        if self.settings.only {
            let is_own = |trial: &Trial| own_maps.iter().any(|case| case.map == trial.case.map);
            judgement.failure = self.confirmed_failure(is_own).await?;
            if judgement.failure.is_none() {
                self.harness.trials.retain(is_own);
                return Ok(judgement);
            }
        }
        // Even for a failure on the person's maps alone, ours are the evidence for a cause.
        self.survey(&cases::cases()).await;
        self.survey(&cases::larger(self.settings.seed)).await;
        judgement.input = self.try_input(decoy).await;
        if judgement.failure.is_none() {
            judgement.failure = self.confirmed_failure(|_| true).await?;
        }
        if judgement.failure.is_none() {
            self.settle_by_input(&mut judgement).await?;
        }
        if judgement.failure.is_none() {
            judgement.failure = find_luck(&mut self.harness).await;
        }
        if let Some(failure) = judgement.failure.clone()
            && !judgement.is_input_at_fault
        {
            self.explain(failure, &mut judgement).await?;
        }
        Ok(judgement)
    }

    async fn survey(&mut self, cases: &[Case]) {
        for case in cases {
            self.harness.try_case(case).await;
        }
    }

    /// The run on the person's own input. There is none if the solver answers the `decoy` instead,
    /// or if the input lacks an answer, as no solver can be expected to end then.
    async fn try_input(&mut self, decoy: Option<Trial>) -> Option<Trial> {
        let Some(input) = self.settings.input.clone() else {
            let given =
                self.settings.cases.first().filter(|case| case.map.size() != Size::Example)?;
            return self.harness.trials.iter().find(|trial| trial.case.map == given.map).cloned();
        };
        let decoy = decoy?;
        input.outcome.part1()?;
        if self.harness.parts.contains(&Part::Two) {
            input.outcome.part2()?;
        }
        let run = self.harness.run(self.harness.input_job(&input, &decoy.case)).await;
        let as_decoy = self.harness.judge_without_learning(&decoy.case, &run);
        if as_decoy.answers == decoy.answers && as_decoy.run.exit == decoy.run.exit {
            return None;
        }
        Some(self.harness.judge(&input, run))
    }

    /// For a solver that has passed all our maps: whether it fails the person's own input, and why.
    async fn settle_by_input(&mut self, judgement: &mut Judgement) -> Result<(), Restart> {
        let Some(input) = judgement.input.clone().filter(|trial| !trial.was_stopped()) else {
            return Ok(());
        };
        if input.verdict == Verdict::Right {
            self.harness.trials.push(input);
            return Ok(());
        }
        // That run read the person's file as it is. This one gets the same map as we would save it.
        self.harness.try_case(&input.case).await;
        judgement.failure = self.confirmed_failure(|_| true).await?;
        if judgement.failure.is_none() {
            let decoy = self.harness.trials.first().cloned();
            let again = self.try_input(decoy).await.unwrap_or(input.clone());
            judgement.is_input_at_fault = again.answers == input.answers;
            judgement.failure =
                Some(if judgement.is_input_at_fault { input } else { varying(&input, &again) });
        }
        Ok(())
    }

    /// The failure that is best to show, among the trials that `count`.
    async fn confirmed_failure(
        &mut self,
        counts: impl Fn(&Trial) -> bool,
    ) -> Result<Option<Trial>, Restart> {
        loop {
            let failures =
                self.harness.trials.iter().filter(|it| it.verdict != Verdict::Right && counts(it));
            let best = failures.min_by_key(|it| {
                (it.case.cells() > SMALL_MAP, it.verdict, smallest::difficulty(&it.case))
            });
            let Some(best) = best.cloned() else { return Ok(None) };
            if let Some(failure) = confirm(&mut self.harness, best).await? {
                return Ok(Some(failure));
            }
        }
    }

    /// Adds the cause of a failure, and puts a smaller failure in its place.
    async fn explain(
        &mut self,
        mut failure: Trial,
        judgement: &mut Judgement,
    ) -> Result<(), Restart> {
        let Settings { seed, workers, only, .. } = self.settings;
        let part = failure.faulty_part(&self.harness.parts);
        if !self.harness.reader.can_read(part) {
            return Ok(());
        }
        judgement.parts = self.harness.parts.clone();
        judgement.causes = cause::find(&mut self.harness, seed, workers).await;
        if failure.verdict != Verdict::Varies {
            let smaller = match judgement.cause_of_failure() {
                Some(cause) => {
                    smallest::by_theory(&mut self.harness, failure.clone(), &cause.theory, only)
                        .await
                }
                None => smallest::by_runs(&mut self.harness, failure.clone()).await,
            };
            if smaller.case.map != failure.case.map {
                failure = confirm(&mut self.harness, smaller).await?.unwrap_or(failure);
            }
        }
        // The last word is the solver's, on the smallest map too.
        if let Some(last) = self.harness.trials.last() {
            judgement.causes.retain(|cause| cause.allows(last));
        }
        judgement.difference = difference_in_log(&failure);
        judgement.failure = Some(failure.clone());
        let (case, part) = (&failure.case, failure.faulty_part(&judgement.parts));
        match judgement.cause_of_failure() {
            Some(Cause { theory, .. }) => {
                let stage = case.stage();
                let end = stage.predict(theory, part).tick.max(case.deciding_tick(part));
                judgement.divergence = Divergence::find(&case.map, &stage, theory, end);
            }
            None => judgement.lead = Lead::find(&self.harness.trials, part),
        }
        Ok(())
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
