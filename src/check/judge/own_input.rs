//! Tries the solver on the person's own input, exactly as they saved it.

use super::confirm::varying;
use super::exchange::Job;
use super::harness::{Judge, Restart};
use super::judgement::Judgement;
use super::trial::{Trial, Verdict};
use crate::map::Size;
use crate::outcome::Part;

/// To show that a file made the solver hang, a clean copy must be this many times quicker. A busy
/// machine alone would seldom make such a difference.
const CLEAN_COPY_SPEED_UP: u32 = 4;

impl Judge {
    /// There is none for an input that lacks an answer, as no solver can be expected to end on it.
    /// The `decoy` is a run on another map.
    pub(super) fn input_job(&self, decoy: &Trial) -> Option<Job> {
        let input = self.settings.input.as_ref()?;
        let needed = [Part::One].iter().chain(&self.harness.parts);
        let has_answers = needed.into_iter().all(|&part| input.outcome.answer(part).is_some());
        has_answers.then(|| self.harness.input_job(input, &decoy.case))
    }

    /// The run on the input. There is none if the solver answers the `decoy` instead.
    pub(super) async fn try_input(&mut self, decoy: &Trial) -> Option<Trial> {
        let mut found = None;
        if let Some(job) = self.input_job(decoy) {
            let run = self.harness.run(job).await;
            let as_decoy = self.harness.judge_without_learning(&decoy.case, &run);
            if as_decoy.answers != decoy.answers || as_decoy.run.exit != decoy.run.exit {
                found = Some(self.harness.judge(self.settings.input.as_ref()?, run));
            }
        }
        // A map that the person has named counts as their input, however the solver reads it.
        let named = self.settings.cases.first().filter(|case| case.map.size() != Size::Example);
        let trials = &self.harness.trials;
        found.or_else(|| {
            trials.iter().find(|trial| named.is_some_and(|it| it.map == trial.case.map)).cloned()
        })
    }

    /// For a solver that has passed all our maps: whether it fails the input, and why.
    pub(super) async fn settle_by_input(
        &mut self,
        decoy: &Trial,
        judgement: &mut Judgement,
    ) -> Result<(), Restart> {
        let Some(input) = judgement.input.clone() else { return Ok(()) };
        if input.was_stopped() {
            // On a damaged copy the carts may run for ever. A slow solver is slow on a clean one too.
            let mut job = self.harness.input_job(&input.case, &decoy.case);
            (job.decoy, job.limits.time) = (None, input.run.time / CLEAN_COPY_SPEED_UP);
            let run = self.harness.run(job).await;
            if self.harness.judge(&input.case, run).verdict == Verdict::Right {
                (judgement.is_input_at_fault, judgement.failure) = (true, Some(input));
            }
            return Ok(());
        }
        if input.verdict == Verdict::Right {
            self.harness.trials.push(input);
            return Ok(());
        }
        // That run read the person's file as it is. This one gets the same map as we would save it.
        self.harness.try_case(&input.case).await;
        judgement.failure = self.confirmed_failure(|_| true).await?;
        if judgement.failure.is_none() {
            let again = self.try_input(decoy).await.unwrap_or(input.clone());
            judgement.is_input_at_fault = again.answers == input.answers;
            if !judgement.is_input_at_fault && self.harness.allows_overlap {
                return Err(Restart::OneAtATime);
            }
            judgement.failure =
                Some(if judgement.is_input_at_fault { input } else { varying(&input, &again) });
        }
        Ok(())
    }
}
