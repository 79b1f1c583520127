//! Bits of English that several messages share.

/// A number with its noun: `1 crash`, `8 crashes`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}
