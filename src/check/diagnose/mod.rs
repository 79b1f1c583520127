//! Which known mistakes lead to a rejected answer.
//!
//! One cell is little to go on: try enough theories, and one of them gives it by chance. So a fit
//! is weighed against the odds that some fault we do not know has landed on that cell. Even a
//! good fit does not show that the solver makes the mistake. Only a run on another map can.

mod telltale;

pub use telltale::Telltale;

use super::cases::Case;
use super::mistakes::{Divergence, Fit, Prediction, Stage, Theory, search};
use crate::geometry::{Piece, Position};
use crate::map::Map;
use crate::outcome::{Outcome, Part};
use crate::task::{Task, Workers, pause};

/// The share of wrong answers that no theory is behind.
const UNKNOWN_FAULTS: f64 = 0.3;
/// The share that are another answer nudged one cell in a given direction.
const NUDGES: f64 = 0.04;
/// How many times likelier than chance a theory must be, to be more than a guess.
const ODDS_NEEDED: f64 = 20.0;
/// On a small map few theories reach that, and one mistake on its own needs only this.
const ODDS_NEEDED_ALONE: f64 = 0.25;
/// Rarer pairs of mistakes are not tried.
const LEAST_LIKELIHOOD: f64 = 1e-4;
/// For each replay, in moves.
const MOST_WORK: u64 = 20_000_000;
const MOST_WORK_FOR_PAIRS: u64 = 2_000_000;
/// Each replay may copy the map, so a larger one would take too much memory.
const MOST_CELLS: u64 = 10_000_000;
/// More than this are too many to read, and too many for one small map to tell apart.
const MOST_EXPLANATIONS: usize = 6;

/// What can be said of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The true run.
    pub outcome: Outcome,
    /// The parts that it is the answer to, whether they were asked about or not.
    pub right_for: Vec<Part>,
    /// The theories that give it, the likeliest first. They are all guesses, or none is.
    pub explanations: Vec<Explanation>,
    /// A small map to run the solver on, which shows whether an explanation is the true one.
    pub telltale: Option<Telltale>,
    /// An answer of note right beside it, if it has no firm explanation.
    pub near_miss: Option<NearMiss>,
    /// The single mistakes whose replay was stopped before it had an answer.
    pub cut_short: Vec<Theory>,
    /// The ticks that each of those had played at the least.
    pub cut_short_after: u64,
    /// Whether even the true run is too long to replay, so that most mistakes were not tried in full.
    pub is_too_long: bool,
    /// What was asked.
    pub(crate) map: Map,
    pub(crate) answer: Position,
    pub(crate) parts: Vec<Part>,
}

/// A theory that gives the answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The mistakes.
    pub theory: Theory,
    /// The part for which they give it.
    pub part: Part,
    /// Whether they are so rare that chance explains the fit about as well.
    pub is_guess: bool,
    /// Where their run leaves the true one, if it does.
    pub divergence: Option<Divergence>,
}

/// An answer one cell from the one given. People often nudge a rejected answer and try again, and
/// a cart moves one cell in a tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearMiss {
    /// That answer.
    pub cell: Position,
    /// The part that it is for.
    pub part: Part,
    /// What gives it. With no mistake, it is the right answer.
    pub theory: Theory,
}

/// Replays `map` under the known mistakes, to find those that give `answer` for one of `parts`.
///
/// ```
/// use minecart::check::diagnose;
/// use minecart::{Generator, Part, Workers};
///
/// let map = Generator::new(0).grid()?.to_map();
/// let diagnosis = diagnose(&map, "95,116".parse()?, &[Part::Two], Workers::default()).finish();
/// assert_eq!(diagnosis.explanations[0].theory.forms()[0].mistake.name, "wrong-move-order");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(map: &Map, answer: Position, parts: &[Part], workers: Workers) -> Task<Diagnosis> {
    let (map, parts) = (map.clone(), parts.to_vec());
    Task::new(async move {
        let mut run = map.crashes();
        while run.step().is_some() {
            pause().await;
        }
        let outcome = run.outcome();
        let right_for = Part::BOTH.into_iter().filter(|&part| outcome.answer(part) == Some(answer));
        let mut diagnosis = Diagnosis {
            outcome,
            right_for: right_for.collect(),
            explanations: Vec::new(),
            telltale: None,
            near_miss: None,
            cut_short: Vec::new(),
            cut_short_after: 0,
            is_too_long: false,
            map: map.clone(),
            answer,
            parts: parts.clone(),
        };
        if diagnosis.right_for.is_empty() {
            Inquiry { case: Case { map, outcome }, answer, parts }
                .run(workers, &mut diagnosis)
                .await;
        }
        diagnosis
    })
}

