//! Makes sure that a failure is the solver's own, before we report it.
//!
//! It could be ours: the map may be smaller than the solver can take, or the machine may have been
//! busy. So the solver gets the map again, padded to the size of a puzzle input or with more time.

use super::Restart;
use super::harness::Harness;
use super::trial::{Trial, Verdict};
use crate::outcome::Part;

/// Where a tick has two crashes, a solver may pick one by chance. With the other maps of that kind,
/// this many more runs seldom let a coin toss go unseen.
const REPEATS: usize = 3;

/// The failure, if it is real. A run that was only slow is struck from the record.
pub async fn confirm(harness: &mut Harness, failure: Trial) -> Result<Option<Trial>, Restart> {
    let (case, patient) = (&failure.case, harness.patient_time());
    if failure.verdict == Verdict::TimedOut {
        let again = harness.try_once(case, harness.padding, patient).await;
        harness.trials.retain(|trial| trial.case.map != case.map);
        harness.trials.push(again.clone());
        if again.verdict == Verdict::TimedOut {
            return Ok(Some(again));
        }
        // The machine may have got busy, or the solver may pause in each tick.
        harness.time_to_start = harness.time_to_start.max(2 * again.run.time);
        return Ok(None);
    }
    let padded = harness.try_once(case, Some(harness.full_size), patient).await;
    let is_the_same = padded.answers == failure.answers;
    let repeats = match is_the_same {
        _ if has_rival_first_crashes(&failure) && failure.is_wrong(Part::One) => REPEATS,
        true => 0,
        // Either the size makes the difference, or the answers vary anyway.
        false => 1,
    };
    if harness.padding.is_some() && !is_the_same && padded.run.has_ended() {
        return Ok(Some(varying(&failure, &padded)));
    }
    if let Some(varying) = find_variation(harness, &failure, repeats).await {
        return Ok(Some(varying));
    }
    let is_mended = |&part: &Part| match failure.verdict_on(part) {
        Verdict::Right => false,
        Verdict::Wrong => padded.is_right(part),
        _ => padded.given(part).is_some(),
    };
    if harness.padding.is_none() && harness.parts.iter().any(is_mended) {
        Err(Restart::Padded)
    } else {
        Ok(Some(failure))
    }
}

/// For a solver that has passed every map: a failure that shows that it was only lucky.
pub async fn find_luck(harness: &mut Harness) -> Option<Trial> {
    let lucky = harness.trials.iter().find(|trial| has_rival_first_crashes(trial))?.clone();
    find_variation(harness, &lucky, REPEATS).await
}

async fn find_variation(harness: &mut Harness, first: &Trial, repeats: usize) -> Option<Trial> {
    for _ in 0..repeats {
        let again = harness.try_once(&first.case, harness.padding, harness.patient_time()).await;
        if again.answers != first.answers && again.verdict != Verdict::TimedOut {
            return Some(varying(first, &again));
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

fn has_rival_first_crashes(trial: &Trial) -> bool {
    let mut ticks = trial.case.map.crashes().map(|crash| crash.tick);
    trial.given(Part::One).is_some() && ticks.next() == ticks.next()
}
