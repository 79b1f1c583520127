//! The maps that a solver is tried on.

mod case;
#[cfg(test)]
mod cover;
mod encounter;
pub mod random;

pub use case::Case;

use crate::dice::Dice;
use crate::geometry::Position;
use crate::grid::Grid;

/// Small maps that between them hold every kind of encounter, and show every mistake in the
/// catalogue that a small map can. The smallest come first.
pub fn cases() -> Vec<Case> {
    // Found by the search in `cover.rs`.
    read(include_str!("pack.txt"))
}

/// Maps that nearly every solver gets right, to learn from where it prints its answers: the carts
/// stay on their straights and meet in one cell. Their answers, ticks and carts all differ.
pub fn easy() -> Vec<Case> {
    read(include_str!("easy.txt"))
}

fn read(maps: &str) -> Vec<Case> {
    maps.split("\n\n").filter_map(|text| text.parse().ok()).map(Case::new).collect()
}

/// For the faults that need room or time: runs of some length, a crowd, crowds where X and Y pass
/// 99 and 127, and a run in which a cart passes hundreds of junctions.
pub fn larger(seed: u64) -> Vec<Case> {
    let mut dice = Dice::new(seed);
    let mut find = |width: u32, height: u32, carts: usize, ticks: std::ops::Range<u64>| {
        (0..10_000).find_map(|_| {
            let case = Case::fair(&random::sized(&mut dice, width, height, [carts])?, ticks.end)?;
            ticks.contains(&case.outcome.final_tick()).then_some(case)
        })
    };
    let far_out = |case: Case, x: u32, y: u32| {
        Case::fair(&random::framed(&Grid::from(&case.map), Position { x, y }, 150)?, u64::MAX)
    };
    let longer: Vec<Case> =
        (0..6).filter_map(|index| find(11 + index, 14 - index / 2, 11, 25..150)).collect();
    let cases = [
        find(21, 17, 21, 0..100),
        find(14, 13, 17, 0..30).and_then(|case| far_out(case, 93, 94)),
        find(13, 14, 17, 0..30).and_then(|case| far_out(case, 122, 121)),
        find(24, 21, 5, 2_000..4_000),
    ];
    longer.into_iter().chain(cases.into_iter().flatten()).collect()
}
