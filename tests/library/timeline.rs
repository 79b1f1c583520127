use minecart::Snapshot;

use crate::map;

const MINE: &str = include_str!("../../examples/mine.txt");

#[test]
fn tick_0_prints_as_given_with_ragged_lines_too() {
    for text in [MINE, "/>\\  \n\\-/\n\n-\n"] {
        assert_eq!(map(text).timeline().next().unwrap().to_string(), text);
    }
}

#[test]
fn a_crash_is_marked_for_one_tick() {
    let frames: Vec<String> = map(">-<").timeline().take(3).map(|now| now.to_string()).collect();
    assert_eq!(frames, [">-<\n", "-X-\n", "---\n"]);
}

#[test]
fn it_ends_before_a_derailment_and_can_still_go_back() {
    let mut timeline = map(">--").timeline();
    assert_eq!(timeline.by_ref().count(), 3);
    assert_eq!(timeline.seek(u64::MAX).unwrap_err().tick, 3);
    assert_eq!(timeline.seek(2).unwrap().to_string(), "-->\n");
}

#[test]
fn the_last_tick_of_all_is_exact_and_ends_the_timeline() {
    let ring = map("/>->\\\n|   |\n\\---/\n");
    let mut timeline = ring.timeline();
    let last = timeline.seek(u64::MAX).unwrap();
    assert_eq!(timeline.next(), None);
    assert_eq!(last.partway(0), None);
    assert_eq!(last.carts(), ring.timeline().seek(u64::MAX % 12).unwrap().carts());
}

#[test]
fn a_far_tick_follows_from_the_tick_before_by_the_rules() {
    let mut timeline = map(MINE).timeline();
    let far = timeline.seek(10u64.pow(18)).unwrap();
    let before = timeline.seek(10u64.pow(18) - 1).unwrap();
    assert_eq!(before.partway(usize::MAX).unwrap().finished(), Some(far));
}

#[test]
fn partway_skips_a_cart_that_was_hit_and_reports_a_derailment() {
    let start = map(">>> >").start();
    assert_eq!(start.partway(0).unwrap().next, Ok(Some(0)));
    assert_eq!(start.partway(1).unwrap().next, Ok(Some(2)));
    assert_eq!(start.partway(2).unwrap().next.unwrap_err().cart.id, 2);
}

#[test]
fn a_trail_is_the_timeline_backwards() {
    let history: Vec<Snapshot> = map(MINE).timeline().take(400).collect();
    let now = &history[399];
    for cart in now.carts() {
        let expected = history.iter().rev().map(|then| then.cart(cart.id).unwrap());
        assert!(now.trail(cart.id).eq(expected));
    }
}

#[test]
fn a_tick_that_is_not_over_is_no_snapshot() {
    assert_eq!(map("->-").start().partway(0).unwrap().finished(), None);
}

#[test]
fn a_window_is_clipped_to_the_map() {
    let rows: Vec<String> = map("/>-\\\n\\-/\n").start().rows(1..99, 0..99).collect();
    assert_eq!(rows, [">-\\", "-/"]);
    assert!(map("->").start().rows(9..12, 0..1).eq([""]));
}

#[test]
fn everything_can_cross_threads() {
    let timeline = map(">--").timeline();
    assert_eq!(std::thread::spawn(|| timeline.last()).join().unwrap().unwrap().tick(), 2);
}
