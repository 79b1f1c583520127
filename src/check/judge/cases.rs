//! The maps that a solver is tried on.

use crate::{Generator, Grid, Map, Outcome};

/// Small maps with an empty line between them. Each shows up some mistake and few others.
const PROBES: &str = include_str!("probes.txt");

/// The side of the random maps, the most carts on them, and how many there are.
const ROUNDS: [(u32, usize, u32); 7] =
    [(6, 5, 8), (8, 7, 12), (12, 7, 12), (20, 11, 6), (40, 15, 3), (80, 17, 1), (150, 17, 1)];

/// A map with its right answers.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its lines are padded to one length.
    pub text: String,
    /// The map.
    pub map: Map,
    /// Its true run.
    pub outcome: Outcome,
}

impl Case {
    /// Solves the map.
    pub fn new(map: Map) -> Self {
        Self { text: Grid::from(&map).to_string(), outcome: map.solve(), map }
    }

    /// The case for a closed map, if it is fair: it has a crash, and ends early with one cart left.
    pub(super) fn fair(text: &str, latest_end: u64) -> Option<Self> {
        let map: Map = text.parse().ok()?;
        let case = Some(map).filter(|map| map.notes().is_empty()).map(Self::new)?;
        let has_answers = case.outcome.part1().and(case.outcome.part2()).is_some();
        (has_answers && case.outcome.final_tick() <= latest_end).then_some(case)
    }

    /// Width × height.
    pub fn cells(&self) -> u64 {
        u64::from(self.map.width()) * u64::from(self.map.height())
    }
}

pub fn probes() -> impl Iterator<Item = Case> {
    PROBES.split("\n\n").filter_map(|text| Case::fair(text, u64::MAX))
}

/// Seeded maps of growing size, up to the puzzle's.
pub fn random(seed: u64) -> impl Iterator<Item = Case> {
    let requests = ROUNDS.into_iter().flat_map(|(side, carts, count)| {
        // Not all square, or mixing up width and height would go unseen.
        (0..count).map(move |index| {
            (side - index % 2, side - index % 3 / 2, carts - 2 * (index as usize % 2))
        })
    });
    (0u64..).zip(requests).filter_map(move |(index, (width, height, carts))| {
        (0..1_000).find_map(|attempt: u64| {
            let request = Generator::new(seed ^ (index << 48) ^ (attempt << 32))
                .size(width, height)
                .carts(carts);
            Case::fair(
                &request.any_ending(true).generate().ok()?,
                u64::from(width * height).max(100),
            )
        })
    })
}
