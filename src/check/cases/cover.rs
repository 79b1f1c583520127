//! What the pack of small maps must show, and the search that finds such a pack.

use std::cmp::Reverse;
use std::mem::discriminant;

use rustc_hash::FxHashSet as HashSet;

use super::encounter::{Encounter, Event, ground, sightings};
use super::{Case, cases, random};
use crate::check::mistakes::Theory;
use crate::dice::Dice;
use crate::{Board, Cart, Crash, Grid, Heading, Map, Part, Piece, Position, Snapshot, Turn};

const LONGEST_SIDE: usize = 9;
const MOST_CARTS: usize = 9;
const LATEST_END: u64 = 24;

/// The events of an encounter, without their sides.
type Pattern = Vec<std::mem::Discriminant<Event>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sequel {
    RunEnds,
    SceneIsCrossed,
    /// A cart enters a cell from which another went into the crash.
    ApproachIsCrossed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Feature {
    Encounter(Encounter),
    Sequel(Pattern, Sequel),
    /// A newcomer has the heading and next turn of the cart that was in the cell, as it arrives or once
    /// it has turned. With whether that cart is a wreck by then.
    Twins {
        once_turned: bool,
        of_wreck: bool,
    },
    /// Two of the [`circumstances`] of a crash together, each as its index and its value. A fault
    /// that needs more than two at once is rare.
    Circumstances([(usize, usize); 2]),
    /// Two carts meet in another order than that of their numbers. With whether they share a row.
    Overtaken {
        in_one_row: bool,
        is_first: bool,
    },
    /// Part 1 shows only what happens up to the first crash, and only there shows a crash's cell.
    FirstCrash(Event, &'static str, bool),
    BeforeFirstCrash(Vec<Event>),
    FirstCrashHasRival {
        is_higher: bool,
        is_further_left: bool,
    },
    Steered {
        piece: Piece,
        heading: Heading,
        turn: Option<Turn>,
        before_first_crash: bool,
    },
    LastMove {
        ground: &'static str,
        after_last_crash: bool,
    },
}

fn pattern(encounter: &Encounter) -> Pattern {
    encounter.events.iter().map(discriminant).collect()
}

fn has_crash(encounter: &Encounter) -> bool {
    encounter.events.iter().any(|event| matches!(event, Event::Hits(_)))
}

/// What a solver might mishandle about a crash, in small numbers.
fn circumstances(case: &Case, before: &Snapshot, crash: Crash) -> Vec<usize> {
    let mut all = Vec::new();
    for cart in [crash.mover, crash.hit()].map(|id| before.cart(id).unwrap()) {
        let earlier = before.carts().iter().filter(|other| other.position < cart.position).count();
        let rank = usize::from(earlier > 0) + usize::from(earlier + 1 == before.carts().len());
        all.extend([cart.heading as usize, cart.next_turn as usize, rank]);
    }
    let Position { x, y } = crash.position;
    let edges = [x == 0, y == 0, x + 1 == case.map.width(), y + 1 == case.map.height()];
    all.extend([
        case.map.piece(crash.position).unwrap() as usize,
        edges.iter().position(|&is_on| is_on).unwrap_or(4),
        usize::from(before.cart(crash.hit()).unwrap().position == crash.position),
        usize::from(Some(crash) == case.outcome.first_crash),
        usize::from(Some(crash) == case.outcome.last_crash),
    ]);
    all
}

fn features(case: &Case) -> HashSet<Feature> {
    let run: Vec<Snapshot> =
        case.map.timeline().take(case.outcome.final_tick() as usize + 1).collect();
    let first = case.outcome.first_crash.unwrap();
    let mut found = HashSet::default();
    for (tick, pair) in (1..).zip(run.windows(2)) {
        let is_crossed = |cell: Position| {
            run[tick + 1..].iter().flat_map(Snapshot::carts).any(|cart| cart.position == cell)
        };
        let before_first_crash = (tick as u64) < first.tick;
        for seen in sightings(&pair[0].0, &pair[1].0) {
            let (events, carts) = (&seen.encounter.events, &seen.carts);
            let is_first = (tick as u64, seen.cell) == (first.tick, first.position);
            if has_crash(&seen.encounter) {
                let sequels = [
                    (Sequel::RunEnds, tick + 1 == run.len()),
                    (Sequel::SceneIsCrossed, is_crossed(seen.cell)),
                    (
                        Sequel::ApproachIsCrossed,
                        carts
                            .iter()
                            .any(|cart| cart.position != seen.cell && is_crossed(cart.position)),
                    ),
                ];
                let sequels = sequels.into_iter().filter(|sequel| sequel.1);
                found.extend(
                    sequels.map(|(sequel, _)| Feature::Sequel(pattern(&seen.encounter), sequel)),
                );
            } else if before_first_crash {
                found.insert(Feature::BeforeFirstCrash(events.clone()));
            }
            if is_first && events.len() == 2 {
                let hit = events.iter().position(|event| matches!(event, Event::Hits(_))).unwrap();
                found.insert(Feature::FirstCrash(events[hit], seen.encounter.ground, hit == 0));
            }
            if carts[0].id > carts[1].id && events.contains(&Event::LosesTurn) {
                found.insert(Feature::Overtaken {
                    in_one_row: carts[0].position.y == carts[1].position.y,
                    is_first,
                });
            }
            if let Some(resident) = carts
                .iter()
                .find(|cart| cart.position == seen.cell)
                .filter(|_| events.contains(&Event::LosesTurn))
            {
                let state = Some((resident.heading, resident.next_turn));
                let earlier = carts.iter().take_while(|cart| cart.id != resident.id);
                for (index, cart) in earlier.enumerate() {
                    let turned =
                        case.map.piece(seen.cell).unwrap().steer(cart.heading, cart.next_turn);
                    for (once_turned, its_state) in
                        [(false, Some((cart.heading, cart.next_turn))), (true, turned)]
                    {
                        found.extend(
                            (its_state == state)
                                .then_some(Feature::Twins { once_turned, of_wreck: index > 0 }),
                        );
                    }
                }
            }
            found.insert(Feature::Encounter(seen.encounter));
        }
        for &crash in pair[1].crashes() {
            let all: Vec<(usize, usize)> =
                circumstances(case, &pair[0], crash).into_iter().enumerate().collect();
            let pairs = all.iter().flat_map(|&a| all[..a.0].iter().map(move |&b| [a, b]));
            found.extend(pairs.map(Feature::Circumstances));
        }
        // A cart's turn shows only if it goes on to make another move.
        for cart in pair[1].carts().iter().filter(|_| tick + 1 < run.len()) {
            let (was, piece) =
                (pair[0].cart(cart.id).unwrap(), case.map.piece(cart.position).unwrap());
            let turn = (piece == Piece::Junction).then_some(was.next_turn);
            let before_first_crash = before_first_crash && first.carts.contains(&cart.id);
            found.insert(Feature::Steered {
                piece,
                heading: was.heading,
                turn,
                before_first_crash,
            });
        }
    }
    if let [a, b, ..] = run[first.tick as usize].crashes() {
        let (is_higher, is_further_left) = (b.position < a.position, b.position.x < a.position.x);
        found.insert(Feature::FirstCrashHasRival { is_higher, is_further_left });
    }
    let [.., before, end] = &run[..] else { unreachable!() };
    let place = |id: u32| before.cart(id).unwrap().position;
    let after_last_crash = place(end.carts()[0].id) > place(case.outcome.last_crash.unwrap().mover);
    found.insert(Feature::LastMove {
        ground: ground(case.map.piece(end.carts()[0].position)),
        after_last_crash,
    });
    found
}

/// Every encounter that the rules allow on closed track: each piece, with a cart on it or not, and
/// with carts coming in from any of its sides.
fn all_encounters() -> HashSet<Encounter> {
    use Heading::{East, North, South, West};
    let pieces: [(char, &[Heading]); 7] = [
        ('-', &[East, West]),
        ('|', &[North, South]),
        ('/', &[East, South]),
        ('/', &[West, North]),
        ('\\', &[West, South]),
        ('\\', &[East, North]),
        ('+', &Heading::ALL),
    ];
    let (middle, mut all) = (Position { x: 1, y: 1 }, HashSet::default());
    for (symbol, sides) in pieces {
        let map: Map = format!(" | \n-{symbol}-\n | \n").parse().unwrap();
        for resident in sides.iter().copied().map(Some).chain([None]) {
            for chosen in 0..1 << sides.len() {
                let coming = (0..sides.len())
                    .filter(|index| chosen >> index & 1 == 1)
                    .map(|index| sides[index]);
                let coming = coming.map(|side| (middle.neighbour(side).unwrap(), side.reversed()));
                let carts = (0..).zip(coming.chain(resident.map(|heading| (middle, heading))));
                let carts = carts.map(|(id, (position, heading))| Cart {
                    id,
                    position,
                    heading,
                    next_turn: Turn::Left,
                });
                let before = Snapshot(Board::new(&map.track, 0, carts.collect(), &[]));
                let after = before.partway(usize::MAX).unwrap().finished().unwrap();
                let seen =
                    sightings(&before.0, &after.0).into_iter().filter(|seen| seen.cell == middle);
                all.extend(seen.map(|seen| seen.encounter));
            }
        }
    }
    all
}

fn catches(case: &Case, theory: &Theory) -> bool {
    Part::BOTH.into_iter().any(|part| case.exposes(&case.stage(), theory, part))
}

#[test]
fn the_pack_holds_every_encounter_with_each_thing_that_can_follow() {
    let shown: HashSet<Feature> = cases().iter().flat_map(features).collect();
    let all = all_encounters();
    assert!(all.len() > 40);
    for encounter in all {
        for sequel in [Sequel::RunEnds, Sequel::SceneIsCrossed, Sequel::ApproachIsCrossed] {
            let is_shown = shown.contains(&Feature::Sequel(pattern(&encounter), sequel));
            assert!(is_shown || !has_crash(&encounter), "{encounter}: {sequel:?}");
        }
        assert!(shown.contains(&Feature::Encounter(encounter.clone())), "{encounter}");
    }
    for once_turned in [false, true] {
        assert!(shown.contains(&Feature::Twins { once_turned, of_wreck: true }));
    }
}

#[test]
fn the_pack_alone_catches_every_mistake() {
    let pack = cases();
    for theory in Theory::all(1) {
        assert!(pack.iter().any(|case| catches(case, &theory)), "{theory:?}");
    }
}

#[test]
fn every_map_is_fair() {
    let larger = super::larger(5);
    assert_eq!((super::easy().len(), larger.len()), (5, 10));
    assert_eq!(cases().len(), include_str!("pack.txt").split("\n\n").count());
    for case in [cases(), super::easy(), larger].concat() {
        assert!(case.map.loose_ends().next().is_none() && case.map.notes().is_empty());
        assert!(case.outcome.part1().and(case.outcome.part2()).is_some());
    }
}

/// The best map that varying `starts` and new maps finds, by `worth` and then by being small.
fn climb(
    starts: &[Grid],
    longest: usize,
    dice: &mut Dice,
    worth: impl Fn(&Case) -> usize,
) -> (usize, Grid) {
    let score = |grid: &Grid| {
        let case = Case::fair(grid, LATEST_END)?;
        let fits = grid.width().max(grid.height()) as usize <= longest
            && case.map.cart_count() <= MOST_CARTS;
        let is_clean = || {
            grid.to_string()
                .parse::<Map>()
                .is_ok_and(|map| map.notes().is_empty() && map.loose_ends().next().is_none())
        };
        (fits && is_clean()).then(|| (worth(&case), Reverse((case.map.cart_count(), case.cells()))))
    };
    let mut best = None;
    for round in 0..50 {
        let start = starts.get(round / 2).filter(|_| round % 2 == 0).cloned();
        let Some(mut grid) = start.or_else(|| random::small(dice, longest)) else { continue };
        let mut now = score(&grid);
        for _ in 0..2_500 {
            if let Some(next) = random::vary(&grid, dice)
                && let new @ Some(_) = score(&next)
                && new.map(|s| s.0) >= now.map(|s| s.0)
            {
                (grid, now) = (next, new);
                if now > best.as_ref().map(|(score, _)| *score) {
                    best = now.map(|score| (score, grid.clone()));
                }
            }
        }
    }
    best.map(|((worth, _), grid)| (worth, grid)).unwrap()
}

#[test]
#[ignore = "takes minutes, and rewrites pack.txt"]
fn find_a_new_pack() {
    let mut dice = Dice::new(13);
    // A walk that favours new features finds a map for each, the rarest last.
    let mut first_seen: Vec<(Feature, Grid)> = Vec::new();
    let mut known = HashSet::default();
    for step in 0..3_000_000 {
        let parent =
            first_seen.get(dice.roll(0..2 * first_seen.len() + 1)).filter(|_| step > 100_000);
        let grid = match parent {
            Some((_, grid)) => random::vary(grid, &mut dice),
            None => random::small(&mut dice, LONGEST_SIDE),
        };
        let case = grid.and_then(|grid| Case::fair(&grid, LATEST_END));
        let Some(case) = case.filter(|case| {
            case.map.cart_count() <= MOST_CARTS
                && case.map.width().max(case.map.height()) as usize <= LONGEST_SIDE
        }) else {
            continue;
        };
        let new = features(&case).into_iter().filter(|feature| known.insert(feature.clone()));
        first_seen.extend(new.map(|feature| (feature, Grid::from(&case.map))));
    }

    // Then the rarest that is left gets a map, with as many others on it as can be found.
    let mut pack: Vec<Case> = Vec::new();
    while let Some((rarest, start)) = first_seen.pop() {
        let worth = |case: &Case| {
            let shown = features(case);
            let others =
                first_seen.iter().enumerate().filter(|(_, (feature, _))| shown.contains(feature));
            others.map(|(rank, _)| 10 + 40 * rank / first_seen.len()).sum::<usize>()
                + if shown.contains(&rarest) { 1_000_000 } else { 0 }
        };
        let case = Case::new(climb(&vec![start; 30], LONGEST_SIDE, &mut dice, worth).1.to_map());
        let shown = features(&case);
        first_seen.retain(|(feature, _)| !shown.contains(feature));
        pack.push(case);
    }
    // Some mistakes need two-digit cells, and one needs a long run.
    let mut missed = Theory::all(1);
    loop {
        missed.retain(|theory| !pack.iter().any(|case| catches(case, theory)));
        let worth = |case: &Case| missed.iter().filter(|theory| catches(case, theory)).count();
        let (1.., grid) = climb(&[], 12, &mut dice, worth) else { break };
        pack.push(Case::new(grid.to_map()));
    }
    for theory in missed {
        let long_runs = (0..3_000_000)
            .filter_map(|_| Case::fair(&random::sized(&mut dice, 12, 12, [3])?, 3_000));
        let telling =
            long_runs.filter(|case| case.outcome.final_tick() > 256 && catches(case, &theory));
        pack.extend(telling.take(5).min_by_key(|case| case.outcome.final_tick()));
    }
    pack.sort_by_key(|case| (case.map.cart_count(), case.cells()));
    let maps: Vec<String> = pack.iter().map(Case::text).collect();
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/check/cases/pack.txt"),
        maps.join("\n"),
    )
    .unwrap();
}
