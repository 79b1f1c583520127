//! Logs in many forms, from a small solver that is right or makes one slip.

use minecart::check::{Comparer, Comparison, Stop};
use minecart::{Cart, Generator, Heading, Map, Piece, Position, Turn};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::map;

const SMALL: &str = include_str!("../../examples/small.txt");

/// What the solver does wrong with one cart, at its first chance from some tick on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Turns,
    Waits,
    MovesTwice,
    Vanishes,
    /// This one is not tied to a cart.
    MissesCrash,
}

/// One tick of the solver's run.
#[derive(Clone, Default)]
struct Tick {
    number: u64,
    carts: Vec<Cart>,
    wrecks: Vec<Cart>,
    /// Each cart that moved, before and after.
    moves: Vec<[Cart; 2]>,
}

fn step(map: &Map, cart: Cart) -> Option<Cart> {
    let position = cart.position.neighbour(cart.heading)?;
    let (heading, next_turn) = map.piece(position)?.steer(cart.heading, cart.next_turn)?;
    Some(Cart { position, heading, next_turn, ..cart })
}

/// Ticks 0 to `last`, or up to the end of the run or a derailment.
fn play(map: &Map, last: u64, mut fault: Option<(Fault, u64, u32)>) -> Vec<Tick> {
    let mut now = Tick { carts: map.start().carts().to_vec(), ..Tick::default() };
    let mut ticks = vec![now.clone()];
    while now.number < last && now.carts.len() > 1 {
        (now.number, now.moves) = (now.number + 1, Vec::new());
        let mut order = now.carts.clone();
        order.sort_by_key(|cart| cart.position);
        for cart in order {
            let Some(index) = now.carts.iter().position(|other| other.id == cart.id) else {
                continue;
            };
            let mut slips = |kind: Fault| {
                let is_due = |&mut (planted, from, id): &mut (Fault, u64, u32)| {
                    planted == kind
                        && now.number >= from
                        && (id == cart.id || kind == Fault::MissesCrash)
                };
                fault.take_if(is_due).is_some()
            };
            if slips(Fault::Waits) {
                continue;
            }
            if slips(Fault::Vanishes) {
                now.carts.remove(index);
                continue;
            }
            let mut moved = step(map, cart);
            if slips(Fault::MovesTwice) {
                moved = moved.and_then(|cart| step(map, cart));
            }
            let Some(mut moved) = moved else { return ticks };
            if map.piece(moved.position) == Some(Piece::Junction) && slips(Fault::Turns) {
                let turn = if cart.next_turn == Turn::Left { Turn::Right } else { Turn::Left };
                moved.heading = cart.heading.turned(turn);
            }
            now.moves.push([cart, moved]);
            now.carts[index] = moved;
            let is_there = |other: &Cart| other.position == moved.position;
            if now.carts.iter().filter(|other| is_there(other)).count() > 1
                && !slips(Fault::MissesCrash)
            {
                now.wrecks.extend(now.carts.extract_if(.., |other| is_there(other)));
            }
        }
        ticks.push(now.clone());
    }
    ticks
}

