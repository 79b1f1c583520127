//! The order in which a solver gets our maps.
//!
//! Each run costs the person time, and most solvers that we see are wrong. So the maps that catch
//! the most come first: again and again, we take the map that shows the likeliest mistakes among
//! those that no earlier map shows.

use crate::check::cases::{self, Case};
use crate::check::mistakes::Theory;
use crate::outcome::Part;

/// Every solver gets this many maps, even if the first one fails. Fewer would be too little
/// evidence for a cause, and could hide a second mistake.
const FIRST_MAPS: usize = 9;

/// The small maps for a solver of these parts: those that come first, and the others.
pub fn small_maps(parts: &[Part]) -> (Vec<Case>, Vec<Case>) {
    let theories = Theory::all(1);
    let faults: Vec<(&Theory, Part)> =
        theories.iter().flat_map(|theory| parts.iter().map(move |&part| (theory, part))).collect();
    let with_what_it_shows = |case: Case| {
        let stage = case.stage();
        let shows: Vec<bool> =
            faults.iter().map(|&(theory, part)| case.exposes(&stage, theory, part)).collect();
        (case, shows)
    };
    let mut pack: Vec<(Case, Vec<bool>)> =
        cases::cases().into_iter().map(with_what_it_shows).collect();
    // Where a tick has two crashes, a solver may pick the right one by chance. Several maps are of
    // that kind, and one comes twice, so a coin toss goes unseen less than once in a hundred times.
    let repeated =
        pack.iter().find(|(case, _)| case.has_rival_first_crashes()).map(|(case, _)| case.clone());

    let (mut maps, mut unseen) = (Vec::new(), Vec::from_iter(0..faults.len()));
    while maps.len() < FIRST_MAPS {
        let worth = |shows: &[bool]| -> f64 {
            unseen
                .iter()
                .filter(|&&fault| shows[fault])
                .map(|&fault| faults[fault].0.likelihood())
                .sum()
        };
        // Of equals, `max_by` takes the last, and the smallest maps come first.
        let best =
            (0..pack.len()).rev().max_by(|&a, &b| worth(&pack[a].1).total_cmp(&worth(&pack[b].1)));
        let Some((case, shows)) = best.map(|index| pack.remove(index)) else { break };
        unseen.retain(|&fault| !shows[fault]);
        maps.push(case);
    }
    (maps, pack.into_iter().map(|(case, _)| case).chain(repeated).collect())
}
