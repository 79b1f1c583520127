//! Holds the engine to the naive simulator. Shared by the property tests and the fuzzer.

use minecart::{Cart, Crashes, Ending, Map, Note, Timeline};

use super::naive::{self, Naive};

fn plain(cart: &Cart) -> naive::Cart {
    let (x, y) = (cart.position.x.into(), cart.position.y.into());
    let (dx, dy) = cart.heading.delta();
    naive::Cart { id: cart.id, x, y, dx: dx.into(), dy: dy.into(), junctions: cart.next_turn as u8 }
}

/// The text that `map` was read from, as the docs say that it is taken. The oracle gets this and not
/// the map's own text, which would hide a fault of the reader.
pub fn as_documented(text: &str, map: &Map) -> String {
    let text =
        text.replace(['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\x1a'], "");
    // In parts, so that one line end does not join up with a CR before it.
    let plain = |part: &str| part.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let text = text.split("\r\r\n").map(plain).collect::<Vec<_>>().join("\n");
    match map.notes() {
        [Note::IndentRestored(spaces), ..] => " ".repeat(*spaces) + text.trim_start(),
        _ => text,
    }
}

/// The same crashes in the same order, and the same ending, as far as `max_tick`.
pub fn assert_same_run(text: &str, mut crashes: Crashes, max_tick: u64) {
    let found: Vec<naive::Crash> = (crashes.by_ref().filter(|crash| crash.tick <= max_tick))
        .map(|crash| {
            let (x, y) = (crash.position.x.into(), crash.position.y.into());
            naive::Crash { tick: crash.tick, x, y, carts: crash.carts }
        })
        .collect();
    let outcome = crashes.outcome();
    let mut naive = Naive::new(text);
    naive.run(max_tick);

    assert_eq!(found, naive.crashes, "\n{text}");
    let seen = (naive.tick, naive.derailed, &naive.carts[..]);
    match outcome.ending {
        _ if outcome.final_tick() > max_tick => assert_eq!((seen.0, seen.1), (max_tick, None)),
        Ending::LastCart { tick, cart } => assert_eq!(seen, (tick, None, &[plain(&cart)][..])),
        Ending::NoCarts => assert_eq!(seen, (outcome.final_tick(), None, &[][..])),
        Ending::Endless { carts } => assert_eq!((seen.1, seen.2.len()), (None, carts)),
        Ending::Derailed(off) => assert_eq!((seen.0, seen.1), (off.tick, Some(off.cart.id))),
    }
}

/// The same carts at each of `ticks`, sought in the order given, and at the tick after each.
pub fn assert_same_snapshots(text: &str, mut timeline: Timeline, ticks: &[u64]) {
    let mut naive = Naive::new(text);
    let mut history = Vec::new();
    while naive.derailed.is_none() && ticks.iter().any(|&tick| tick + 1 >= naive.tick) {
        let crashes = naive.crashes.iter().filter(|crash| crash.tick == naive.tick).count();
        history.push((naive.carts.clone(), crashes));
        naive.play_tick();
    }
    let summary = |snapshot: minecart::Snapshot| {
        (snapshot.carts().iter().map(plain).collect::<Vec<_>>(), snapshot.crashes().len())
    };
    for &tick in ticks {
        let found = timeline.seek(tick).ok().map(summary);
        assert_eq!(found.as_ref(), history.get(tick as usize), "tick {tick} of\n{text}");
        if found.is_some() {
            let next = timeline.next().map(summary);
            assert_eq!(next.as_ref(), history.get(tick as usize + 1), "after {tick} of\n{text}");
        }
    }
}