/// How one cart is printed, and what stands between two.
type Layout = (fn(u64, &Cart, u32, u32) -> String, &'static str);

const LAYOUTS: [Layout; 9] = [
    (|_, _, x, y| format!("({x}, {y})"), ", "),
    (|_, cart, x, y| format!("{y} {x} {}", cart.id), " "),
    (|_, cart, x, y| format!("{{\n  \"id\": {},\n  \"y\": {y},\n  \"x\": {x}\n}}", cart.id), ",\n"),
    (|tick, cart, x, y| format!("{tick},{},{x},{y}\r", cart.id), "\n"),
    (|_, cart, x, y| format!("{} cart at {x},{y}", cart.heading), "\n"),
    (|_, _, x, y| format!("[{x:3} {y:3}]"), ""),
    (|_, cart, x, y| format!("{x},{y},{:?}", cart.heading.delta()), "\n"),
    (|_, cart, x, y| format!("{x} {y} {}", cart.heading.symbol()), "\n"),
    (
        |_, cart, x, y| {
            let (dx, dy) = cart.heading.delta();
            let (at, heading) = (complex(x as i32, y as i32), complex(dx, dy));
            format!("Cart(at={at}, heading={heading}, turns={})", cart.next_turn as u8)
        },
        ", ",
    ),
];

/// As Python prints it.
fn complex(x: i32, y: i32) -> String {
    if x == 0 { format!("{y}j") } else { format!("({x}{y:+}j)") }
}

fn list((print, between): Layout, tick: u64, carts: &[Cart]) -> String {
    let printed = carts.iter().map(|cart| print(tick, cart, cart.position.x, cart.position.y));
    printed.collect::<Vec<_>>().join(between) + "\n"
}

fn plain(layout: Layout, ticks: &[Tick]) -> String {
    ticks.iter().map(|tick| list(layout, tick.number, &tick.carts)).collect()
}

fn numbered<'a>(layout: Layout, ticks: impl IntoIterator<Item = &'a Tick>, shift: i64) -> String {
    let print = |tick: &Tick| {
        let number = tick.number.saturating_add_signed(shift);
        format!("tick {number}: {}", list(layout, number, &tick.carts))
    };
    ticks.into_iter().map(print).collect()
}

/// The small map with these carts on it, and `row` to print each row.
fn drawn(carts: &[Cart], row: impl Fn(usize, String) -> String) -> String {
    let rails = SMALL.replace(['<', '>'], "-").replace(['^', 'v'], "|");
    let mut rows: Vec<Vec<char>> = rails.lines().map(|row| row.chars().collect()).collect();
    for cart in carts {
        rows[cart.position.y as usize][cart.position.x as usize] = cart.heading.symbol();
    }
    rows.into_iter().enumerate().map(|(y, cells)| row(y, String::from_iter(cells)) + "\n").collect()
}

fn comparison(map: &Map, log: &str, piece: usize) -> Comparison {
    let mut comparer = Comparer::new(map);
    log.as_bytes().chunks(piece).all(|piece| comparer.feed(piece));
    comparer.finish()
}

/// The result, which must not depend on how the log is cut up.
fn compare(map: &Map, log: &str) -> String {
    let [whole, in_bits] = [usize::MAX, 7].map(|piece| match comparison(map, log, piece) {
        Comparison::Agrees { up_to, is_complete, .. } => format!("agrees {up_to} {is_complete}"),
        Comparison::Differs(found) => {
            format!("{} {} {:?}", found.slip.name(), found.tick(), found.cart)
        }
        Comparison::Unsure(doubt) => format!("unsure {} {}", doubt.tick, doubt.stop.name()),
        _ => "unreadable".into(),
    });
    assert_eq!(whole, in_bits);
    whole
}

#[test]
fn a_right_log_agrees_in_every_layout_from_either_tick_and_so_far_if_it_stops() {
    let small = map(SMALL);
    let ticks = play(&small, 999, None);
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let whole = format!("Day 13, 56x22\n{}Part 2: 19,21\n", plain(layout, &ticks[index % 2..]));
        assert_eq!(compare(&small, &whole), "agrees 223 true", "{index}");
        assert_eq!(compare(&small, &plain(layout, &ticks[1..=40])), "agrees 40 false", "{index}");
    }
}

