//! Gets to know a solver on easy maps: whether it reads them, which parts it answers, and where.

use std::time::Duration;

use super::bench::{Bench, MOST_LIMIT};
use super::exchange::{Exit, Run};
use super::trial::{Trial, Verdict};
use crate::check::cases::Case;
use crate::check::output::{AnswerReader, Printed};
use crate::outcome::Part;

/// After this many maps, it is clear whether there is anything to learn.
const MAPS_TO_TELL: usize = 3;
/// Once a run has had its time to start, and has not ended.
const SECOND_LIMIT: Duration = Duration::from_secs(2);

/// Teaches the bench's reader. Fails with a run that shows why the solver cannot be judged.
pub async fn acquaint(
    bench: &mut Bench,
    cases: &[Case],
    only: Option<Part>,
    input: Option<&Case>,
) -> Result<(), Box<Trial>> {
    let mut runs: Vec<(Case, Run)> = Vec::new();
    for case in cases {
        let run = first_runs(bench, case, &runs).await;
        runs.push((case.clone(), run));
        if runs.len() == MAPS_TO_TELL
            && learn(&runs, only).parts().is_empty()
            && !shows_an_answer(&runs)
        {
            break;
        }
    }
    bench.reader = learn(&runs, only);
    bench.always_fails = runs.iter().all(|(_, run)| matches!(run.exit, Exit::Failed(_)));
    let mut times: Vec<Duration> =
        runs.iter().filter(|(_, run)| has_ended(run)).map(|(_, run)| run.time).collect();
    times.sort_unstable();
    bench.usual_time = times.get(times.len().saturating_sub(1) / 2).copied();

    // A solver that breaks down after part 1 on every map cannot be taken for one without part 2.
    let breaks_down = |(_, run): &(Case, Run)| match run.exit {
        Exit::Succeeded => false,
        Exit::Failed(_) => !run.stderr.trim().is_empty() && !bench.reader.is_in_error(Part::One),
        Exit::TimedOut(_) | Exit::Flooded => true,
    };
    let lacks_part_two =
        only.is_none() && bench.parts() == [Part::One] && runs.iter().all(breaks_down);
    let is_deaf = bench.parts().is_empty() && ignores_the_map(&runs, input);
    let trials: Vec<Trial> = runs.into_iter().map(|(case, run)| bench.judge(case, run)).collect();
    match trials.first() {
        Some(first) if is_deaf => {
            Err(Box::new(Trial { verdict: Verdict::IgnoresMap, ..first.clone() }))
        }
        Some(first) if lacks_part_two || bench.parts().is_empty() => {
            Err(Box::new(Trial::new(first.case.clone(), first.run.clone(), first.reading, &[])))
        }
        _ => {
            bench.trials.extend(trials);
            Ok(())
        }
    }
}

fn has_ended(run: &Run) -> bool {
    matches!(run.exit, Exit::Succeeded | Exit::Failed(_))
}

async fn first_runs(bench: &Bench, case: &Case, earlier: &[(Case, Run)]) -> Run {
    let slowest = earlier.iter().filter(|(_, run)| has_ended(run)).map(|(_, run)| run.time).max();
    let limit = match (bench.fixed_limit, earlier) {
        (None, [_, ..]) => SECOND_LIMIT + 3 * slowest.unwrap_or_default(),
        _ => bench.limit(case),
    };
    let run = bench.run(case, limit).await;
    // A first run that was still reporting on standard error is most likely a build.
    let may_be_building =
        earlier.is_empty() && bench.fixed_limit.is_none() && !run.stderr.is_empty();
    if may_be_building && matches!(run.exit, Exit::TimedOut(_)) {
        bench.run(case, MOST_LIMIT).await
    } else {
        run
    }
}

/// Runs that broke down teach nothing, so long as another ended well.
fn learn(runs: &[(Case, Run)], only: Option<Part>) -> AnswerReader {
    let mut lessons: Vec<_> = runs
        .iter()
        .map(|(case, run)| (Printed::new(&run.stdout, &run.stderr), case.outcome))
        .collect();
    if runs.iter().any(|(_, run)| run.exit == Exit::Succeeded) {
        let mut exits = runs.iter().map(|(_, run)| &run.exit);
        lessons.retain(|_| exits.next() == Some(&Exit::Succeeded));
    }
    AnswerReader::learn(&lessons, only)
}

fn shows_an_answer(runs: &[(Case, Run)]) -> bool {
    runs.iter().any(|(case, run)| {
        let cells = Printed::new(&run.stdout, &run.stderr).likely_cells();
        Part::BOTH
            .iter()
            .filter_map(|&part| case.outcome.answer(part))
            .any(|right| cells.contains(&right))
    })
}

/// Whether it prints the same cells for every map, or the answers to the person's own input.
fn ignores_the_map(runs: &[(Case, Run)], input: Option<&Case>) -> bool {
    let printed: Vec<_> =
        runs.iter().map(|(_, run)| Printed::new(&run.stdout, "").likely_cells()).collect();
    let own_answers: Vec<_> = input
        .iter()
        .flat_map(|case| Part::BOTH.map(|part| case.outcome.answer(part)))
        .flatten()
        .collect();
    let is_constant = runs.iter().zip(&printed).all(|((_, run), cells)| {
        run.exit == Exit::Succeeded && !cells.is_empty() && *cells == printed[0]
    });
    is_constant
        || printed.iter().all(|cells| own_answers.iter().any(|answer| cells.contains(answer)))
}
