//! Logs in many layouts, from a run that goes wrong at a known tick.

use minecart::check::{Comparer, Comparison};
use minecart::{Cart, Heading, Map, Position, Snapshot, Turn};

use crate::map;

const SMALL: &str = include_str!("../../examples/small.txt");

type Layout = fn(u64, &[Cart]) -> String;

fn each(carts: &[Cart], between: &str, print: impl Fn(&Cart, u32, u32) -> String) -> String {
    let printed = carts.iter().rev().map(|cart| print(cart, cart.position.x, cart.position.y));
    printed.collect::<Vec<_>>().join(between)
}

const LAYOUTS: [Layout; 7] = [
    |_, carts| format!("[{}]\n", each(carts, ", ", |_, x, y| format!("({x}, {y})"))),
    |tick, carts| {
        format!("tick {tick}: {}\n", each(carts, " ", |cart, x, y| format!("{y} {x} {}", cart.id)))
    },
    |_, carts| {
        each(carts, "", |cart, x, y| {
            format!("{{\n  \"id\": {},\n  \"y\": {y},\n  \"x\": {x}\n}},\n", cart.id)
        })
    },
    |tick, carts| each(carts, "", |cart, x, y| format!("{tick},{},{x},{y}\r\n", cart.id)),
    |_, carts| {
        each(carts, "", |cart, x, y| format!("{} cart at {x},{y}\n", cart.heading)) + "3,4 left\n"
    },
    |_, carts| {
        each(carts, ", ", |_, x, y| if x == 0 { format!("{y}j") } else { format!("({x}+{y}j)") })
            + "\n"
    },
    |_, carts| each(carts, "", |_, x, y| format!("[{x:3} {y:3}]")),
];

/// The log of ticks `first` to `last`, as `edit` leaves each one's carts.
fn log(
    map: &Map,
    layout: Layout,
    (first, last): (usize, usize),
    edit: impl Fn(&Snapshot, &mut Vec<Cart>),
) -> String {
    let print = |now: Snapshot| {
        let mut carts = now.carts().to_vec();
        edit(&now, &mut carts);
        layout(now.tick(), &carts)
    };
    map.timeline().take(last + 1).skip(first).map(print).collect()
}

/// The result, which must not depend on how the log is cut up.
fn compare(map: &Map, log: &str) -> String {
    let [whole, in_bits] = [usize::MAX, 7].map(|length| {
        let mut comparer = Comparer::new(map);
        log.as_bytes().chunks(length).all(|piece| comparer.feed(piece));
        match comparer.finish() {
            Comparison::Agrees { up_to, is_complete, .. } => {
                format!("agrees {up_to} {is_complete}")
            }
            Comparison::Differs(found) => {
                format!("{} {} {:?}", found.slip.name(), found.tick(), found.cart)
            }
            _ => "unreadable".into(),
        }
    });
    assert_eq!(whole, in_bits);
    whole
}

#[test]
fn a_right_log_agrees_in_every_layout_from_either_tick_and_so_far_if_it_stops() {
    let small = map(SMALL);
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let whole = format!(
            "Day 13, 56x22\n{}Part 2: 19,21\n",
            log(&small, layout, (index % 2, 223), |_, _| ())
        );
        assert_eq!(compare(&small, &whole), "agrees 223 true", "{index}");
        assert_eq!(
            compare(&small, &log(&small, layout, (1, 40), |_, _| ())),
            "agrees 40 false",
            "{index}"
        );
    }
}

#[test]
fn each_kind_of_slip_is_found_in_its_tick() {
    let small = map(SMALL);
    let before =
        |now: &Snapshot, id: u32| small.timeline().seek(now.tick() - 1).unwrap().cart(id).unwrap();
    let moved =
        |cart: Cart, way: Heading| Cart { position: cart.position.neighbour(way).unwrap(), ..cart };
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let with = |tick: u64, edit: &dyn Fn(&Snapshot, &mut Vec<Cart>)| {
            compare(
                &small,
                &log(&small, layout, (1, 60), |now, carts| {
                    if now.tick() == tick {
                        edit(now, carts)
                    }
                }),
            )
        };
        // Cart 3 stands on a curve at tick 16, and runs into cart 2 in tick 19.
        let turned = with(17, &|now, carts| carts[3] = moved(before(now, 3), Heading::East));
        assert_eq!(turned, "curve 17 Some(3)", "{index}");
        assert_eq!(
            with(30, &|now, carts| carts[0] = before(now, 0)),
            "turn_skipped 30 Some(0)",
            "{index}"
        );
        assert_eq!(
            with(30, &|_, carts| {
                carts.remove(0);
            }),
            "missing 30 Some(0)",
            "{index}"
        );
        let stranger = |carts: &mut Vec<Cart>| {
            carts.push(Cart { position: Position { x: 2, y: 2 }, ..carts[0] })
        };
        assert_eq!(with(30, &|_, carts| stranger(carts)), "extra 30 None", "{index}");
        let runs_on = |now: &Snapshot, carts: &mut Vec<Cart>| {
            let wreck = small.timeline().seek(now.tick() - 2).unwrap().cart(3).unwrap();
            carts.push(moved(moved(wreck, wreck.heading), wreck.heading));
        };
        assert!(with(20, &runs_on).starts_with("crash_missed 19"), "{index}");
    }
}