#[test]
fn each_kind_of_slip_is_found_in_its_tick() {
    let small = map(SMALL);
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let with = |fault, tick, cart| {
            compare(&small, &plain(layout, &play(&small, 60, Some((fault, tick, cart)))[1..]))
        };
        assert_eq!(with(Fault::Waits, 30, 4), "turn_skipped 30 Some(4)", "{index}");
        assert_eq!(with(Fault::MovesTwice, 30, 4), "leap 30 Some(4)", "{index}");
        assert_eq!(with(Fault::Vanishes, 30, 0), "missing 30 Some(0)", "{index}");
        // These two carts crash a tick later instead, so the difference does not last.
        assert_eq!(with(Fault::MissesCrash, 1, 0), "unsure 19 unconfirmed", "{index}");
        assert!(with(Fault::MissesCrash, 20, 0).starts_with("crash_missed"), "{index}");
        // Cart 3 enters a junction in tick 17. Only a heading after the cell shows its turn at once.
        let tick = if index >= 6 { 17 } else { 18 };
        assert_eq!(with(Fault::Turns, 17, 3), format!("junction {tick} Some(3)"), "{index}");

        let mut ticks = play(&small, 60, None);
        let mut extra = Cart {
            position: Position { x: 1, y: 21 },
            heading: Heading::East,
            ..ticks[0].carts[0]
        };
        for tick in &mut ticks[30..] {
            tick.carts.push(extra);
            extra = step(&small, extra).unwrap();
        }
        // With a line for each cart and nothing between ticks, the last cart may be in either tick.
        let found = compare(&small, &plain(layout, &ticks));
        let is_unsure = index > 0 && found == "unsure 31 unconfirmed";
        assert!(found == "extra 30 None" || is_unsure, "{index}: {found}");
    }
}

#[test]
fn two_carts_that_vanish_side_by_side_are_a_crash_made_up_and_both_are_named() {
    let convoy = map("/-------<<--\\\n\\>----------/\n");
    let mut ticks = play(&convoy, 6, None);
    ticks[2..].iter_mut().for_each(|tick| tick.carts.retain(|cart| cart.id == 2));
    let log = plain(LAYOUTS[0], &ticks);
    assert_eq!(compare(&convoy, &log), "crash_made_up 2 Some(0)");
    let Comparison::Differs(found) = comparison(&convoy, &log, 99) else { panic!() };
    let carts = found.carts.iter().map(|cart| (cart.cart, cart.right.unwrap().x, cart.logged));
    assert_eq!(Vec::from_iter(carts), [(Some(0), 6, None), (Some(1), 7, None)]);
    assert_eq!(compare(&convoy, &plain(LAYOUTS[0], &ticks[..3])), "unsure 2 log_ends");
}

#[test]
fn a_drawn_map_is_read_with_dots_with_row_numbers_and_when_it_stops_at_the_crash() {
    let small = map(SMALL);
    let rows: [fn(usize, String) -> String; 3] =
        [|_, row| row, |y, row| format!("{y} {row}"), |_, row| row.replace(' ', ".")];
    for row in rows {
        let log = |ticks: &[Tick]| String::from_iter(ticks.iter().map(|at| drawn(&at.carts, row)));
        let wrong = play(&small, 30, Some((Fault::Turns, 17, 3)));
        assert_eq!(compare(&small, &log(&wrong)), "junction 17 Some(3)");

        let before = small.timeline().seek(18).unwrap();
        let mut moments = (1..).map(|moves| before.partway(moves).unwrap().snapshot);
        let at_crash = moments.find(|board| !board.crashes().is_empty()).unwrap();
        let stopped = log(&play(&small, 18, None)) + &drawn(at_crash.carts(), row);
        assert_eq!(compare(&small, &stopped), "agrees 18 false");
    }
}

#[test]
fn a_drawn_map_is_read_with_wide_cells_and_with_other_signs_for_the_carts() {
    let small = map(SMALL);
    let rows: [fn(usize, String) -> String; 3] = [
        |_, row| row.chars().map(|cell| format!(" {cell} ")).collect(),
        |_, row| row.replace(['<', '>'], "12").replace(['^', 'v'], "c"),
        |_, row| row.replace(['<', '>', '^', 'v'], "●"),
    ];
    for row in rows {
        let log: String = play(&small, 15, None).iter().map(|at| drawn(&at.carts, row)).collect();
        assert_eq!(compare(&small, &log), "agrees 15 false");
    }
}

#[test]
fn a_log_of_moves_is_read() {
    let small = map(SMALL);
    for (sides, result) in [(0..1, "agrees 22"), (1..2, "agrees 223"), (0..2, "agrees 223")] {
        let moves = play(&small, 999, None).into_iter().flat_map(|tick| tick.moves);
        let carts: Vec<Cart> = moves.flat_map(|both| both[sides.clone()].to_vec()).collect();
        let found = compare(&small, &list(LAYOUTS[7], 0, &carts));
        assert!(found.starts_with(result), "{sides:?}: {found}");
    }
}

