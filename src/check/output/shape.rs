//! What a text looks like, whatever the numbers in it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

pub fn fingerprint(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A fingerprint of a text without its digits, and the spaces and signs that pad them.
pub fn shape(text: &[u8]) -> u64 {
    let kept = text
        .iter()
        .filter(|byte| !matches!(byte, b'0'..=b'9' | b' ' | b'\r' | b'\t' | b'+' | b'-'));
    kept.fold(1, |shape, &byte| fingerprint((shape, byte)))
}
