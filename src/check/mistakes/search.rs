//! The search for a cause, which serves a rejected answer and a solver's answers alike.

use rustc_hash::FxHashMap;

use super::prediction::{Prediction, Stage, predict};
use super::quirk::Quirks;
use super::theory::Theory;
use crate::outcome::Part;
use crate::task::{Workers, pause};

const RUNS_A_SLICE: usize = 32;

/// A theory that nothing has ruled out.
#[derive(Clone, Debug)]
pub struct Fit {
    pub theory: Theory,
    /// For each stage in turn, and within it for each part.
    pub predictions: Vec<Prediction>,
}

/// Replays `stages` under `theories`, and keeps those whose every prediction `holds`, the likeliest
/// first. `holds` gets the index of the stage. Put first the stages that rule out the most.
pub async fn search(
    theories: Vec<Theory>,
    stages: &[&Stage],
    parts: &[Part],
    holds: impl Fn(usize, &Prediction) -> bool + Sync,
    workers: Workers,
) -> Vec<Fit> {
    let last_part = parts.iter().copied().max().unwrap_or(Part::One);
    let try_group = |group: &Vec<Theory>| {
        let mut fits: Vec<Fit> = group
            .iter()
            .map(|theory| Fit { theory: theory.clone(), predictions: Vec::new() })
            .collect();
        for (index, stage) in stages.iter().enumerate() {
            let Some(any) = fits.first() else { break };
            let replay = stage.replay(any.theory.quirks().of_the_run(), last_part);
            fits.retain_mut(|Fit { theory, predictions }| {
                predictions
                    .extend(parts.iter().map(|&part| predict(&replay, theory.quirks(), part)));
                predictions
                    .iter()
                    .rev()
                    .take(parts.len())
                    .all(|prediction| holds(index, prediction))
            });
        }
        fits
    };
    let mut fits: Vec<Fit> = Vec::new();
    for slice in by_run(theories).chunks(RUNS_A_SLICE) {
        fits.extend(workers.map(slice, try_group).into_iter().flatten());
        pause().await;
    }
    fits.sort_by(|a, b| b.theory.likelihood().total_cmp(&a.theory.likelihood()));
    fits
}

/// Theories that differ only in what they report share one replay.
fn by_run(theories: Vec<Theory>) -> Vec<Vec<Theory>> {
    let (mut groups, mut indices) = (Vec::new(), FxHashMap::<Quirks, usize>::default());
    for theory in theories {
        let index = *indices.entry(theory.quirks().of_the_run()).or_insert(groups.len());
        groups.resize(groups.len().max(index + 1), Vec::new());
        groups[index].push(theory);
    }
    groups
}
