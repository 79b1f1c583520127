//! The reader of solvers' output on any text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use minecart::Position;

#[path = "../../src/check/judge/reading.rs"]
mod reading;

fuzz_target!(|noise: &str| {
    assert_eq!(reading::read(noise, [true, false])[1], None);
    assert_eq!(reading::read(noise, [false, true])[0], None);
    // Labelled answers are found whatever stands between them.
    let found = reading::read(&format!("Part 1: 7,3\n{noise}\nPart 2: 6,4\n"), [true; 2]);
    assert_eq!(found, [Some(Position { x: 7, y: 3 }), Some(Position { x: 6, y: 4 })]);
});