struct Inquiry {
    case: Case,
    answer: Position,
    parts: Vec<Part>,
}

impl Inquiry {
    async fn run(&self, workers: Workers, diagnosis: &mut Diagnosis) {
        let map = &self.case.map;
        let stage = self.stage(MOST_WORK);
        let singles = self.predict(Theory::all(1), stage.as_ref(), workers).await;
        let mut explanations = self.explanations(&singles);
        let pair_stage = self.stage(MOST_WORK_FOR_PAIRS);
        // Where even the true run is too long to replay, pairs would only be cut short too.
        let pair_stage = pair_stage.as_ref().filter(|stage| self.replays_true_run(stage));
        if explanations.iter().all(|found| found.is_guess) {
            let mut pairs = Theory::all(2);
            let is_new = |pair: &Theory| {
                explanations.iter().all(|found| !pair.forms().contains(&found.theory.forms()[0]))
            };
            pairs.retain(|pair| pair.likelihood() >= LEAST_LIKELIHOOD && is_new(pair));
            explanations.extend(self.explanations(&self.predict(pairs, pair_stage, workers).await));
        }
        // A nudge from another answer is a rival to a pair that has nothing to do with that answer.
        let near_miss = self.near_miss(&singles);
        if let Some(NearMiss { theory: nudged, .. }) = &near_miss {
            for Explanation { theory, is_guess, .. } in &mut explanations {
                let is_unrelated = theory.forms().len() > 1
                    && !nudged.forms().iter().all(|form| theory.forms().contains(form));
                *is_guess |= is_unrelated && theory.likelihood() < NUDGES * nudged.likelihood();
            }
        }
        if explanations.iter().any(|found| !found.is_guess) {
            explanations.retain(|found| !found.is_guess);
            let pairs = self.alternatives(&explanations, &singles);
            for found in self.explanations(&self.predict(pairs, pair_stage, workers).await) {
                if explanations.iter().all(|listed| listed.theory.name() != found.theory.name()) {
                    explanations.push(Explanation { is_guess: false, ..found });
                }
            }
            explanations.sort_by(|a, b| b.theory.likelihood().total_cmp(&a.theory.likelihood()));
        } else {
            diagnosis.near_miss = near_miss;
        }
        explanations.truncate(MOST_EXPLANATIONS);
        for found in &mut explanations {
            let end = |stage: &Stage| stage.predict(&found.theory, found.part).tick;
            found.divergence = stage
                .as_ref()
                .and_then(|stage| Divergence::find(map, stage, &found.theory, end(stage)));
            pause().await;
        }

        let stopped = |fit: &Fit| {
            fit.predictions
                .iter()
                .find(|prediction| prediction.is_cut_short)
                .map(|prediction| prediction.tick)
        };
        diagnosis.cut_short_after = singles.iter().filter_map(stopped).min().unwrap_or(0);
        diagnosis.cut_short = singles
            .into_iter()
            .filter(|fit| stopped(fit).is_some())
            .map(|fit| fit.theory)
            .collect();
        diagnosis.is_too_long = !stage.is_some_and(|stage| self.replays_true_run(&stage));
        if let Some(first) = explanations.first() {
            let theories: Vec<&Theory> = explanations.iter().map(|found| &found.theory).collect();
            diagnosis.telltale = telltale::find(&theories, first.part, map).await;
        }
        diagnosis.explanations = explanations;
    }

    /// `None` if the map is too large to replay.
    fn stage(&self, work: u64) -> Option<Stage> {
        let Case { map, outcome } = &self.case;
        (self.case.cells() <= MOST_CELLS).then(|| Stage::new(map, outcome, work).carrying_on())
    }

