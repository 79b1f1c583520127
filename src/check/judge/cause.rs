//! Names a cause only when it is shown.
//!
//! A theory must agree with every answer so far. Then the solver gets fresh maps, chosen so that
//! the theory predicts something other than its rivals do, and other than it would without each of
//! its own mistakes. A theory that fits by chance does not survive those.

use super::harness::Harness;
use super::trial::Trial;
use crate::check::cases::{Case, random};
use crate::check::mistakes::{Prediction, Stage, Theory, search};
use crate::dice::Dice;
use crate::grid::Grid;
use crate::outcome::Part;
use crate::task::{Workers, pause};

const MOST_MISTAKES: usize = 3;
/// What each mistake must earn on fresh maps: two for a cell that it predicts, one for a failure.
const POINTS_NEEDED: usize = 8;
/// A theory that only says where a solver fails must also say where it does not, on this many
/// fresh maps.
const CONTROLS_NEEDED: usize = 8;
const LEAST_CONTROL_TICKS: u64 = 10;
const LEAST_CELLS_PREDICTED: usize = 5;
const MOST_FRESH_RUNS: usize = 44;
const MOST_RIVALS: usize = 6;
/// The search for a fresh map gives up after drawing this many cells.
const CELLS_TO_DRAW: u64 = 1_000_000;
const FINDS_TO_CHOOSE_FROM: usize = 100;
/// Longer runs take too long to replay under every theory, and are left out of the evidence.
const LONGEST_EVIDENCE: u64 = 100_000;

/// Mistakes that the solver has been shown to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// The mistakes.
    pub theory: Theory,
    /// The parts whose every answer they predict, and some of them wrong.
    pub parts: Vec<Part>,
    /// Other theories that no map was found to tell from it.
    pub lookalikes: Vec<Theory>,
    /// How many fresh maps bore it out.
    pub fresh_maps: usize,
}

impl Cause {
    /// Whether it predicts each cell that the solver gave in a trial.
    pub(super) fn allows(&self, trial: &Trial) -> bool {
        let mut answered = self.parts.iter().filter(|&&part| trial.given(part).is_some());
        answered.all(|&part| allows(&trial.case.stage().predict(&self.theory, part), trial, part))
    }
}

/// The causes of the solver's failures: one for both parts, or one for each, or fewer.
pub async fn find(harness: &mut Harness, seed: u64, workers: Workers) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    // Part 2 shows more of a run, so it tells more theories apart.
    for part in harness.readable_parts().into_iter().rev() {
        let counts_failures = harness.readable_parts().last() == Some(&part);
        let mut inquiry =
            Inquiry { part, counts_failures, dice: Dice::new(seed), workers, evidence: Vec::new() };
        inquiry.gather(harness);
        if inquiry.evidence.iter().all(|(trial, _)| trial.is_right(part)) {
            continue;
        }
        match causes.first_mut() {
            Some(cause) if !inquiry.fits(vec![cause.theory.clone()]).await.is_empty() => {
                cause.parts.insert(0, part)
            }
            _ => causes.extend(inquiry.run(harness).await),
        }
    }
    causes
}

/// Whether a prediction allows for what the solver did.
fn allows(prediction: &Prediction, trial: &Trial, part: Part) -> bool {
    match trial.given(part) {
        _ if prediction.cells.is_empty() => true,
        Some(given) => prediction.cells.contains(&given),
        None => prediction.may_fail,
    }
}

struct Inquiry {
    part: Part,
    /// Whether it says anything that the solver fails without the right cell. A solver that prints both
    /// answers at the end loses part 1 whenever part 2 breaks down.
    counts_failures: bool,
    dice: Dice,
    workers: Workers,
    /// The failures come first, as they rule most theories out at once.
    evidence: Vec<(Trial, Stage)>,
}

impl Inquiry {
    fn gather(&mut self, harness: &Harness) {
        let tells = |trial: &&Trial| {
            (self.counts_failures || trial.given(self.part).is_some())
                && trial.case.deciding_tick(self.part) <= LONGEST_EVIDENCE
        };
        self.evidence = harness
            .trials
            .iter()
            .filter(tells)
            .map(|trial| (trial.clone(), trial.case.stage()))
            .collect();
        self.evidence.sort_by_key(|(trial, _)| {
            (trial.case.map.size(), !trial.is_wrong(self.part), trial.is_right(self.part))
        });
    }

    /// Those of `theories` that agree with all the evidence, the best first.
    async fn fits(&self, theories: Vec<Theory>) -> Vec<Theory> {
        let stages: Vec<&Stage> = self.evidence.iter().map(|(_, stage)| stage).collect();
        let holds = |index: usize, prediction: &Prediction| {
            allows(prediction, &self.evidence[index].0, self.part)
        };
        let mut ranked = Vec::new();
        for fit in search(theories, &stages, &[self.part], holds, self.workers).await {
            // Where it predicts no cell, a solver may print anything, and now and then be right by
            // luck. That says something only of a theory that picks out few maps.
            let pairs = self.evidence.iter().zip(&fit.predictions);
            let open: Vec<&Trial> = pairs
                .filter(|(_, prediction)| prediction.cells.is_empty())
                .map(|((trial, _), _)| trial)
                .collect();
            let lucky = open.iter().filter(|trial| trial.is_right(self.part)).count();
            let vague = open.iter().filter(|trial| trial.given(self.part).is_some()).count();
            let closed = self.evidence.len() - open.len();
            if 4 * lucky <= open.len() && vague <= closed && closed >= LEAST_CELLS_PREDICTED {
                ranked.push((vague, fit.theory));
            }
        }
        ranked.sort_by_key(|&(vague, _)| vague);
        ranked.into_iter().map(|(_, theory)| theory).collect()
    }

