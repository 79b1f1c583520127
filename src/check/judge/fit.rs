//! Which known mistakes account for all that a solver answered.

use super::exchange::Exit;
use super::trial::{Trial, Verdict};
use crate::check::mistakes::{self, Prediction, Replay, Theory};
use crate::outcome::Part;
use crate::task::Workers;

/// A mistaken run that takes this many times the true one's work, and more, is taken not to end.
const PATIENCE: u64 = 10;
const LEAST_WORK: u64 = 200_000;
/// Longer runs are left out of the evidence.
pub const MOST_TRUE_WORK: u64 = 2_000_000;

/// In order of how much doubt each casts on a theory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Agreement {
    Exact,
    /// The theory cannot say what happens, and the solver did go wrong.
    Plausible,
    /// The theory cannot say what happens, and the solver was right all the same.
    Lucky,
}

/// The theories that fit best: of one mistake if that will do, else of two.
#[derive(Debug, Default)]
pub struct Fit {
    pub theories: Vec<Theory>,
    /// They account for the failure shown and all that was right, but not for every other failure.
    pub is_partial: bool,
}

/// The first `probes` of `trials` were not chosen for how the solver does on them.
pub async fn fit(
    trials: &[Trial],
    probes: usize,
    shown: &Trial,
    parts: &[Part],
    workers: Workers,
) -> Fit {
    let all: Vec<Evidence<'_>> = (trials.iter().enumerate())
        .map(|(index, trial)| Evidence {
            trial,
            work: mistakes::work_of(&trial.case.map),
            is_probe: index < probes,
        })
        .filter(|evidence| evidence.work <= MOST_TRUE_WORK)
        .collect();
    let theories = best_theories(all.clone(), parts, probes > 0, workers).await;
    if !theories.is_empty() {
        return Fit { theories, is_partial: false };
    }
    let is_relevant = |evidence: &Evidence<'_>| {
        !evidence.is_failure() || evidence.trial.case.text == shown.case.text
    };
    Fit {
        theories: best_theories(
            all.into_iter().filter(is_relevant).collect(),
            parts,
            false,
            workers,
        )
        .await,
        is_partial: true,
    }
}

#[derive(Clone, Copy)]
struct Evidence<'a> {
    trial: &'a Trial,
    work: u64,
    is_probe: bool,
}

impl Evidence<'_> {
    fn is_failure(&self) -> bool {
        self.trial.verdict != Verdict::Right
    }
}

/// Unless it `may_guess`, a theory has to predict each failure, not just allow for it.
async fn best_theories(
    mut evidence: Vec<Evidence<'_>>,
    parts: &[Part],
    may_guess: bool,
    workers: Workers,
) -> Vec<Theory> {
    // Small failures first: they rule most theories out at once.
    evidence.sort_by_key(|evidence| (!evidence.is_failure(), evidence.work));
    if !evidence.first().is_some_and(Evidence::is_failure) {
        return Vec::new();
    }
    let failed_probes =
        evidence.iter().filter(|evidence| evidence.is_probe && evidence.is_failure()).count();

    let doubt = |theory: &Theory| {
        let (mut doubt, mut lucky_probes) = (0, 0);
        for &Evidence { trial, work, is_probe } in &evidence {
            let replay = Replay::new(&trial.case.map, theory);
            let prediction = replay.predict(parts[parts.len() - 1], LEAST_WORK + PATIENCE * work);
            let agreement = agreement(&prediction, trial, parts)?;
            if agreement == Agreement::Plausible && !(may_guess && theory.len() == 1) {
                return None;
            }
            // Of two theories that fit, the one that allows just one first crash says more.
            doubt += agreement as usize + usize::from(prediction.answers(Part::One).len() > 1);
            lucky_probes += usize::from(agreement == Agreement::Lucky && is_probe);
        }
        // A theory that is unsure of many maps would otherwise fit any solver.
        (lucky_probes <= 3 * failed_probes).then_some(doubt)
    };
    let fits = mistakes::search(workers, doubt).await;
    let least = fits.iter().map(|fit| fit.1).min();
    fits.into_iter().filter(|fit| Some(fit.1) == least).map(|fit| fit.0).collect()
}

/// `None` if the trial contradicts the prediction.
fn agreement(prediction: &Prediction, trial: &Trial, parts: &[Part]) -> Option<Agreement> {
    let predicts = |&part: &Part| {
        trial.reading[part as usize].is_some_and(|given| prediction.answers(part).contains(&given))
    };
    let has_no_answer = |&part: &Part| prediction.answers(part).is_empty();
    let is_right = trial.verdict == Verdict::Right;
    let has_stopped = trial.run.exit != Exit::Succeeded;
    let breaks_down = parts.iter().any(has_no_answer)
        && (has_stopped || parts.iter().all(|part| predicts(part) || has_no_answer(part)));
    if (!has_stopped && parts.iter().all(predicts))
        || (breaks_down && !is_right && !prediction.is_unsure)
    {
        Some(Agreement::Exact)
    } else if breaks_down || prediction.is_unsure {
        Some(if is_right { Agreement::Lucky } else { Agreement::Plausible })
    } else {
        None
    }
}