    fn replays_true_run(&self, stage: &Stage) -> bool {
        self.parts.iter().all(|&part| !stage.predict(&Theory::default(), part).is_cut_short)
    }

    /// The pairs that differ from an explanation in one mistake, where the two mistakes give the same
    /// result on this map. The answer cannot tell such pairs apart. So if one of them gives it too,
    /// that is no second fit by chance, and it is listed however rare it is.
    fn alternatives(&self, explanations: &[Explanation], singles: &[Fit]) -> Vec<Theory> {
        let mut wanted = Vec::new();
        for Explanation { theory, part, .. } in explanations {
            let &[first, second] = theory.forms() else { continue };
            let Some(index) = self.parts.iter().position(|asked| asked == part) else { continue };
            for (kept, replaced) in [(first, second), (second, first)] {
                let Some(alone) = singles.iter().find(|fit| fit.theory.forms() == [replaced])
                else {
                    continue;
                };
                let is_alike =
                    |fit: &&Fit| fit.predictions[index].is_like(&alone.predictions[index]);
                wanted.extend(
                    singles.iter().filter(is_alike).map(|fit| [kept, fit.theory.forms()[0]]),
                );
            }
        }
        let mut pairs = Theory::all(2);
        pairs.retain(|pair| {
            wanted.iter().any(|&[a, b]| pair.forms() == [a, b] || pair.forms() == [b, a])
        });
        pairs
    }

    /// What each theory gives for each part. Without a stage, only misprints are known.
    async fn predict(
        &self,
        theories: Vec<Theory>,
        stage: Option<&Stage>,
        workers: Workers,
    ) -> Vec<Fit> {
        let unplayed = Prediction { is_cut_short: true, ..Prediction::default() };
        let mut fits = match stage {
            Some(stage) => search(theories, &[stage], &self.parts, |_, _| true, workers).await,
            None => theories
                .into_iter()
                .map(|theory| Fit { theory, predictions: vec![unplayed.clone(); self.parts.len()] })
                .collect(),
        };
        for Fit { theory, predictions } in &mut fits {
            for (prediction, &part) in predictions.iter_mut().zip(&self.parts) {
                if let Some(cell) =
                    self.case.outcome.answer(part).and_then(|right| theory.misprint(right))
                {
                    *prediction = Prediction { cells: vec![cell], ..Prediction::default() };
                }
            }
        }
        fits
    }

    /// One for each set of mistakes among the fits that give the answer.
    fn explanations(&self, fits: &[Fit]) -> Vec<Explanation> {
        let track: usize =
            Piece::ALL.into_iter().map(|piece| self.case.map.track.count(piece)).sum();
        let mut found: Vec<Explanation> = Vec::new();
        for Fit { theory, predictions } in fits {
            let Some(index) =
                predictions.iter().position(|prediction| prediction.cells.contains(&self.answer))
            else {
                continue;
            };
            let by_chance = UNKNOWN_FAULTS / track as f64 * predictions[index].cells.len() as f64;
            let needed = if theory.forms().len() == 1 { ODDS_NEEDED_ALONE } else { ODDS_NEEDED };
            if found.iter().all(|earlier| earlier.theory.name() != theory.name()) {
                let is_guess = theory.likelihood() < needed * by_chance;
                found.push(Explanation {
                    theory: theory.clone(),
                    part: self.parts[index],
                    is_guess,
                    divergence: None,
                });
            }
        }
        found
    }

    fn near_miss(&self, singles: &[Fit]) -> Option<NearMiss> {
        let is_beside = |cell: &Position| cell.distance(self.answer) == 1;
        let right = self.parts.iter().filter_map(|&part| {
            Some(NearMiss {
                cell: self.case.outcome.answer(part)?,
                part,
                theory: Theory::default(),
            })
        });
        let mistaken = singles.iter().flat_map(|Fit { theory, predictions }| {
            let by_part = predictions.iter().zip(&self.parts);
            by_part.filter_map(|(prediction, &part)| {
                Some(NearMiss { cell: *prediction.cells.first()?, part, theory: theory.clone() })
            })
        });
        right.chain(mistaken).find(|near| is_beside(&near.cell))
    }
}
