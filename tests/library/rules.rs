//! One test for each rule.

use minecart::{Ending, Heading, Piece, Position, Turn, solve};

use crate::{crashes, map};

fn at_tick(text: &str, tick: u64) -> String {
    map(text).timeline().seek(tick).unwrap().to_string()
}

fn derailment(text: &str) -> minecart::Derailment {
    match solve(text).unwrap().ending {
        Ending::Derailed(derailment) => derailment,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_piece_under_a_cart_is_a_straight_that_runs_its_way() {
    assert_eq!(at_tick(">- v -< |\n   |    ^\n", 1), "-> | <- ^\n   v    |\n");
}

#[test]
fn carts_are_numbered_in_reading_order_and_keep_their_numbers() {
    let later = map("   v\n>- |\n").timeline().seek(1).unwrap();
    let cells: Vec<_> = later.carts().iter().map(|cart| (cart.id, cart.position.x)).collect();
    assert_eq!(cells, [(0, 3), (1, 1)]);
}

#[test]
fn carts_move_in_reading_order_of_where_the_tick_finds_them() {
    // Cart 0 starts first, but after tick 4 it is below cart 1, which so runs into it.
    let text = "v\n|/--<\n||\n\\/\n";
    assert_eq!(crashes(text), [(5, "1,3".into(), [0, 1])]);
}

#[test]
fn a_higher_row_moves_before_a_column_further_left() {
    assert_eq!(crashes("   ><\n><\n")[0].1, "4,0");
}

#[test]
fn a_cart_turns_as_it_arrives() {
    assert_eq!(at_tick(">\\\n |\n", 1), "-v\n |\n");
}

#[test]
fn a_curve_is_a_mirror_from_every_side() {
    for heading in Heading::ALL {
        let (dx, dy) = heading.delta();
        let leaves = |piece: Piece| piece.steer(heading, Turn::Right).map(|(h, t)| (h.delta(), t));
        assert_eq!(leaves(Piece::Slash), Some(((-dy, -dx), Turn::Right)));
        assert_eq!(leaves(Piece::Backslash), Some(((dy, dx), Turn::Right)));
    }
}

#[test]
fn curves_side_by_side_need_not_connect() {
    assert_eq!(at_tick("/>\\/<\\\n\\-/\\-/\n", 2), "/-\\/-\\\n\\-<>-/\n");
}

#[test]
fn junctions_go_left_straight_right_and_repeat() {
    let timeline = map("  +\n ++\n +\n>+\n").timeline();
    let headings: String = timeline.map(|now| now.carts()[0].heading.symbol()).collect();
    assert_eq!(headings, ">^^>^^");
}

#[test]
fn carts_never_swap_places() {
    assert_eq!(crashes("-><-"), [(1, "2,0".into(), [0, 1])]);
}

#[test]
fn a_follower_crashes_going_east_or_south() {
    assert_eq!(crashes(">>-"), [(1, "1,0".into(), [0, 1])]);
    assert_eq!(crashes("v\nv\n|"), [(1, "0,1".into(), [0, 1])]);
}

#[test]
fn a_follower_is_safe_going_west_or_north() {
    assert_eq!(at_tick("-<<", 1), "<<-\n");
    assert_eq!(at_tick("|\n^\n^", 1), "^\n^\n|\n");
}

#[test]
fn a_cart_hit_before_its_turn_does_not_move() {
    assert_eq!(at_tick(">>>-", 1), "-X->\n");
}

#[test]
fn a_third_cart_enters_the_scene_of_a_crash_safely() {
    let outcome = solve(" v\n>+<\n").unwrap();
    let junction = Some(Position { x: 1, y: 1 });
    assert_eq!((outcome.part1(), outcome.part2()), (junction, junction));
}

#[test]
fn the_last_cart_still_makes_its_move_in_the_last_tick() {
    assert_eq!(solve("><>--").unwrap().part2(), Some(Position { x: 3, y: 0 }));
}

#[test]
fn a_lone_cart_ends_at_tick_0() {
    let Ending::LastCart { tick, cart } = solve("->").unwrap().ending else { panic!() };
    assert_eq!((tick, cart.position.x), (0, 1));
}

#[test]
fn no_carts_is_the_ending_when_none_is_left_or_there_was_none() {
    assert_eq!(solve("><").unwrap().ending, Ending::NoCarts);
    assert_eq!(solve("--").unwrap().ending, Ending::NoCarts);
}

#[test]
fn carts_that_never_meet_are_endless() {
    assert_eq!(solve("/>->\\\n\\---/").unwrap().ending, Ending::Endless { carts: 2 });
}

#[test]
fn a_cart_derails_on_a_blank_off_the_map_or_on_a_crossing_straight() {
    assert_eq!(derailment("> >--").onto, None);
    assert_eq!(derailment("^ >--").onto, None);
    assert_eq!(derailment(">|>--").onto, Some(Piece::Vertical));
}

#[test]
fn an_occupied_straight_across_the_way_is_a_crash() {
    assert_eq!(crashes(">v\n |"), [(1, "1,0".into(), [0, 1])]);
}

#[test]
fn crashes_before_a_derailment_stand_and_later_ones_never_happen() {
    let text = ">< > ><";
    assert_eq!(crashes(text), [(1, "1,0".into(), [0, 1])]);
    assert_eq!(derailment(text).cart.id, 2);
}
