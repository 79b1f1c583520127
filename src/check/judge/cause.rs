//! Names the cause of a failure, but only when new evidence has confirmed it.
//!
//! Among thousands of theories, some agree with a solver's answers by chance. So, for one mistake,
//! then two, then three:
//!
//! 1. Keep the theories that agree with every answer so far. The most exact one is the *leader*.
//! 2. Give the solver new maps on which the leader predicts something that it would not predict
//!    without one of its mistakes, until each mistake has earned enough points. Maps that were run
//!    before it became the leader earn it nothing.
//! 3. Give it new maps on which the leader differs from its rivals, or from itself with a second
//!    mistake.
//!
//! A wrong prediction rules the leader out, and the next theory takes its place.

use super::harness::Harness;
use super::trial::Trial;
use crate::check::cases::{Case, random};
use crate::check::mistakes::{self, Form, Prediction, Stage, Theory};
use crate::dice::Dice;
use crate::geometry::Position;
use crate::grid::Grid;
use crate::outcome::Part;
use crate::task::{Workers, pause};

/// Many faults lead to an error or a hang, so predicting one is worth less than predicting a cell.
const POINTS_FOR_A_CELL: usize = 2;
const POINTS_FOR_A_FAILURE: usize = 1;
/// Four cells: on a small map, a guess hits about one time in ten.
const POINTS_NEEDED: usize = 4 * POINTS_FOR_A_CELL;
/// A theory that only says where a solver fails must also say where it does not, on this many new
/// maps with at least so many ticks.
const CONTROLS_NEEDED: usize = 8;
const LEAST_CONTROL_TICKS: u64 = 10;
/// A theory that predicts a cell on fewer maps says too little to be tested.
const LEAST_CELLS_PREDICTED: usize = 5;
/// Where a theory predicts no cell, the solver may be right by luck, on one map in so many at most.
const MAPS_FOR_ONE_LUCKY: usize = 4;
/// The runs for one part. That is enough for three mistakes that only predict failures.
const MOST_FRESH_RUNS: usize = 44;
/// Each run against the rivals should rule one out, so this also limits those runs.
const MOST_RIVALS: usize = 6;
/// On two cores, these take the time of one run.
const MAPS_FOR_A_SECOND_MISTAKE: usize = 2;
/// The search for a new map gives up after drawing this many cells, or settles for the best of
/// this many finds.
const CELLS_TO_DRAW: u64 = 1_000_000;
const FINDS_TO_CHOOSE_FROM: usize = 100;
/// A new map should not have the answer of any of this many maps before it.
const RECENT_MAPS: usize = 3;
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
/// Each has at most `most_mistakes`.
pub async fn find(
    harness: &mut Harness,
    most_mistakes: usize,
    seed: u64,
    workers: Workers,
) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    // Part 2 shows more of a run, so it tells more theories apart.
    for part in harness.readable_parts().into_iter().rev() {
        let counts_failures = harness.readable_parts().last() == Some(&part);
        let is_run_right = harness.trials.iter().all(|trial| trial.is_right(Part::Two));
        let mut search = CauseSearch {
            part,
            counts_failures,
            is_run_right,
            dice: Dice::new(seed),
            workers,
            evidence: Vec::new(),
        };
        search.gather(harness);
        if search.evidence.iter().all(|(trial, _)| trial.is_right(part)) {
            continue;
        }
        match causes.first_mut() {
            Some(cause) if !search.fits(vec![cause.theory.clone()]).await.is_empty() => {
                cause.parts.insert(0, part)
            }
            _ => causes.extend(search.run(harness, most_mistakes).await),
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

struct CauseSearch {
    part: Part,
    /// Whether it says anything that the solver fails without the right cell. A solver that prints both
    /// answers at the end loses part 1 whenever part 2 breaks down.
    counts_failures: bool,
    /// Whether part 2 is right on every map. Then the carts probably move as they should.
    is_run_right: bool,
    dice: Dice,
    workers: Workers,
    /// The failures come first, as they rule most theories out at once.
    evidence: Vec<(Trial, Stage)>,
}

impl CauseSearch {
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

    /// Those of `theories` that agree with all the evidence, the most exact first.
    async fn fits(&self, theories: Vec<Theory>) -> Vec<Theory> {
        let stages: Vec<&Stage> = self.evidence.iter().map(|(_, stage)| stage).collect();
        let holds = |index: usize, prediction: &Prediction| {
            allows(prediction, &self.evidence[index].0, self.part)
        };
        let mut ranked = Vec::new();
        for fit in mistakes::search(theories, &stages, &[self.part], holds, self.workers).await {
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
            if MAPS_FOR_ONE_LUCKY * lucky <= open.len()
                && vague <= closed
                && closed >= LEAST_CELLS_PREDICTED
            {
                let spare_cells = fit.predictions.iter().map(|it| it.cells.len().saturating_sub(1));
                let is_unlikely = self.is_run_right && fit.theory.changes_the_run();
                ranked.push(((is_unlikely, vague, spare_cells.sum::<usize>()), fit.theory));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, theory)| theory).collect()
    }

    async fn run(&mut self, harness: &mut Harness, most_mistakes: usize) -> Option<Cause> {
        let last_run = harness.trials.len() + MOST_FRESH_RUNS;
        for size in 1..=most_mistakes {
            let mut theories = self.fits(Theory::all(size)).await;
            let (mut tested, mut first_fresh, mut rival_runs) = (String::new(), 0, 0);
            let mut may_hide_another = size == 1;
            while let Some(leader) = theories.first().cloned() {
                if leader.name() != tested {
                    (tested, first_fresh, rival_runs) = (leader.name(), harness.trials.len(), 0);
                }
                let rivals = theories.iter().filter(|other| other.name() != tested);
                let rivals: Vec<Theory> = rivals.take(MOST_RIVALS).cloned().collect();
                let doubt = self.doubt(&leader, &harness.trials[first_fresh..]);
                let (test, wanted) = match doubt {
                    Some(_) if harness.trials.len() >= last_run => return None,
                    Some(doubt) => doubt,
                    None if rivals.is_empty() || rival_runs >= MOST_RIVALS => {
                        (Test::Rivals(rivals), 0)
                    }
                    None => (Test::Rivals(rivals), 1),
                };
                // They are drawn together, so that the caller can run them at the same time.
                let mut cases: Vec<Case> = Vec::new();
                while cases.len() < wanted
                    && let Some(case) = self.fresh_map(harness, &leader, &test, &cases).await
                {
                    cases.push(case);
                }
                if cases.is_empty() && matches!(test, Test::Rivals(_)) && may_hide_another {
                    may_hide_another = false;
                    cases = self.maps_for_a_second_mistake(harness, &leader).await;
                }
                match test {
                    Test::Rivals(lookalikes) if cases.is_empty() => {
                        let (parts, fresh_maps) =
                            (vec![self.part], harness.trials.len() - first_fresh);
                        return Some(Cause { theory: leader, parts, lookalikes, fresh_maps });
                    }
                    Test::Rivals(_) => rival_runs += 1,
                    _ if cases.is_empty() => drop(theories.remove(0)),
                    _ => {}
                }
                harness.plan(harness.jobs_for(&cases));
                for case in &cases {
                    let trial = harness.try_case(case).await;
                    self.drop_vague(&mut theories, &trial);
                    self.gather(harness);
                    theories = self.fits(theories).await;
                    if theories.first() != Some(&leader) {
                        break;
                    }
                }
            }
        }
        None
    }

    /// One mistake can hide another on the maps so far. On these, the likeliest others would show.
    async fn maps_for_a_second_mistake(&mut self, harness: &Harness, leader: &Theory) -> Vec<Case> {
        let mut pairs = Theory::all(2);
        pairs.retain(|pair| pair.forms().contains(&leader.forms()[0]));
        let mut pairs = self.fits(pairs).await;
        pairs.sort_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        let mut chosen = Vec::new();
        for pair in pairs.into_iter().take(MAPS_FOR_A_SECOND_MISTAKE) {
            let found = self.fresh_map(harness, leader, &Test::Rivals(vec![pair]), &chosen).await;
            chosen.extend(found);
        }
        chosen
    }

    /// A theory that predicts no cell allows anything, and so is never wrong. It loses to a leader
    /// that has named the cell.
    fn drop_vague(&self, theories: &mut Vec<Theory>, trial: &Trial) {
        let (stage, given) = (trial.case.stage(), Vec::from_iter(trial.given(self.part)));
        let cells = |theory: &Theory| stage.predict(theory, self.part).cells;
        if !given.is_empty() && cells(&theories[0]) == given {
            theories.retain(|theory| !cells(theory).is_empty());
        }
    }

    /// The test that a theory has yet to pass on `fresh` maps, apart from those against rivals,
    /// and how many more maps that takes at the least.
    fn doubt(&self, theory: &Theory, fresh: &[Trial]) -> Option<(Test, usize)> {
        let (part, mut needs_controls) = (self.part, false);
        for &form in theory.forms() {
            let mut points = 0;
            for trial in fresh {
                let stage = trial.case.stage();
                let (with, without) =
                    (stage.predict(theory, part), stage.predict(&theory.without(form), part));
                match trial.given(part) {
                    Some(given) if without.cells.contains(&given) => {}
                    Some(given) if with.cells.contains(&given) => {
                        let counts = is_decisive(&with, &stage, theory, form, part);
                        points += if counts { POINTS_FOR_A_CELL } else { 0 };
                    }
                    _ if self.counts_failures
                        && !without.cells.is_empty()
                        && !trial.is_right(part) =>
                    {
                        points += POINTS_FOR_A_FAILURE;
                        needs_controls = true;
                    }
                    _ => {}
                }
            }
            if points < POINTS_NEEDED {
                return Some((
                    Test::Needs(form),
                    (POINTS_NEEDED - points).div_ceil(POINTS_FOR_A_CELL),
                ));
            }
        }
        let is_control = |trial: &&Trial| {
            is_firm(&trial.case.stage().predict(theory, part)) && trial.given(part).is_some()
        };
        let missing = CONTROLS_NEEDED.saturating_sub(fresh.iter().filter(is_control).count());
        (needs_controls && missing > 0).then_some((Test::Control, missing))
    }

    /// A new map for a test of `theory`, for choice one on which it predicts a cell. It
    /// differs from the maps that are `chosen` but not yet run.
    async fn fresh_map(
        &mut self,
        harness: &Harness,
        theory: &Theory,
        test: &Test,
        chosen: &[Case],
    ) -> Option<Case> {
        let part = self.part;
        let used = || harness.trials.iter().map(|trial| &trial.case).chain(chosen);
        // The same wrong cell again and again would show little.
        let recent: Vec<Position> = used()
            .rev()
            .take(RECENT_MAPS)
            .flat_map(|case| case.stage().predict(theory, part).cells)
            .collect();
        let serves = |case: &Case, stage: &Stage, own: &Prediction| match test {
            &Test::Needs(form) => {
                !own.is_like(&stage.predict(&theory.without(form), part))
                    && is_decisive(own, stage, theory, form, part)
            }
            // A map settles nothing if one answer would suit both theories.
            Test::Rivals(rivals) => rivals.iter().any(|rival| {
                let other = stage.predict(rival, part);
                !own.is_like(&other) && own.cells.iter().all(|cell| !other.cells.contains(cell))
            }),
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
            let is_new = || used().all(|earlier| earlier.map != case.map);
            if serves(&case, &stage, &own) && is_new() && case.map.loose_ends().next().is_none() {
                if is_firm(&own) && !recent.contains(&own.cells[0]) {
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
enum Test {
    /// The theory would predict something else without this form of a mistake.
    Needs(Form),
    /// It predicts something other than one of these does.
    Rivals(Vec<Theory>),
    /// Much happens on it, and still the theory predicts a cell.
    Control,
}

/// A choice of several cells holds the answer too easily. So it speaks only for a mistake that
/// leads to such a choice by itself, like taking any of the crashes of one tick.
fn is_decisive(own: &Prediction, stage: &Stage, theory: &Theory, form: Form, part: Part) -> bool {
    let others = theory.forms().iter().filter(|&&other| other != form);
    let alone = others.fold(theory.clone(), |rest, &other| rest.without(other));
    own.cells.len() <= 1 || stage.predict(&alone, part).cells.len() > 1
}

fn is_firm(prediction: &Prediction) -> bool {
    !prediction.cells.is_empty() && !prediction.may_fail
}
