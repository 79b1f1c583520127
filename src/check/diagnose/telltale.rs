//! A small map that shows whether a solver really makes a mistake that gives its answer.

use rustc_hash::FxHashSet;

use crate::check::cases::{self, Case, random};
use crate::check::mistakes::{Prediction, Theory};
use crate::dice::Dice;
use crate::geometry::Position;
use crate::map::Map;
use crate::outcome::Part;
use crate::task::pause;

/// The pack shows every mistake, but not in each part and not apart from every other mistake. So
/// this many random maps are tried too, which takes less time than the replays of a puzzle input.
const RANDOM_MAPS: usize = 300;
/// Sorting positions as text shows only on a map that has two-digit positions.
const LONGEST_SIDE: usize = 12;
/// A person may want to follow the run by hand.
const LATEST_END: u64 = 50;

/// A small map on which the first explanation gives a wrong answer. As far as a map was found for
/// it, the other explanations give wrong answers too, and each gives a different one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Telltale {
    /// The map to run the solver on.
    pub case: Case,
    /// The part to look at.
    pub part: Part,
    /// What each explanation gives there, in order. `None` is no proper answer.
    pub answers: Vec<Option<Position>>,
    /// For each explanation, the cells that it may give instead, as when it picks any of the crashes
    /// of one tick.
    pub other_answers: Vec<Vec<Position>>,
    /// For each explanation, whether a solver may stop with an error instead.
    pub may_fail: Vec<bool>,
}

/// How much a map shows. The fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The theories that give a wrong cell. That is better evidence than an error or an endless
    /// run, which many faults lead to.
    wrong_cells: usize,
    /// The different wrong results among the theories.
    wrong_results: usize,
    /// The theories that give one cell in any solver.
    certain: usize,
    /// The theories whose result would change without any one of their mistakes.
    shown_in_full: usize,
}

/// The first of the small maps that best tell `theories` from each other and from a right solver.
/// A second run on the `rejected` map would show nothing new, so that map is never chosen.
pub async fn find(theories: &[&Theory], part: Part, rejected: &Map) -> Option<Telltale> {
    let count = theories.len();
    let perfect =
        Score { wrong_cells: count, wrong_results: count, certain: count, shown_in_full: count };
    let mut dice = Dice::new(0);
    let random_cases = (0..RANDOM_MAPS)
        .filter_map(|_| Case::fair(&random::small(&mut dice, LONGEST_SIDE)?, LATEST_END))
        .filter(|case| case.map.loose_ends().next().is_none());
    let mut best: Option<(Score, Telltale)> = None;
    for case in cases::cases().into_iter().chain(random_cases) {
        pause().await;
        if case.map == *rejected {
            continue;
        }
        let Some((score, telltale)) = try_case(case, theories, part) else { continue };
        if score == perfect {
            return Some(telltale);
        }
        if best.as_ref().is_none_or(|(best_score, _)| score > *best_score) {
            best = Some((score, telltale));
        }
    }
    best.map(|(_, telltale)| telltale)
}

/// `None` if the first theory gives the right answer.
fn try_case(case: Case, theories: &[&Theory], part: Part) -> Option<(Score, Telltale)> {
    let (stage, right) = (case.stage(), case.outcome.answer(part)?);
    if !case.exposes(&stage, theories.first()?, part) {
        return None;
    }
    let predictions: Vec<Prediction> =
        theories.iter().map(|theory| stage.predict(theory, part)).collect();

    let wrong = predictions.iter().map(|own| &own.cells[..]).filter(|&cells| cells != [right]);
    let is_certain = |own: &&Prediction| own.cells.len() == 1 && !own.may_fail;
    let is_shown_in_full = |(theory, own): &(&&Theory, &Prediction)| {
        theory.forms().iter().all(|&form| !stage.predict(&theory.without(form), part).is_like(own))
    };
    let score = Score {
        wrong_cells: wrong.clone().filter(|cells| !cells.is_empty()).count(),
        wrong_results: wrong.collect::<FxHashSet<_>>().len(),
        certain: predictions.iter().filter(is_certain).count(),
        shown_in_full: theories.iter().zip(&predictions).filter(is_shown_in_full).count(),
    };

    let (mut answers, mut other_answers, mut may_fail) = (Vec::new(), Vec::new(), Vec::new());
    for mut prediction in predictions {
        // Only a wrong cell shows the mistake, so the right one comes last.
        prediction.cells.sort_by_key(|&cell| cell == right);
        let mut cells = prediction.cells.into_iter();
        answers.push(cells.next());
        other_answers.push(cells.collect());
        may_fail.push(prediction.may_fail);
    }
    Some((score, Telltale { case, part, answers, other_answers, may_fail }))
}
