//! The search for a cause, which serves a rejected answer and a solver's answers alike.

use super::catalogue::{self, Theory};
use crate::task::{Workers, pause};

const THEORIES_A_SLICE: usize = 16;

/// The single mistakes that pass `test`, or else the pairs, each with what the test says of it.
pub async fn search<T: Send + Sync>(
    workers: Workers,
    test: impl Fn(&Theory) -> Option<T> + Sync,
) -> Vec<(Theory, T)> {
    let mut fits = Vec::new();
    for theories in [singles(), pairs()] {
        for slice in theories.chunks(THEORIES_A_SLICE) {
            let results = workers.map(slice, |theory| Some((theory.clone(), test(theory)?)));
            fits.extend(results.into_iter().flatten());
            pause().await;
        }
        if !fits.is_empty() {
            break;
        }
    }
    fits
}

pub fn singles() -> Vec<Theory> {
    catalogue::forms().map(|form| vec![form]).collect()
}

fn pairs() -> Vec<Theory> {
    let pairs = catalogue::forms().enumerate().flat_map(|(index, a)| {
        let others =
            catalogue::forms().skip(index + 1).filter(move |b| b.mistake.name != a.mistake.name);
        others.map(move |b| vec![a, b])
    });
    pairs.collect()
}
