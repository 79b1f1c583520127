//! What several messages share.

use std::borrow::Cow;

/// A number with its noun: `1 crash`, `8 crashes`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// Somebody else's text, safe to print: each character that could steer a terminal is spelt out.
/// Those are the controls, and the characters that reorder text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}
