//! Keeps other people's text from steering the terminal.

use std::borrow::Cow;

/// Whether a character could steer a terminal: a control, or one that reorders text.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Somebody else's text, with whatever could steer a terminal spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}
