//! The reader on any text, and the engine against the naive simulator on whatever it accepts.
#![no_main]

use libfuzzer_sys::fuzz_target;
use minecart::{Generator, Map};

#[path = "../../tests/naive/compare.rs"]
mod compare;
#[path = "../../tests/naive/mod.rs"]
mod naive;

fn check(text: &str) {
    let Ok(map) = text.parse::<Map>() else { return };
    let clean = compare::as_documented(text, &map);
    compare::assert_same_run(&clean, map.crashes(), 2_000);
    compare::assert_same_snapshots(&clean, map.timeline(), &[1_500, 3, 700]);
    if let Ok(far) = map.timeline().seek(u64::MAX - 1) {
        let next = far.partway(usize::MAX).unwrap().finished();
        assert_eq!(map.timeline().seek(u64::MAX).ok(), next);
    }
}

fuzz_target!(|bytes: &[u8]| {
    check(&String::from_utf8_lossy(bytes));
    // Random text derails at once, so the bytes also choose a closed map and edits to it.
    if let [seed, width, height, carts, edits @ ..] = bytes {
        let side = |byte: &u8| 5 + u32::from(byte % 24);
        let request = Generator::new((*seed).into()).size(side(width), side(height));
        let Ok(text) = request.carts((carts % 80).into()).any_ending(true).generate() else {
            return;
        };
        let mut text = text.into_bytes();
        for &[high, low, piece] in edits.as_chunks().0 {
            let at = usize::from(u16::from_be_bytes([high, low])) % text.len();
            text[at] = br"-|/\+^v<> "[usize::from(piece % 10)];
        }
        check(&String::from_utf8_lossy(&text));
    }
});