#[test]
fn a_window_of_numbered_ticks_is_read_however_the_solver_counts() {
    let small = map(SMALL);
    let last = small.timeline().seek(125).unwrap().carts()[1].id;
    let (right, wrong) =
        (play(&small, 125, None), play(&small, 125, Some((Fault::Waits, 118, last))));
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let read = |ticks: &[Tick]| compare(&small, &numbered(layout, ticks, index as i64 % 3 - 1));
        assert_eq!(read(&right[110..]), "agrees 125 false", "{index}");
        assert_eq!(read(&wrong[110..]), format!("turn_skipped 118 Some({last})"), "{index}");
        assert_eq!(read(&wrong[120..]), "unsure 120 after_gap", "{index}");
    }
}

#[test]
fn a_gap_is_crossed_by_tick_numbers_and_is_never_a_fault() {
    let small = map(SMALL);
    let (right, wrong) = (play(&small, 999, None), play(&small, 99, Some((Fault::Waits, 35, 0))));
    let tenths = |ticks: &[Tick]| numbered(LAYOUTS[0], ticks[1..].iter().step_by(10), 0);
    assert_eq!(compare(&small, &tenths(&right)), "agrees 221 false");
    let Comparison::Unsure(doubt) = comparison(&small, &tenths(&wrong), 99) else { panic!() };
    assert_eq!((doubt.up_to, doubt.tick, doubt.stop), (Some(31), 41, Stop::AfterGap));

    let at_crashes = right.iter().zip(&right[1..]).filter(|(a, b)| a.carts.len() > b.carts.len());
    let log = numbered(LAYOUTS[0], at_crashes.map(|(_, tick)| tick), 0);
    assert_eq!(compare(&small, &log), "agrees 223 true");

    let at_crashes = small.crashes().map(|crash| right[crash.tick as usize].clone());
    let ticks: Vec<Tick> = right[..1].iter().cloned().chain(at_crashes).collect();
    assert_eq!(compare(&small, &plain(LAYOUTS[0], &ticks)), "agrees 223 true");

    let unnumbered = plain(LAYOUTS[0], &[&right[..30], &right[130..]].concat());
    assert_eq!(compare(&small, &unnumbered), "unsure 30 lost");
}

#[test]
fn a_right_log_that_is_cut_anywhere_agrees() {
    let small = map(SMALL);
    let log = plain(LAYOUTS[3], &play(&small, 20, None));
    for length in log.len() - 300..log.len() {
        let found = comparison(&small, &log[..length], usize::MAX);
        assert!(matches!(found, Comparison::Agrees { .. }), "{length}: {found:?}");
    }
}

#[test]
fn a_log_that_ends_in_its_faulty_tick_does_not_agree() {
    let small = map(SMALL);
    let log = |fault, tick| plain(LAYOUTS[0], &play(&small, tick, Some((fault, tick, 4))));
    let crashes = small
        .crashes()
        .map(|crash| (crash.tick, compare(&small, &log(Fault::MissesCrash, crash.tick))));
    let results: Vec<(u64, String)> = crashes.collect();
    assert!(results.iter().all(|(_, found)| found.starts_with("unsure")), "{results:?}");
    assert!(results.iter().any(|(_, found)| found.ends_with("wreck_listed")), "{results:?}");
    for fault in [Fault::Waits, Fault::MovesTwice, Fault::Vanishes] {
        assert_eq!(compare(&small, &log(fault, 30)), "unsure 30 log_ends", "{fault:?}");
    }
}

#[test]
fn cells_beyond_a_crash_confirm_nothing_if_they_all_come_in_one_tick() {
    let small = map(SMALL);
    let mut ticks = play(&small, 40, None);
    let wreck = ticks[19].wrecks[0];
    let onward = std::iter::successors(step(&small, wreck), |&cart| step(&small, cart));
    ticks[19].carts.extend(onward.take(2));
    let found = compare(&small, &plain(LAYOUTS[0], &ticks));
    assert!(found.starts_with("unsure"), "{found}");
}

