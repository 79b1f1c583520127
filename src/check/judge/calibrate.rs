//! The first runs, on easy maps. They show whether the solver reads our maps, which parts it
//! answers, where it prints them, and how long it takes.

use std::time::Duration;

use super::exchange::{Exit, Job, Run};
use super::harness::{Harness, LONGEST_LIMIT, Restart};
use super::trial::{Trial, Verdict};
use crate::check::cases::Case;
use crate::check::output::{AnswerReader, Printed};
use crate::outcome::Part;

/// The first run may have to start a virtual machine from a cold disk.
const FIRST_LIMIT: Duration = Duration::from_secs(20);
/// For the runs after one that did not end. Together they must stay well under a minute.
const LATER_LIMIT: Duration = Duration::from_secs(5);
/// If this many runs show no answer, more would not either.
const RUNS_TO_GIVE_UP: usize = 3;

/// Prepares the harness, and records the runs. `named` are the parts that the person asked for.
/// If the solver cannot be judged, it gives a run that shows why.
pub async fn calibrate(
    harness: &mut Harness,
    cases: &[Case],
    named: &[Part],
) -> Result<Option<Trial>, Restart> {
    let Some((first, others)) = cases.split_first() else { return Ok(None) };
    harness.trials.clear();
    // The first run is alone, so that the others can use what it builds.
    let mut job = harness.job(first, harness.padding, FIRST_LIMIT);
    if harness.fixed_limit.is_none() {
        job.limits.time_to_build = LONGEST_LIMIT;
    }
    let run = harness.run(job).await;
    let time = LATER_LIMIT + if run.has_ended() { 3 * run.time } else { Duration::ZERO };
    let mut runs = vec![(first, run)];
    let jobs: Vec<Job> =
        others.iter().map(|case| harness.job(case, harness.padding, time)).collect();
    harness.plan(jobs.clone());
    for (case, job) in others.iter().zip(jobs) {
        runs.push((case, harness.run(job).await));
        if runs.len() == RUNS_TO_GIVE_UP && !shows_an_answer(&runs, named) {
            break;
        }
    }
    harness.plan([]);
    // A solver that keeps a file outside its project may do well alone, and badly beside itself.
    let worse = runs.iter().find(|(case, run)| {
        run.has_ended() && answers_in(case, run) < answers_in(first, &runs[0].1)
    });
    if harness.allows_overlap
        && let Some((case, run)) = worse
        && answers_in(case, &harness.run(harness.job(case, harness.padding, time)).await)
            > answers_in(case, run)
    {
        return Err(Restart::OneAtATime);
    }

    harness.reader = learn(&runs, named);
    harness.always_fails = runs.iter().all(|(_, run)| matches!(run.exit, Exit::Failed(_)));
    harness.parts = if named.is_empty() { attempted_parts(harness, &runs) } else { named.into() };
    let mut times: Vec<Duration> =
        runs.iter().filter(|(_, run)| run.has_ended()).map(|(_, run)| run.time).collect();
    times.sort_unstable();
    match times.get(times.len().saturating_sub(1) / 2) {
        Some(&median) => harness.expect_runs_of(median),
        None => harness.time_to_start = LATER_LIMIT,
    }

    let ignores_the_map = ignores_the_map(&runs);
    harness.trials = runs.into_iter().map(|(case, run)| harness.judge(case, run)).collect();
    let can_read_anything = Part::BOTH.iter().any(|&part| harness.reader.can_read(part));
    let first = harness.trials[0].clone();
    Ok(if !can_read_anything && ignores_the_map {
        Some(Trial { verdict: Verdict::IgnoresMap, ..first })
    } else {
        harness.readable_parts().is_empty().then_some(first)
    })
}

/// A solver that breaks down after part 1 on every map cannot be taken for one without part 2.
fn attempted_parts(harness: &Harness, runs: &[(&Case, Run)]) -> Vec<Part> {
    let breaks_down = |(_, run): &(&Case, Run)| match run.exit {
        Exit::Succeeded => false,
        Exit::Failed(_) => !run.stderr.trim().is_empty() && !harness.reader.is_in_error(Part::One),
        Exit::TimedOut(_) | Exit::Flooded => true,
    };
    let is_attempted = |&part: &Part| {
        harness.reader.is_attempted(part) || (part == Part::Two && runs.iter().all(breaks_down))
    };
    Part::BOTH.into_iter().filter(is_attempted).collect()
}

/// Runs that broke down teach nothing, so long as another ended well.
fn learn(runs: &[(&Case, Run)], named: &[Part]) -> AnswerReader {
    let any_succeeded = runs.iter().any(|(_, run)| run.exit == Exit::Succeeded);
    let good = runs.iter().filter(|(_, run)| run.exit == Exit::Succeeded || !any_succeeded);
    let samples: Vec<_> = good.map(|(case, run)| (run.printed(), case.outcome)).collect();
    AnswerReader::learn(&samples, named)
}

fn shows_an_answer(runs: &[(&Case, Run)], named: &[Part]) -> bool {
    let reader = learn(runs, named);
    Part::BOTH.iter().any(|&part| reader.can_read(part))
        || runs.iter().any(|(case, run)| answers_in(case, run) > 0)
}

/// How many of the right answers stand anywhere in the output.
pub fn answers_in(case: &Case, run: &Run) -> usize {
    let printed = run.printed();
    Part::BOTH.iter().filter_map(|&part| printed.find_cell(case.outcome.answer(part))).count()
}

/// Whether it prints the same cells for every map. Timings look like cells too, so half is enough.
fn ignores_the_map(runs: &[(&Case, Run)]) -> bool {
    let cells: Vec<_> =
        runs.iter().map(|(_, run)| Printed::new(&run.stdout, "").likely_cells()).collect();
    let [first, others @ ..] = &cells[..] else { return false };
    let is_constant = |cell: &&_| others.iter().all(|cells| cells.contains(cell));
    2 * first.iter().filter(is_constant).count() >= first.len().max(1)
        && runs.iter().all(|(_, run)| run.has_ended())
}
