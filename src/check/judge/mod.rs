//! Tests somebody's solver.
//!
//! 1. `set_up` and `calibrate` learn from easy maps where the solver prints its answers.
//! 2. The solver gets the person's `own_input`, and our maps in an `order` that finds faults early.
//! 3. `confirm` makes sure that a failure is the solver's and not ours.
//! 4. `cause` looks for the mistake, and `smallest` for a small map that shows it.
//!
//! Every budget is a count of runs and not a time, so that the same seed gives the same report.
//! We ask for one run at a time, but name those that may follow, so that a caller can use its cores.

mod calibrate;
mod cause;
mod confirm;
mod exchange;
mod harness;
mod judgement;
mod order;
mod own_input;
mod set_up;
mod settings;
mod shrink;
mod smallest;
mod trial;

use std::collections::VecDeque;

pub use cause::Cause;
pub use exchange::{Exit, Job, Limits, Request, Run, Session, Step};
pub use judgement::{Judgement, Lead};
pub use settings::Settings;
pub use trial::{Trial, Verdict};

use super::cases::{self, Case};
use super::compare::{Comparer, Comparison, Difference};
use super::mistakes::Divergence;
use crate::outcome::Part;
use confirm::confirm;
use harness::{Harness, Judge, Restart};

/// A failure on a map of up to this many cells is shown before any on a larger one.
const SMALL_MAP: u64 = 150;
/// On two cores, this many of the next maps may be running already.
const ALREADY_STARTED: usize = 2;
/// The mistakes in one cause. Each further one multiplies the theories to replay by about twenty.
const USUAL_MISTAKES: usize = 2;
const MOST_MISTAKES: usize = 3;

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
                    let are_parts_named = !judge.settings.named_parts().is_empty();
                    let own_answers = judge.settings.own_answers();
                    return Judgement { parts, trials, are_parts_named, own_answers, ..judgement };
                }
                Err(Restart::Padded) => judge.harness.padding = Some(judge.harness.full_size),
                Err(Restart::OneAtATime) => judge.harness.allows_overlap = false,
            }
        }
    })
}

impl Judge {
    async fn attempt(&mut self) -> Result<Judgement, Restart> {
        if let Some(not_judged) = self.set_up().await? {
            return Ok(not_judged);
        }
        let (mut judgement, decoy) = (Judgement::default(), self.harness.trials[0].clone());
        // If it hangs on every easy map, more maps would only make the person wait.
        let hangs = |trial: &Trial| trial.verdict == Verdict::TimedOut;
        if self.harness.trials.iter().all(hangs) && !self.settings.needs_both_parts {
            return Ok(Judgement { failure: Some(decoy), ..judgement });
        }
        let own_maps = self.settings.cases.clone();
        self.harness.try_all(&own_maps).await;
        if self.settings.only {
            let is_own = |trial: &Trial| own_maps.iter().any(|case| case.map == trial.case.map);
            judgement.failure = self.confirmed_failure(is_own).await?;
            if judgement.failure.is_none() {
                self.harness.trials.retain(is_own);
                return Ok(judgement);
            }
        }

        // Even for a failure on the person's maps alone, ours are the evidence for a cause.
        let (first, others) = order::small_maps(&self.harness.parts);
        let jobs = self.harness.jobs_for(first.iter().chain(&others));
        self.harness.plan(self.input_job(&decoy).into_iter().chain(jobs));
        for case in &first {
            self.harness.try_case(case).await;
        }
        judgement.input = self.try_input(&decoy).await;
        let (mut untried, mut has_larger_maps) = (VecDeque::from(others), false);
        while judgement.failure.is_none() && !(has_larger_maps && untried.is_empty()) {
            // These take a while to draw, and most wrong solvers have failed by now.
            if !has_larger_maps && !self.is_settled() {
                // They follow the small maps that may have started, and precede the others, so that
                // no core waits for a long run at the end.
                for case in cases::larger(self.settings.seed) {
                    untried.insert(ALREADY_STARTED.min(untried.len()), case);
                }
                has_larger_maps = true;
            }
            self.harness.plan(self.harness.jobs_for(&untried));
            while !self.is_settled()
                && let Some(case) = untried.pop_front()
            {
                self.harness.try_case(&case).await;
            }
            judgement.failure = self.confirmed_failure(|_| true).await?;
        }
        if judgement.failure.is_none() {
            self.settle_by_input(&decoy, &mut judgement).await?;
        }
        if let Some(failure) = judgement.failure.clone()
            && !judgement.is_input_at_fault
        {
            self.explain(failure, untried.into(), &mut judgement).await?;
        }
        Ok(judgement)
    }