    async fn run(&mut self, harness: &mut Harness) -> Option<Cause> {
        let first_fresh = harness.trials.len();
        for size in 1..=MOST_MISTAKES {
            let mut theories = self.fits(Theory::all(size)).await;
            while let [leader, others @ ..] = &theories[..] {
                let fresh_maps = harness.trials.len() - first_fresh;
                let is_rival = |other: &&Theory| other.name() != leader.name();
                let rivals: Vec<Theory> =
                    others.iter().filter(is_rival).take(MOST_RIVALS).cloned().collect();
                let doubt = self.doubt(leader, &harness.trials[first_fresh..]);
                let test = doubt.clone().unwrap_or(Test::Against(rivals.clone()));
                // A rival that allows more cells than the leader is never ruled out, and so uses
                // up the runs. That is nothing against a leader that has passed its own tests.
                let has_runs = fresh_maps < MOST_FRESH_RUNS;
                if !has_runs && doubt.is_some() {
                    return None;
                }
                if has_runs && let Some(case) = self.fresh_map(harness, leader, &test).await {
                    harness.try_case(&case).await;
                    self.gather(harness);
                    theories = self.fits(theories).await;
                } else if doubt.is_some() {
                    theories.remove(0);
                } else {
                    let (theory, parts) = (leader.clone(), vec![self.part]);
                    return Some(Cause { theory, parts, lookalikes: rivals, fresh_maps });
                }
            }
        }
        None
    }

    /// The test that a theory has yet to pass on `fresh` maps, apart from those against rivals.
    fn doubt(&self, theory: &Theory, fresh: &[Trial]) -> Option<Test> {
        let predict =
            |theory: &Theory, trial: &Trial| trial.case.stage().predict(theory, self.part);
        let mut needs_controls = false;
        for lesser in theory.forms().iter().map(|&form| theory.without(form)) {
            let (mut cells, mut failures) = (0, 0);
            for trial in fresh {
                let (own, other) = (predict(theory, trial), predict(&lesser, trial));
                match trial.given(self.part) {
                    Some(given) if other.cells.contains(&given) => {}
                    Some(given) if own.cells.contains(&given) => cells += 1,
                    _ => {
                        failures += usize::from(
                            self.counts_failures
                                && !other.cells.is_empty()
                                && !trial.is_right(self.part),
                        )
                    }
                }
            }
            if 2 * cells + failures < POINTS_NEEDED {
                return Some(Test::Against(vec![lesser]));
            }
            needs_controls |= failures > 0;
        }
        let controls = fresh
            .iter()
            .filter(|trial| is_firm(&predict(theory, trial)) && trial.given(self.part).is_some())
            .count();
        (needs_controls && controls < CONTROLS_NEEDED).then_some(Test::Control)
    }

    /// A new map for a test of `theory`, for choice one on which it predicts a cell.
    async fn fresh_map(&mut self, harness: &Harness, theory: &Theory, test: &Test) -> Option<Case> {
        if matches!(test, Test::Against(opponents) if opponents.is_empty()) {
            return None;
        }
        let part = self.part;
        let serves = |case: &Case, stage: &Stage, own: &Prediction| match test {
            Test::Against(opponents) => {
                opponents.iter().any(|other| !own.is_like(&stage.predict(other, part)))
            }
            Test::Control => is_firm(own) && case.deciding_tick(part) >= LEAST_CONTROL_TICKS,
        };
        // What only a rare encounter shows is found sooner by varying the maps that have it.
        let is_promising = |(trial, stage): &&(Trial, Stage)| {
            !trial.is_right(part) || serves(&trial.case, stage, &stage.predict(theory, part))
        };
        let promising = self.evidence.iter().filter(is_promising).take(20);
        let mut parents: Vec<Grid> =
            promising.map(|(trial, _)| Grid::from(&trial.case.map)).collect();
        let (mut drawn, mut second_best, mut finds) = (0, None, 0);
        while drawn < CELLS_TO_DRAW && finds < FINDS_TO_CHOOSE_FROM {
            pause().await;
            let grid = match parents.get(self.dice.roll(0..2 * parents.len())) {
                Some(parent) => random::vary(parent, &mut self.dice),
                None => random::small(&mut self.dice, 12),
            };
            drawn += grid.as_ref().map_or(100, |grid| grid.symbols.len() as u64);
            let Some(grid) = grid else { continue };
            let Some(case) = Case::fair(&grid, (8 * grid.symbols.len() as u64).min(10_000)) else {
                continue;
            };
            let stage = case.stage();
            let own = stage.predict(theory, part);
            let is_new = || harness.trials.iter().all(|trial| trial.case.map != case.map);
            if serves(&case, &stage, &own) && is_new() && case.map.loose_ends().next().is_none() {
                // The same wrong cell again and again would show little.
                let recent =
                    || harness.trials.iter().rev().take(3).filter_map(|trial| trial.given(part));
                if is_firm(&own) && recent().all(|cell| cell != own.cells[0]) {
                    return Some(case);
                }
                parents.push(grid);
                second_best = second_best.filter(|_| own.cells.is_empty()).or(Some(case));
                finds += 1;
            }
        }
        second_best
    }
}

/// What a fresh map is for.
#[derive(Clone)]
enum Test {
    /// The theory predicts something other than one of these does.
    Against(Vec<Theory>),
    /// Much happens on it, and still the theory predicts a cell.
    Control,
}

fn is_firm(prediction: &Prediction) -> bool {
    !prediction.cells.is_empty() && !prediction.may_fail
}