#[test]
fn a_log_that_goes_on_with_one_cart_is_not_accused() {
    let small = map(SMALL);
    let mut ticks = play(&small, 40, None);
    ticks[2..].iter_mut().for_each(|tick| tick.carts.truncate(1));
    let log = format!("all: {}{}", plain(LAYOUTS[0], &ticks[1..2]), plain(LAYOUTS[0], &ticks[2..]));
    assert_eq!(compare(&small, &log), "unsure 2 few_carts");
}

#[test]
fn wrecks_in_the_list_an_example_before_and_a_second_start_are_no_faults() {
    let (small, pairs) = (map(SMALL), LAYOUTS[0]);
    let mut ticks = play(&small, 999, None);
    ticks.iter_mut().for_each(|tick| tick.carts.extend(&tick.wrecks));
    let example = plain(pairs, &play(&map("/>--\\\n\\>--/\n"), 9, None));
    let whole = example + &plain(pairs, &ticks[1..=19]) + &plain(pairs, &ticks[1..]);
    assert_eq!(compare(&small, &whole), "agrees 223 true");
}

#[test]
fn what_is_no_log_of_ticks_is_unreadable() {
    for text in [String::new(), "Part 1: 25,13\n".into(), SMALL.repeat(5)] {
        assert_eq!(compare(&map(SMALL), &text), "unreadable", "{text}");
    }
}

#[test]
fn it_stops_reading_at_a_difference_and_in_an_endless_line_without_carts() {
    let small = map(SMALL);
    let mut comparer = Comparer::new(&small);
    assert!(comparer.feed(plain(LAYOUTS[0], &play(&small, 100, None)).as_bytes()));
    assert!(!comparer.feed("[(2, 2), (3, 2)]\n".repeat(100).as_bytes()));

    // Its debug text is a few times as long as all that it holds.
    let (mut comparer, ones) = (Comparer::new(&small), "1         ".repeat(100_000));
    assert!(comparer.feed(ones.as_bytes()) && comparer.feed(ones.as_bytes()));
    assert!(format!("{comparer:?}").len() < ones.len() * 2);
    assert!((0..20).any(|_| !comparer.feed(ones.as_bytes())));
}

struct Dice(Pcg64Mcg);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        (self.0.next_u64() % sides as u64) as usize
    }
}

/// The run in a random form. Unless it `is_complete`, it may have gaps and be cut anywhere.
fn random_log(dice: &mut Dice, ticks: &[Tick], is_complete: bool) -> String {
    let layout = LAYOUTS[dice.roll(LAYOUTS.len())];
    let [order, heading, noise, repeats, wrecks] = [4, 4, 4, 6, 3].map(|sides| dice.roll(sides));
    let gaps = if is_complete { 0 } else { dice.roll(5) };
    let (gap, stride) = (dice.roll(ticks.len())..dice.roll(2 * ticks.len()), 2 + dice.roll(9));
    let mut log = String::new();
    for (index, tick) in ticks.iter().enumerate().skip(dice.roll(2)) {
        if (gaps == 1 && gap.contains(&index)) || (gaps == 2 && index % stride != 1) {
            continue;
        }
        let mut carts = tick.carts.clone();
        if wrecks == 0 {
            carts.extend(&tick.wrecks);
        }
        match order {
            0 => carts.sort_by_key(|cart| cart.position),
            1 => carts.reverse(),
            2 => carts.sort_by_cached_key(|_| dice.roll(1000)),
            _ => {}
        }
        if gaps == 3 && dice.roll(10) == 0 && !carts.is_empty() {
            carts.remove(dice.roll(carts.len()));
        }
        if repeats == 0 && dice.roll(10) == 0 && !carts.is_empty() {
            let index = dice.roll(carts.len());
            carts.insert(index, carts[index]);
        }
        log += &match heading {
            0 => format!("tick {index}: "),
            1 => format!("--- step {}, {} carts ---\n", index + 1, tick.carts.len()),
            2 => "\n".into(),
            _ => String::new(),
        };
        log += &list(layout, tick.number, &carts).repeat(1 + usize::from(repeats == 1));
        if noise == 0 && dice.roll(5) == 0 {
            log += &format!("memory: {}, {}\n", dice.roll(60), dice.roll(60));
        } else if noise == 1 {
            log += &format!("took 0.{} ms\n", dice.roll(1000));
        }
    }
    if let Some([cart]) = ticks.last().map(|last| &last.carts[..]) {
        log += &format!("Part 2: {}\n", cart.position);
    }
    if !is_complete && dice.roll(2) == 0 {
        log.truncate(dice.roll(log.len() + 1));
    }
    log
}