    /// Whether more maps cannot change the verdict. Where both parts are required, each gets a
    /// verdict of its own, so both must have failed.
    fn is_settled(&self) -> bool {
        let trials = &self.harness.trials;
        if self.settings.needs_both_parts {
            Part::BOTH.iter().all(|&part| trials.iter().any(|trial| !trial.is_right(part)))
        } else {
            trials.iter().any(|trial| self.harness.has_failed(trial))
        }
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

    /// The simplest wrong answer that one of the causes accounts for.
    fn explained_failure(&self, judgement: &Judgement) -> Option<Trial> {
        let is_explained = |trial: &&Trial| {
            let part = trial.faulty_part(&judgement.parts);
            trial.is_wrong(part) && judgement.causes.iter().any(|cause| cause.parts.contains(&part))
        };
        let explained = self.harness.trials.iter().filter(is_explained);
        explained.min_by_key(|trial| smallest::difficulty(&trial.case)).cloned()
    }

    /// Adds the cause of a failure, and puts a smaller failure in its place.
    async fn explain(
        &mut self,
        mut failure: Trial,
        mut untried: Vec<Case>,
        judgement: &mut Judgement,
    ) -> Result<(), Restart> {
        let Settings { seed, workers, only, .. } = self.settings;
        let mut part = failure.faulty_part(&self.harness.parts);
        if !self.harness.reader.can_read(part) {
            return Ok(());
        }
        judgement.parts = self.harness.parts.clone();
        judgement.causes = cause::find(&mut self.harness, USUAL_MISTAKES, seed, workers).await;
        if judgement.cause_of_failure().is_none() {
            // A rare cause needs more evidence. And if there is none, the other small maps may show
            // what the failures have in common.
            untried.retain(|case| case.cells() <= SMALL_MAP);
            self.harness.try_all(&untried).await;
            judgement.causes = cause::find(&mut self.harness, MOST_MISTAKES, seed, workers).await;
        }
        if judgement.cause_of_failure().is_none()
            && let Some(explained) = self.explained_failure(judgement).filter(|_| !only)
        {
            // The report names this cause, so its map must show this fault and not another.
            part = explained.faulty_part(&judgement.parts);
            (failure, judgement.failure) = (explained.clone(), Some(explained));
        }
        let theory = judgement.cause_of_failure().map(|cause| cause.theory.clone());
        let varies = failure.verdict == Verdict::Varies;
        let is_alike =
            |trial: &&Trial| trial.verdict == failure.verdict || (varies && trial.is_wrong(part));
        let alike = self.harness.trials.iter().filter(is_alike).chain([&failure]);
        let start = match alike.min_by_key(|trial| smallest::difficulty(&trial.case)) {
            Some(smallest) if !only => smallest.clone(),
            _ => failure.clone(),
        };
        let smaller = match &theory {
            // A solver that varies would be right by chance on half of the cuts.
            _ if varies => start,
            Some(theory) => {
                smallest::by_theory(&mut self.harness, failure.clone(), theory, only).await
            }
            None => smallest::by_runs(&mut self.harness, start).await,
        };
        // A wrong cell or a hang that a confirmed cause predicts is not due to us.
        let is_predicted = judgement.cause_of_failure().is_some_and(|cause| cause.allows(&smaller));
        if is_predicted && !varies && [Verdict::Wrong, Verdict::TimedOut].contains(&smaller.verdict)
        {
            failure = smaller;
        } else if smaller.case.map != failure.case.map
            && let Some(confirmed) = confirm(&mut self.harness, smaller).await?
            && (!varies || confirmed.verdict == Verdict::Varies)
        {
            failure = confirmed;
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
