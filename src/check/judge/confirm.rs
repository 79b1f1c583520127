//! Makes sure that a failure is the solver's own, before we report it.
//!
//! It could be ours: the map may be smaller than the solver can take, the machine may have been
//! busy, or two runs at once may have shared a file. So the solver gets the map again, with no
//! other run beside it, and padded to the size of a puzzle input or with more time.

use super::harness::{Harness, Restart};
use super::trial::{Trial, Verdict};
use crate::check::cases;
use crate::outcome::Part;

/// Where a tick has two crashes, a solver may pick one by chance. This many more runs mostly show it.
const REPEATS: usize = 3;
/// A solver that gives one answer this many more times in a row does not vary by itself.
const STEADY_RUNS: usize = 5;

/// The failure, if it is real. A run that was only slow is struck from the record.
pub async fn confirm(harness: &mut Harness, failure: Trial) -> Result<Option<Trial>, Restart> {
    if failure.verdict == Verdict::TimedOut {
        return Ok(confirm_time_out(harness, failure).await);
    }
    let padded = harness.try_again(&failure.case, Some(harness.full_size)).await;
    let different = if padded.answers == failure.answers {
        let may_be_chance = failure.is_wrong(Part::One) && failure.case.has_rival_first_crashes();
        find_different(harness, &failure, if may_be_chance { REPEATS } else { 0 }).await
    } else if harness.padding.is_some() && padded.run.has_ended() {
        Some(padded.clone())
    } else {
        // Either the size makes the difference, or the answers differ anyway.
        find_different(harness, &failure, 1).await
    };
    if let Some(different) = different {
        if harness.allows_overlap
            && find_different(harness, &different, STEADY_RUNS).await.is_none()
        {
            return Err(Restart::OneAtATime);
        }
        return Ok(Some(varying(&failure, &different)));
    }
    let is_mended = |&part: &Part| match failure.verdict_on(part) {
        Verdict::Right => false,
        Verdict::Wrong => padded.is_right(part),
        _ => padded.given(part).is_some(),
    };
    if harness.padding.is_none() && harness.parts.iter().any(is_mended) {
        return Err(Restart::Padded);
    }
    Ok(Some(failure))
}

async fn confirm_time_out(harness: &mut Harness, failure: Trial) -> Option<Trial> {
    let mut again = harness.try_again(&failure.case, harness.padding).await;
    if again.verdict == Verdict::TimedOut {
        // If even an easy map is slow now, the machine is busy, and the solver gets more time again.
        let control = harness.try_again(&cases::easy()[0], harness.padding).await;
        if control.run.time > harness.time_to_start {
            harness.expect_runs_of(control.run.time);
            again = harness.try_again(&failure.case, harness.padding).await;
        }
    }
    harness.trials.retain(|trial| trial.case.map != failure.case.map);
    harness.trials.push(again.clone());
    if again.verdict == Verdict::TimedOut {
        return Some(again);
    }
    // The machine has got busy, or the solver pauses in each tick.
    harness.time_to_start = harness.time_to_start.max(2 * again.run.time);
    None
}

/// A run on the same map with other answers, within so many runs.
async fn find_different(harness: &mut Harness, first: &Trial, runs: usize) -> Option<Trial> {
    for _ in 0..runs {
        let again = harness.try_again(&first.case, harness.padding).await;
        if again.answers != first.answers && again.verdict != Verdict::TimedOut {
            return Some(again);
        }
    }
    None
}

/// Of two runs on one map, one that is not right, with the other's answers.
pub fn varying(first: &Trial, second: &Trial) -> Trial {
    let (shown, other) =
        if first.verdict == Verdict::Right { (second, first) } else { (first, second) };
    Trial { verdict: Verdict::Varies, other_reading: Some(other.reading), ..shown.clone() }
}
