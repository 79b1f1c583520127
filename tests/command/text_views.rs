use crate::{MINE, minecart};

const RING: &str = "/>-<\\\n\\->-/\n";

#[test]
fn show_at_tick_0_is_the_map_as_given() {
    assert_eq!(minecart(&["show", MINE], "").out, std::fs::read_to_string(MINE).unwrap());
}

#[test]
fn show_marks_the_crashes_of_its_tick() {
    assert_eq!(minecart(&["show", "--crash", "1"], RING).out, "/-X-\\\n\\-->/\n");
    assert_eq!(
        minecart(&["show", "--tick", "1", "--around", "1,0", "--radius", "1"], RING).out,
        "/-X\n\\--\n"
    );
    assert_eq!(minecart(&["show", "--tick", "1000000000000000000"], RING).out, "/---\\\n\\->-/\n");
}

#[test]
fn show_has_a_crash_in_the_tick_of_a_derailment() {
    assert_eq!(minecart(&["show", "--crash", "1"], ">< >").out, "-X >\n");
    minecart(&["show", "--tick", "1"], ">< >").fails(2, "leaves the track");
}

#[test]
fn show_says_when_there_is_no_such_place_or_crash() {
    minecart(&["show", "--crash", "2"], RING).fails(1, "this map has 1 crash");
    minecart(&["show", "--around", "5,0"], RING).fails(2, "choose a cell from 0,0 to 4,1");
}

#[test]
fn trace_stops_where_the_run_ends() {
    let expected = "tick,cart,x,y,heading,next_turn
0,0,1,0,east,left
0,1,3,0,west,left
0,2,2,1,east,left
1,2,3,1,east,left
";
    assert_eq!(minecart(&["trace"], RING).out, expected);
    assert_eq!(minecart(&["trace"], "/>->\\\n\\---/\n").out.lines().count(), 3);
}

#[test]
fn trace_takes_a_range_and_a_cart() {
    let far = "18446744073709551615";
    let run = minecart(&["trace", "--cart", "2", "--from", far, "--to", far], RING);
    assert!(run.out.ends_with("next_turn\n18446744073709551615,2,2,0,west,left\n"), "{}", run.out);
    assert_eq!(minecart(&["trace", "--cart", "0", "--to", far], RING).out.lines().count(), 2);
    minecart(&["trace", "--cart", "3"], RING).fails(2, "no cart 3");
    minecart(&["trace", "--from", "3", "--to", "2"], RING).fails(2, "before --from");
}

#[test]
fn trace_gives_the_ticks_before_a_derailment() {
    let run = minecart(&["trace"], ">- >--");
    run.fails(2, "leaves the track in tick 2");
    assert_eq!(run.out.lines().count(), 5);
}

#[test]
fn trace_lists_chosen_carts_once_and_in_order() {
    let run = minecart(&["trace", "--cart", "2", "--cart", "0", "--cart", "2", "--to", "0"], RING);
    assert!(run.out.ends_with("next_turn\n0,0,1,0,east,left\n0,2,2,1,east,left\n"), "{}", run.out);
}

#[test]
fn a_radius_alone_is_centred_on_the_crash() {
    assert_eq!(minecart(&["show", "--crash", "1", "--radius", "1"], RING).out, "-X-\n-->\n");
    minecart(&["show", "--radius", "1"], RING).fails(2, "--around");
}

#[test]
fn show_prints_a_range_with_rulers_and_numbers() {
    let run = minecart(&["show", "--to", "1", "--rulers", "--numbers"], RING);
    assert_eq!(
        run.out,
        "tick 0\n  01234\n0 />-<\\  >0 <1\n1 \\->-/  >2\n\ntick 1\n  01234\n0 /-X-\\\n1 \\-->/  >2\n"
    );
    minecart(&["show", "--to", "1", "--tick", "1"], RING).fails(2, "cannot be used with");
}
