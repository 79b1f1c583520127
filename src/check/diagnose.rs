//! Which known mistakes lead to a rejected answer.

use super::mistakes::{self, Divergence, Replay, Theory};
use crate::geometry::Position;
use crate::map::Map;
use crate::outcome::{Outcome, Part};
use crate::task::{Task, Workers, pause};

/// A mistaken run may never end. It gets this many times the true run's work, within these bounds.
const PATIENCE: u64 = 4;
const LEAST_WORK: u64 = 3_000_000;
const MOST_WORK: u64 = 100_000_000;
/// There are twenty times as many pairs, so they get less.
const MOST_WORK_FOR_PAIRS: u64 = 6_000_000;

/// What can be said of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The true run.
    pub outcome: Outcome,
    /// The parts that it is the answer to, whether they were asked about or not.
    pub right_for: Vec<Part>,
    /// The mistakes that give it.
    pub explanations: Vec<Explanation>,
    /// Whether the true run was short enough for the replays to be trusted to find them all.
    pub is_complete: bool,
}

/// A theory that gives the answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The mistakes.
    pub theory: Theory,
    /// The part for which they give it.
    pub part: Part,
    /// Where their run leaves the true one, if it does.
    pub divergence: Option<Divergence>,
}

/// Replays `map` under each known mistake, to find those that give `answer` for one of `parts`.
pub fn diagnose(map: &Map, answer: Position, parts: &[Part], workers: Workers) -> Task<Diagnosis> {
    let (map, parts) = (map.clone(), parts.to_vec());
    Task::new(async move {
        let mut run = map.crashes();
        while run.step().is_some() {
            pause().await;
        }
        let outcome = run.outcome();
        let right_for: Vec<Part> =
            Part::BOTH.into_iter().filter(|&part| outcome.answer(part) == Some(answer)).collect();
        let true_work = mistakes::work_of(&map);
        let is_complete = true_work <= MOST_WORK_FOR_PAIRS;
        let mut explanations = misprints(&outcome, answer, &parts);
        if !right_for.is_empty() {
            explanations.clear();
        } else if let (true, Some(&last_part)) = (explanations.is_empty(), parts.iter().max()) {
            let test = |theory: &Theory| {
                let most_work = if theory.len() == 1 { MOST_WORK } else { MOST_WORK_FOR_PAIRS };
                let work = true_work.saturating_mul(PATIENCE).clamp(LEAST_WORK, most_work);
                if Replay::tick_work(map.cart_count()) > work {
                    return None;
                }
                let prediction = Replay::new(&map, theory).predict(last_part, work);
                let part =
                    *parts.iter().find(|&&part| prediction.answers(part).contains(&answer))?;
                let divergence = Divergence::find(&map, theory, prediction.tick_of(part));
                Some((part, Some(divergence).filter(Divergence::is_astray)))
            };
            let fits = mistakes::search(workers, test).await.into_iter();
            explanations.extend(fits.map(|(theory, (part, divergence))| Explanation {
                theory,
                part,
                divergence,
            }));
        }
        Diagnosis { outcome, right_for, explanations, is_complete }
    })
}

/// These need no replay, so they are found however long the run is.
fn misprints(outcome: &Outcome, answer: Position, parts: &[Part]) -> Vec<Explanation> {
    let explain = |theory: Theory| {
        let gives_it = |&&part: &&Part| {
            outcome.answer(part).map(|right| mistakes::misprint(&theory, right)) == Some(answer)
        };
        Some(Explanation { part: *parts.iter().find(gives_it)?, theory, divergence: None })
    };
    mistakes::singles().into_iter().filter_map(explain).collect()
}
