//! The library through its public API. The engine's property tests are in `src/engine/tests.rs`.

#[cfg(feature = "check")]
mod compare;
mod damage;
#[cfg(feature = "check")]
mod diagnose;
mod embedding;
mod generator;
#[cfg(feature = "check")]
mod inputs;
#[cfg(feature = "check")]
mod judge;
mod long_runs;
#[cfg(feature = "view")]
mod pictures;
#[cfg(feature = "view")]
mod playback;
mod reader;
#[cfg(feature = "check")]
mod reports;
mod rules;
#[cfg(feature = "check")]
#[path = "../solvers/mod.rs"]
mod solvers;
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