fn random_map(dice: &mut Dice) -> Map {
    let (side, carts) = [(14, 3), (20, 5), (30, 9), (50, 13)][dice.roll(4)];
    let generator = Generator::new(dice.roll(1 << 30) as u64).size(side, side).carts(carts);
    map(&generator.any_ending(true).generate().unwrap())
}

/// Each takes some milliseconds.
const CASES: u64 = 240;

#[test]
fn no_right_run_is_accused_in_any_form() {
    let (mut agreeing, mut complete) = (0, 0);
    for seed in 0..CASES {
        let mut dice = Dice(Pcg64Mcg::seed_from_u64(seed));
        let (map, is_complete) = (random_map(&mut dice), seed % 3 == 0);
        let log = random_log(&mut dice, &play(&map, 60, None), is_complete);
        let found = comparison(&map, &log, usize::MAX);
        let agrees = matches!(found, Comparison::Agrees { .. });
        assert!(!matches!(found, Comparison::Differs(_)), "seed {seed}: {found:?}\n{map}\n{log}");
        complete += u32::from(is_complete);
        agreeing += u32::from(is_complete && agrees);
    }

    assert!(10 * agreeing >= 9 * complete, "{agreeing} of {complete}");
}

#[test]
fn a_planted_fault_gets_its_true_tick_or_none() {
    let faults =
        [Fault::Turns, Fault::Waits, Fault::MovesTwice, Fault::Vanishes, Fault::MissesCrash];
    let (mut named, mut complete) = (0, 0);
    for seed in 0..CASES {
        let mut dice = Dice(Pcg64Mcg::seed_from_u64(seed));
        let (map, is_complete) = (random_map(&mut dice), seed % 3 != 0);
        let cart = dice.roll(map.cart_count()) as u32;
        let fault = (faults[dice.roll(faults.len())], 1 + dice.roll(30) as u64, cart);
        let (right, wrong) = (play(&map, 70, None), play(&map, 70, Some(fault)));
        let first_by = |key: fn(&Cart) -> (Position, u8)| {
            let state = |tick: &Tick| Vec::from_iter(tick.carts.iter().map(key));
            right.iter().zip(&wrong).position(|(right, wrong)| state(right) != state(wrong))
        };
        let in_heading = first_by(|cart| (cart.position, cart.heading as u8));
        let Some(in_cell) = first_by(|cart| (cart.position, 0)) else { continue };

        // No log can confirm a fault that heals, or that ends the run, within a few ticks.
        let later = [&right, &wrong].map(|run| run.get(in_cell + 4).map(|tick| &tick.carts));
        let is_lasting = later[1].is_some() && later[0] != later[1];
        let log = random_log(&mut dice, &wrong, is_complete);
        let is_complete = is_complete && is_lasting;
        let found = comparison(&map, &log, usize::MAX);
        if let Comparison::Differs(found) = &found {
            let tick = Some(found.tick() as usize);
            assert!(tick == in_heading || tick == Some(in_cell), "seed {seed}\n{map}\n{log}");
        }
        let agrees = matches!(found, Comparison::Agrees { .. });
        assert!(!(is_complete && agrees), "seed {seed}\n{map}\n{log}");
        complete += u32::from(is_complete);
        named += u32::from(is_complete && matches!(found, Comparison::Differs(_)));
    }

    assert!(10 * named >= 9 * complete, "{named} of {complete}");
}
