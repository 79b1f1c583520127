use serde_json::json;

use crate::{MINE, minecart};

/// The true run as CSV, without the rows that are not wanted.
fn trace(last_tick: u64, is_wanted: impl Fn(u64, u64) -> bool) -> String {
    let log = minecart(&["trace", MINE, "--to", &last_tick.to_string()], "").out;
    let keep = |row: &&str| {
        let mut numbers = row.split(',').map(|field| field.parse().unwrap());
        is_wanted(numbers.next().unwrap(), numbers.next().unwrap())
    };
    log.lines().skip(1).filter(keep).map(|row| format!("{row}\n")).collect()
}

#[test]
fn a_right_log_passes_and_says_which_ticks_it_lacks() {
    let run = minecart(&["compare", MINE, "--json"], trace(40, |_, _| true));
    assert_eq!(run.json(), [json!({ "same": true, "up_to": 40, "complete": false })]);

    let some = trace(40, |tick, _| tick >= 20 && tick % 10 == 0);
    let run = minecart(&["compare", MINE, "--json"], &*some);
    assert_eq!(run.json()[0]["partial"], json!({ "from": 20, "left_out": 18 }));
    let run = minecart(&["compare", MINE], some);
    assert!(run.status == 0 && run.out.contains("starts at tick 20"), "{}", run.out);
}

#[test]
fn a_wrong_log_names_every_cart_and_ends_with_the_way_to_the_player() {
    let log = trace(40, |tick, cart| tick < 12 || ![4, 11].contains(&cart));
    let cells = &minecart(&["compare", MINE, "--json"], &*log).json()[0]["carts"];
    let utf16: Vec<u8> =
        format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = minecart(&["compare", MINE], utf16);
    assert_eq!(run.status, 1, "{}", run.out);
    assert!(run.out.ends_with("minecart watch examples/mine.txt --tick 12 --cart 4\n"));
    for (index, cart) in [4, 11].into_iter().enumerate() {
        let cell = &cells[index]["right"];
        let line = format!("Cart {cart}: expected at {},{}", cell["x"], cell["y"]);
        assert!(run.out.contains(&line), "{}", run.out);
    }
}

#[test]
fn an_unconfirmed_difference_is_neither_a_pass_nor_a_fault() {
    let log = trace(40, |tick, cart| (tick, cart) != (12, 4));
    let run = minecart(&["compare", MINE], &*log);
    assert_eq!(run.status, 2);
    assert!(run.out.contains("right up to tick 11") && run.out.contains("from 11 to 17"));
    let found = &minecart(&["compare", MINE, "--json"], log).json()[0];
    assert_eq!((found.get("same"), found.get("tick")), (None, None));
    assert_eq!([&found["stopped"], &found["stopped_at"]], [&json!("agrees_again"), &json!(12)]);
}

#[test]
fn a_log_without_carts_gets_advice() {
    minecart(&["compare", MINE], "hello").fails(2, "[(cart.x, cart.y) for cart in carts]");
    let empty = minecart(&["compare", MINE], "");
    empty.fails(2, "is empty");
    empty.fails(2, "2>&1");
}

#[test]
fn without_spoilers_the_first_crash_is_not_shown() {
    let log = trace(29, |_, _| true) + "30,9,43,98,east,left\n30,15,42,98,west,left\n";
    assert!(minecart(&["compare", MINE], &*log).out.contains(",98"));
    for options in [&["--no-spoilers"][..], &["--no-spoilers", "--json"]] {
        let run = minecart(&[&["compare", MINE], options].concat(), &*log);
        assert!(run.status == 2 && !run.out.contains("98"), "{}", run.out);
    }
}
