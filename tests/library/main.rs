//! The library through its public API. The engine's property tests are in `src/engine/tests.rs`.

mod damage;
mod generator;
mod long_runs;
mod reader;
mod rules;
mod timeline;

use minecart::Map;
use proptest::test_runner::{Config, RngSeed};

fn map(text: &str) -> Map {
    text.parse().unwrap()
}

/// Each crash as its tick, cell and carts.
fn crashes(text: &str) -> Vec<(u64, String, [u32; 2])> {
    map(text).crashes().map(|crash| (crash.tick, crash.position.to_string(), crash.carts)).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() }
}
