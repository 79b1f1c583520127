//! Finds a way to judge the solver, or a run that shows why there is none.
//!
//! A solver that fails even the easy maps may be right, and only need something that we have not
//! given it. So we look for that before we blame it.

use super::calibrate::{answers_in, calibrate};
use super::exchange::{Exit, Run};
use super::harness::{Judge, Restart};
use super::judgement::Judgement;
use super::trial::{Trial, Verdict};
use crate::check::cases::{self, Case};
use crate::outcome::Part;

impl Judge {
    /// Calibrates the harness. Gives the judgement if the solver cannot be judged.
    pub(super) async fn set_up(&mut self) -> Result<Option<Judgement>, Restart> {
        let named = self.settings.named_parts();
        let mut failure = calibrate(&mut self.harness, &cases::easy(), &named).await?;
        let (first, mut input) = (self.harness.trials[0].clone(), None);
        let is_wrong_throughout =
            |trial: &Trial| self.harness.parts.iter().all(|&part| !trial.is_right(part));
        let is_in_trouble =
            self.harness.always_fails || self.harness.trials.iter().all(is_wrong_throughout);
        let ignores_the_map = failure.as_ref().is_some_and(|it| it.verdict == Verdict::IgnoresMap);

        if is_in_trouble && first.run.has_ended() && !ignores_the_map {
            // It may count on the size of its input.
            if self.harness.padding.is_none() {
                let size = Some(self.harness.full_size);
                let job = self.harness.job(&first.case, size, self.harness.patient_time());
                if goes_better(&first, &first.case, &self.harness.run(job).await) {
                    return Err(Restart::Padded);
                }
            }
            // A fault that shows on every easy map may spare some of the others.
            if failure.is_some() && (first.run.exit == Exit::Succeeded || self.settings.only) {
                let others =
                    if self.settings.only { self.settings.cases.clone() } else { cases::cases() };
                if calibrate(&mut self.harness, &others, &named).await?.is_none() {
                    return Ok(None);
                }
            }
            // It may assert its own answer, or read a second file that goes with its input.
            input = self.try_input_instead(&first).await;
            if input.is_some() {
                failure = Some(Trial::new(first.case, first.run, [None; 2], &[]));
            }
        }
        Ok(failure.map(|failure| {
            self.harness.trials = vec![failure.clone()];
            Judgement {
                failure: Some(failure),
                is_set_up_badly: true,
                input,
                ..Judgement::default()
            }
        }))
    }

    /// The run on the person's own input, if it is right there and goes better than the `first`.
    async fn try_input_instead(&mut self, first: &Trial) -> Option<Trial> {
        let input = self.settings.input.clone()?;
        let job = self.harness.input_job(&input, &first.case);
        let run = self.harness.run(job).await;
        let answers = Part::BOTH.map(|part| run.printed().find_cell(input.outcome.answer(part)));
        let mut parts = Part::BOTH.to_vec();
        parts.retain(|&part| answers[part as usize].is_some());
        (!parts.is_empty() && goes_better(first, &input, &run))
            .then(|| Trial::new(input, run, answers, &parts))
    }
}

/// Whether a run is rid of the error of the `first`, or has an answer that the first lacks.
fn goes_better(first: &Trial, case: &Case, run: &Run) -> bool {
    (first.run.exit != Exit::Succeeded && run.exit == Exit::Succeeded)
        || (answers_in(case, run) > 0 && answers_in(&first.case, &first.run) == 0)
}
