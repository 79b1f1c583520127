//! What the judge found.

use std::collections::HashSet;

use super::cause::Cause;
use super::exchange::Exit;
use super::trial::{Trial, Verdict};
use crate::check::cases::Case;
use crate::check::compare::Difference;
use crate::check::mistakes::Divergence;
use crate::geometry::Position;
use crate::outcome::Part;

/// What the judge found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Judgement {
    /// The parts that were judged: those asked for, or else those that the solver sets out to answer.
    pub parts: Vec<Part>,
    /// Every run that counts, in order.
    pub trials: Vec<Trial>,
    /// The smallest failure found. With none, the solver has passed.
    pub failure: Option<Trial>,
    /// The solver could not be judged, so the failure says nothing about its grasp of the rules.
    pub is_set_up_badly: bool,
    /// What has been shown to be behind the failures.
    pub causes: Vec<Cause>,
    /// Where the cause takes the run on the failure's map astray.
    pub divergence: Option<Divergence>,
    /// If the solver logs its carts: where its log of the failure leaves the true run.
    pub difference: Option<Difference>,
    /// If no cause is named: what the failing maps have in common.
    pub lead: Option<Lead>,
    /// The run on the person's own input, if the solver reads it and it has the answers. A time-out
    /// there is not held against the solver.
    pub input: Option<Trial>,
    /// Whether the failure is due to how that input is saved: on a clean copy, the solver is right.
    pub is_input_at_fault: bool,
    /// Whether the person chose the parts.
    pub(crate) are_parts_named: bool,
    /// The answers to the person's own maps, which a report may have to keep back.
    pub(crate) own_answers: Vec<Position>,
}

/// A kind of encounter that is on every small map that the solver fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lead {
    /// The encounter in words.
    pub encounter: String,
    /// How many maps it fails.
    pub failing: usize,
    /// How many of those that it passes have the encounter too.
    pub passing_with: usize,
    /// How many it passes.
    pub passing: usize,
}

impl Judgement {
    /// How many different maps were tried.
    pub fn maps_tried(&self) -> usize {
        self.trials.iter().map(|trial| trial.case.text()).collect::<HashSet<_>>().len()
    }

    /// The worst verdict on a part, over all runs. `None` if the part was not judged, or if we
    /// cannot tell: see [`Judgement::is_unsure_of`].
    pub fn verdict(&self, part: Part) -> Option<Verdict> {
        if self.is_set_up_badly || !self.parts.contains(&part) || self.is_unsure_of(part) {
            return None;
        }
        self.runs().map(|trial| trial.verdict_on(part)).min()
    }

    /// Whether part 1 is right, except in runs that broke down before we saw either answer. Part 2
    /// may be to blame for those, as many solvers print both answers at the end.
    pub fn is_unsure_of(&self, part: Part) -> bool {
        let mut failures =
            self.runs().filter(|trial| trial.verdict_on(part) != Verdict::Right).peekable();
        let broke_down =
            |trial: &Trial| trial.answers == [None; 2] && trial.run.exit != Exit::Succeeded;
        part == Part::One
            && !self.is_set_up_badly
            && self.parts == Part::BOTH
            && failures.peek().is_some()
            && failures.all(broke_down)
    }

    fn runs(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().chain(&self.failure)
    }

    /// A part with a wrong answer for which no cause is named.
    pub fn unexplained_part(&self) -> Option<Part> {
        let is_unexplained = |&part: &Part| {
            self.trials.iter().any(|trial| trial.is_wrong(part))
                && self.causes.iter().all(|cause| !cause.parts.contains(&part))
        };
        self.parts.iter().copied().find(is_unexplained)
    }

    /// The cause that accounts for the failure that is shown.
    pub fn cause_of_failure(&self) -> Option<&Cause> {
        let failure = self.failure.as_ref()?;
        self.causes.iter().find(|cause| cause.parts.contains(&failure.faulty_part(&self.parts)))
    }
}

impl Trial {
    /// The first of `parts` with a wrong answer, or else the last with none, as it takes the longest
    /// to reach.
    pub fn faulty_part(&self, parts: &[Part]) -> Part {
        let wrong = parts.iter().find(|&&part| self.is_wrong(part));
        let missing = parts.iter().rfind(|&&part| !self.is_right(part));
        wrong.or(missing).or(parts.last()).copied().unwrap_or(Part::Two)
    }
}

impl Lead {
    /// The tick and the cell in which the encounter first happens on a map.
    pub(crate) fn place_in(&self, case: &Case, part: Part) -> Option<(u64, Position)> {
        let mut all = case.sightings(part);
        let (tick, seen) =
            all.find(|(_, seen)| seen.encounter.kinds().contains(&self.encounter))?;
        Some((tick, seen.cell))
    }

    /// The encounter, up to the tick that settles `part`, that best tells failures from passes.
    pub(super) fn find(trials: &[Trial], part: Part) -> Option<Self> {
        let kinds = |trial: &Trial| -> Vec<String> {
            let seen = trial.case.sightings(part).map(|(_, seen)| seen.encounter);
            seen.flat_map(|encounter| encounter.kinds().into_iter().rev()).collect()
        };
        let mut seen = HashSet::new();
        let small = trials.iter().filter(|trial| {
            trial.case.deciding_tick(part) <= 100 && seen.insert(trial.case.text())
        });
        let (passes, failures): (Vec<&Trial>, Vec<&Trial>) =
            small.partition(|trial| trial.verdict == Verdict::Right || trial.is_right(part));
        let [passes, failures] =
            [passes, failures].map(|trials| trials.into_iter().map(kinds).collect::<Vec<_>>());
        let shared = failures
            .first()?
            .iter()
            .filter(|&kind| failures.iter().all(|kinds| kinds.contains(kind)));
        let lead = |kind: &String| Self {
            encounter: kind.clone(),
            failing: failures.len(),
            passing_with: passes.iter().filter(|kinds| kinds.contains(kind)).count(),
            passing: passes.len(),
        };
        let best = shared.map(lead).min_by_key(|lead| lead.passing_with)?;
        (best.failing >= 2 && 3 * best.passing_with < best.passing).then_some(best)
    }
}