#[test]
fn two_carts_that_vanish_side_by_side_are_a_crash_made_up() {
    let convoy = map("/---<<--\\\n\\>------/\n");
    let gone = log(&convoy, LAYOUTS[0], (0, 2), |now, carts| {
        carts.retain(|cart| now.tick() < 2 || cart.id == 2)
    });
    assert_eq!(compare(&convoy, &gone), "crash_made_up 2 Some(0)");
}

#[test]
fn a_wrong_turn_shows_in_its_own_tick_if_the_log_has_headings() {
    let small = map(SMALL);
    let on_junction = small.timeline().seek(17).unwrap().cart(3).unwrap();
    let wrong = |now: &Snapshot, carts: &mut Vec<Cart>| {
        let heading = on_junction.heading.turned(Turn::Right);
        match now.tick() {
            17 => carts[3].heading = heading,
            18 => {
                carts[3] = Cart {
                    position: on_junction.position.neighbour(heading).unwrap(),
                    heading,
                    ..on_junction
                }
            }
            _ => {}
        }
    };
    let as_words: Layout =
        |_, carts| each(carts, "", |cart, x, y| format!("{x},{y},{:?}\n", cart.heading.delta()));
    let as_map: Layout = |_, carts| {
        let mut rows: Vec<Vec<char>> = SMALL
            .replace(['<', '>'], "-")
            .replace(['^', 'v'], "|")
            .lines()
            .map(|row| row.chars().collect())
            .collect();
        carts.iter().for_each(|cart| {
            rows[cart.position.y as usize][cart.position.x as usize] = cart.heading.symbol()
        });
        (0..).zip(rows).map(|(y, row)| format!("{y:2} {}\n", String::from_iter(row))).collect()
    };
    for layout in [as_words, as_map] {
        assert_eq!(compare(&small, &log(&small, layout, (0, 30), wrong)), "junction 17 Some(3)");
    }
}

#[test]
fn wrecks_in_the_list_an_example_before_and_a_second_start_are_no_faults() {
    let (small, pairs) = (map(SMALL), LAYOUTS[0]);
    let wrecks = |now: &Snapshot, carts: &mut Vec<Cart>| {
        let crashes = small.crashes().take_while(|crash| crash.tick <= now.tick());
        carts.extend(
            crashes.flat_map(|crash| [Cart { position: crash.position, ..now.carts()[0] }; 2]),
        );
    };
    let example = log(&map("/>--\\\n\\>--/\n"), pairs, (1, 9), |_, _| ());
    let whole =
        example + &log(&small, pairs, (1, 19), wrecks) + &log(&small, pairs, (1, 223), wrecks);
    assert_eq!(compare(&small, &whole), "agrees 223 true");
}

#[test]
fn what_is_no_log_of_ticks_is_unreadable_and_never_wrong() {
    let small = map(SMALL);
    let start = small.start();
    let after_each_move =
        (1..9).map(|moves| LAYOUTS[0](1, start.partway(moves).unwrap().snapshot.carts()));
    for text in
        [String::new(), "Part 1: 25,13\n".into(), SMALL.repeat(5), after_each_move.collect()]
    {
        assert_eq!(compare(&small, &text), "unreadable", "{text}");
    }
}

#[test]
fn it_stops_reading_at_the_difference() {
    let small = map(SMALL);
    let mut comparer = Comparer::new(&small);
    assert!(comparer.feed(log(&small, LAYOUTS[0], (1, 100), |_, _| ()).as_bytes()));
    assert!(!comparer.feed("[(2, 2), (3, 2)]\n".repeat(20).as_bytes()));
}
