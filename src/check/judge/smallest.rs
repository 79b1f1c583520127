//! Looks for the smallest map that the solver fails, as that is the easiest to follow by eye.

use super::harness::Harness;
use super::shrink::Shrinker;
use super::trial::{Trial, Verdict};
use crate::check::cases::{Case, random};
use crate::check::mistakes::Theory;
use crate::dice::Dice;
use crate::task::pause;

/// Runs spent on making a small failure smaller, and what a time-out counts as.
const SHRINK_RUNS: usize = 20;
const TIME_OUT_COST: usize = 4;
/// Cuts to try beside the present one. Few of those further ahead would be used.
const LOOKAHEAD: usize = 3;
/// Shrinking ends where no single cut helps, so it starts from this many different maps.
const STARTS: usize = 6;
/// A map with more cells takes too long to shrink several times.
const LARGEST_START: u64 = 300;
/// Random maps to draw in search of a small start, their longest side, and their last tick.
const DRAWS: usize = 500;
const DRAWN_SIDE: usize = 7;
const DRAWN_TICKS: u64 = 12;
/// One more cart is as hard to follow as this many more moves or cells.
const CART_WEIGHT: u64 = 30;
/// A wrong answer says more than an error or a hang, and is worth this much difficulty.
const ANSWER_WORTH: u64 = CART_WEIGHT;

/// How hard a map is to follow by eye.
pub fn difficulty(case: &Case) -> u64 {
    let carts = case.map.cart_count() as u64;
    case.outcome
        .final_tick()
        .saturating_add(CART_WEIGHT)
        .saturating_mul(carts)
        .saturating_add(case.cells())
}

/// The replay of `theory` stands in for the solver, which then only has to agree. With `keep_to_it`,
/// the result is cut from the failure's own map.
pub async fn by_theory(
    harness: &mut Harness,
    failure: Trial,
    theory: &Theory,
    keep_to_it: bool,
) -> Trial {
    let part = failure.faulty_part(&harness.parts);
    let fails = |case: &Case| case.exposes(&case.stage(), theory, part);
    let rank = |case: &Case| {
        let has_no_answer = case.stage().predict(theory, part).cells.is_empty();
        difficulty(case).saturating_add(if has_no_answer { ANSWER_WORTH } else { 0 })
    };
    let mut starts = vec![failure.case.clone()];
    if !keep_to_it {
        let others = harness.trials.iter().filter(|trial| !trial.is_right(part));
        starts.extend(
            others.map(|trial| trial.case.clone()).filter(|case| case.cells() <= LARGEST_START),
        );
        let mut dice = Dice::new(0);
        for _ in 0..DRAWS {
            pause().await;
            let case = random::small(&mut dice, DRAWN_SIDE)
                .and_then(|grid| Case::fair(&grid, DRAWN_TICKS));
            starts.extend(case.filter(fails));
        }
        starts.sort_by_cached_key(rank);
        starts.truncate(STARTS);
    }
    let mut best = failure.case.clone();
    for mut smallest in starts {
        let mut shrinker = Shrinker::new(smallest.clone());
        while let Some(case) = shrinker.propose().await {
            if fails(&case) && rank(&case) <= rank(&smallest) {
                shrinker.accept(case.clone());
                smallest = case;
            }
        }
        best = std::cmp::min_by_key(best, smallest, rank);
    }
    if best.map == failure.case.map {
        return failure;
    }
    let trial = harness.try_case(&best).await;
    if trial.is_right(part) { failure } else { trial }
}

/// With no theory, each smaller map costs a run of the solver.
pub async fn by_runs(harness: &mut Harness, mut failure: Trial) -> Trial {
    // A large map needs more cuts.
    let mut runs_left =
        SHRINK_RUNS.max((failure.case.map.width() + failure.case.map.height()) as usize);
    let mut shrinker = Shrinker::new(failure.case.clone());
    while runs_left > 0
        && let Some(case) = shrinker.propose().await
    {
        // Most cuts do not keep the failure, so the next ones will probably be needed too.
        let (mut ahead, mut likely) = (shrinker.clone(), vec![case.clone()]);
        for _ in 0..LOOKAHEAD {
            likely.extend(ahead.propose().await);
        }
        harness.plan(harness.jobs_for(&likely));
        let trial = harness.try_case(&case).await;
        let cost = if trial.verdict == Verdict::TimedOut { TIME_OUT_COST } else { 1 };
        runs_left = runs_left.saturating_sub(cost);
        if trial.verdict == failure.verdict {
            shrinker.accept(case);
            failure = trial;
        }
    }
    failure
}
