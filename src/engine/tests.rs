//! One property suite, run over every path and every hand-over between them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::{Path, Simulation, Tuning};
use crate::{Cause, Crashes, Generator, Map, Timeline};

#[path = "../../tests/naive/compare.rs"]
mod compare;
#[path = "../../tests/naive/mod.rs"]
mod naive;

const FEW: Tuning = Tuning {
    opening: 0,
    most_for_few: usize::MAX,
    patience: 20_000,
    steps_percent: 30,
    room: 1 << 20,
};
const CROWD: Tuning = Tuning { most_for_few: 0, ..FEW };
const LONG: Tuning = Tuning { patience: 0, steps_percent: u64::MAX, ..CROWD };
/// Routes are walked many times, queues are dropped, and contacts reach only to a horizon.
const CRAMPED: Tuning = Tuning { room: 8, ..LONG };
/// The analysis stops and goes on, and jumping runs out of budget.
const STINGY: Tuning = Tuning { patience: 30, steps_percent: 1_000, ..LONG };
const TUNINGS: [Tuning; 9] = [
    FEW,
    Tuning { opening: 5, ..CROWD },
    LONG,
    Tuning { opening: 100, most_for_few: 6, patience: 40, ..LONG },
    STINGY,
    Tuning { opening: 3, most_for_few: 6, room: 200, ..STINGY },
    Tuning { room: 100, ..LONG },
    Tuning { most_for_few: 40, room: 12, ..LONG },
    CRAMPED,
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
    // Walking the routes of a larger map again for every eight visits would take too long.
    for tuning in TUNINGS.into_iter().filter(|tuning| text.len() < 50 * tuning.room) {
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

/// Two long loops that share a corner, and a rail with loose ends, all with carts that go both ways.
fn trains() -> impl Strategy<Value = String> {
    let rail = || r"(-{0,9}>){0,6}(-{0,3}<){0,6}-{1,30}|(-{1,2}>){20}-{150,250}(-?<){20}";
    (rail(), rail(), r"(-{20}>-{0,3}<?-{80})?").prop_map(|(left, right, open)| {
        let (under, indent) = (|top: &str| "-".repeat(top.len()), " ".repeat(left.len() + 1));
        format!("/{left}\\\n\\{}/{right}\\\n{indent}\\{}/\n{open}\n", under(&left), under(&right))
    })
}

/// Closed track that has a junction or a curve in most cells, so that routes touch all the way.
fn lattice() -> impl Strategy<Value = String> {
    proptest::collection::vec(r"[+/\\]{4}\+[-<>-]\+", 8).prop_map(|rows| {
        let rows: String =
            rows.chunks(2).map(|two| format!("/{}\\\n\\{}/\n", two[0], two[1])).collect();
        format!(" /\\/\\/-\\\n{rows} \\/\\/\\-/\n")
    })
}

/// Rails that end at the side of a busy loop, where a cart either hits another or derails.
fn dead_ends() -> impl Strategy<Value = String> {
    proptest::collection::vec(r"(>-{1,8}|-)[\^|] [v|]", 6).prop_map(|rows| {
        let rows: String = rows.iter().map(|row| format!("{row:>12}\n")).collect();
        format!("{:9}/-\\\n{rows}{:9}\\-/\n", "", "")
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
    fn head_on_meetings(text in trains(), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn routes_that_touch_everywhere(text in lattice(), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn crashes_at_loose_ends(text in dead_ends(), ticks in ticks()) {
        check(&text, &ticks);
    }

    #[test]
    fn rear_end_meetings(text in convoy(), ticks in ticks()) {
        check(&text, &ticks);
    }
}

fn paths_taken(mut simulation: Simulation) -> Vec<&'static str> {
    let mut paths = Vec::new();
    while simulation.running() > 1
        && simulation.tick() < u64::MAX
        && simulation.advance(u64::MAX).is_ok()
    {
        paths.push(match simulation.path {
            Path::Opening(_) => "opening",
            Path::Few(_) => "few",
            Path::Crowd(_) => "crowd",
            Path::Long(_) => "long",
        });
    }
    paths.dedup();
    paths
}

#[test]
fn a_tiny_map_needs_no_path_and_a_puzzle_sized_one_no_analysis() {
    let paths = |text: &str| paths_taken(Simulation::new(&text.parse::<Map>().unwrap().track));
    assert_eq!(paths("/>------<\\\n\\--------/\n"), ["opening"]);
    assert_eq!(paths(include_str!("../../examples/mine.txt")), ["few"]);
}

#[test]
fn an_endless_crowd_takes_all_three_paths() {
    let crowd = Generator::new(1).size(60, 60).carts(200).generate().unwrap();
    let map: Map = format!("{crowd}/>\\/>\\\n\\-/\\-/\n").parse().unwrap();
    assert_eq!(paths_taken(Simulation::new(&map.track)), ["crowd", "few", "long"]);
}

#[test]
fn the_tunings_force_every_hand_over() {
    // The maps of the properties above.
    let (strategy, mut runner) =
        (prop_oneof![closed(5..20, 0..12), trains(), lattice()], TestRunner::deterministic());
    let texts = (0..300).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let maps: Vec<Map> = texts.filter_map(|text| text.parse().ok()).collect();
    let hand_overs = |tuning: Tuning| -> BTreeSet<String> {
        let runs: Vec<_> =
            maps.iter().map(|map| paths_taken(Simulation::tuned(&map.track, tuning))).collect();
        runs.iter().flat_map(|paths| paths.windows(2)).map(|pair| pair.join(" to ")).collect()
    };
    let all: BTreeSet<String> = TUNINGS.into_iter().flat_map(hand_overs).collect();
    let possible = [
        "crowd to few",
        "crowd to long",
        "few to long",
        "long to crowd",
        "long to few",
        "opening to crowd",
        "opening to few",
        "opening to long",
    ];
    assert_eq!(Vec::from_iter(all), possible);
    // Jumping gives way to stepping for want of room and for want of budget, and not otherwise.
    let gives_way =
        [CRAMPED, STINGY, LONG].map(|tuning| hand_overs(tuning).contains("long to crowd"));
    assert_eq!(gives_way, [true, true, false]);
}
