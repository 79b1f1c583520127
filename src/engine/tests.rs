//! One property suite, run over every path and every hand-over between them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Path, Simulation, Tuning};
use crate::{Cause, Crashes, Generator, Map, Timeline};

#[path = "../../tests/naive/compare.rs"]
mod compare;
#[path = "../../tests/naive/mod.rs"]
mod naive;

const NEVER: u64 = 20_000;
const TUNINGS: [Tuning; 6] = [
    Tuning { most_for_few: usize::MAX, patience: NEVER, moves_per_step: 3 },
    Tuning { most_for_few: 0, patience: NEVER, moves_per_step: 3 },
    Tuning { most_for_few: 0, patience: 0, moves_per_step: 0 },
    Tuning { most_for_few: 3, patience: 40, moves_per_step: 0 },
    Tuning { most_for_few: 3, patience: 0, moves_per_step: 3 },
    Tuning { most_for_few: 0, patience: 0, moves_per_step: 3 },
];

fn check(text: &str, ticks: &[u64]) {
    let map = match text.parse::<Map>() {
        Ok(map) => map,
        Err(error) => {
            return assert!(matches!(
                error.cause,
                Cause::NoTrack | Cause::StrayLine | Cause::StrayColumn
            ));
        }
    };
    let text = &compare::as_documented(text, &map);
    let outcome = map.solve();
    for tuning in TUNINGS {
        // The oracle stops after some ticks, so only this shows that the paths agree on `endless`.
        assert_eq!(
            Crashes::of(Simulation::tuned(&map.track, tuning)).outcome(),
            outcome,
            "\n{text}"
        );
        compare::assert_same_run(text, Crashes::of(Simulation::tuned(&map.track, tuning)), 3_000);
        compare::assert_same_snapshots(
            text,
            Timeline::of(Simulation::tuned(&map.track, tuning)),
            ticks,
        );
    }
}

fn closed(side: std::ops::Range<u32>, carts: std::ops::Range<usize>) -> BoxedStrategy<String> {
    (any::<u64>(), side.clone(), side, carts)
        .prop_filter_map("the carts must fit", |(seed, width, height, carts)| {
            Generator::new(seed).size(width, height).carts(carts).any_ending(true).generate().ok()
        })
        .boxed()
}

/// Random pieces in random places.
fn heap(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = proptest::sample::select(pieces.as_bytes());
    (1..9usize, proptest::collection::vec(piece, 1..64)).prop_map(|(width, cells)| {
        cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect()
    })
}

/// A closed map with one cell overwritten, so that carts derail late.
fn damaged() -> impl Strategy<Value = String> {
    (closed(8..24, 1..8), any::<proptest::sample::Index>(), r"[ |/\\+-]").prop_map(
        |(mut text, index, piece)| {
            let rails: Vec<usize> = text.match_indices(['-', '|', '+']).map(|m| m.0).collect();
            let at = *index.get(&rails);
            text.replace_range(at..=at, &piece);
            text
        },
    )
}

/// Carts that all run one way round one loop, some of them bumper to bumper.
fn convoy() -> impl Strategy<Value = String> {
    (r"[<-]{12}", r"[v|]{4}", r"[>-]{12}", r"[\^|]{4}").prop_map(|(top, left, bottom, right)| {
        let sides = left.chars().zip(right.chars()).map(|(l, r)| format!("{l}{:12}{r}\n", ""));
        format!("/{top}\\\n{}\\{bottom}/\n", sides.collect::<String>())
    })
}

fn ticks() -> impl Strategy<Value = Vec<u64>> {
    proptest::collection::vec(prop_oneof![0..8u64, 0..1_200u64], 4)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn closed_maps(text in closed(5..40, 0..12), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn crowded_maps(text in closed(10..30, 20..120), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn heaps_with_loose_ends(text in heap(r"+++++//\\-|^v<> "), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn heaps_of_carts(text in heap(r"++^v<>"), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn late_derailments(text in damaged(), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn maps_too_wide_for_fans(text in damaged()) {
        let wide = format!("{text}{}\n", "-".repeat(40_000));
        compare::assert_same_run(&wide, wide.parse::<Map>().unwrap().crashes(), 3_000);
    }

    #[test]
    fn rear_end_meetings(text in convoy(), ticks in ticks()) {
        check(&text, &ticks);
    }
}

fn paths_taken(mut simulation: Simulation) -> Vec<&'static str> {
    let mut paths = Vec::new();
    while simulation.running() > 1 && simulation.tick() < u64::MAX {
        simulation.advance(u64::MAX).unwrap();
        paths.push(match simulation.path {
            Path::Unchosen(_) => "unchosen",
            Path::Few(_) => "few",
            Path::Crowd(_) => "crowd",
            Path::Long(_) => "long",
        });
    }
    paths.dedup();
    paths
}

#[test]
fn a_puzzle_sized_map_stays_on_the_path_for_few_carts() {
    let map: Map = include_str!("../../examples/mine.txt").parse().unwrap();
    assert_eq!(paths_taken(Simulation::new(&map.track)), ["few"]);
}

#[test]
fn an_endless_crowd_takes_all_three_paths() {
    let crowd = Generator::new(1).size(60, 60).carts(200).generate().unwrap();
    let map: Map = format!("{crowd}/>\\/>\\\n\\-/\\-/\n").parse().unwrap();
    assert_eq!(paths_taken(Simulation::new(&map.track)), ["crowd", "few", "long"]);
}

#[test]
fn free_analysis_forces_the_long_path() {
    let map: Map = "/>------<\\\n\\--------/\n".parse().unwrap();
    assert_eq!(paths_taken(Simulation::tuned(&map.track, TUNINGS[2])), ["crowd", "long"]);
}
