//! Output as whole numbers and the text between them.

use std::iter;

/// A number in a text. A minus sign counts as text before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// [`Number::NO_COORDINATE`] for a fraction, or one too large for any map.
    pub value: u32,
    pub start: usize,
    pub end: usize,
}

impl Number {
    pub const NO_COORDINATE: u32 = u32::MAX;
}

/// `7.0` is 7. The digits in a name such as `int64(` are no number.
pub fn numbers(text: &[u8]) -> impl Iterator<Item = Number> {
    let digits_from =
        |start: usize| text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (mut at, mut waiting) = (0, None);
    iter::from_fn(move || {
        while waiting.is_none() {
            let start = at + text[at..].iter().position(u8::is_ascii_digit)?;
            at = start + digits_from(start);
            let add = |value: u32, digit: &u8| {
                value.saturating_mul(10).saturating_add((digit - b'0').into())
            };
            let mut value = text[start..at].iter().fold(0, add);
            if text.get(at) == Some(&b'.') {
                let decimals = &text[at + 1..][..digits_from(at + 1)];
                if decimals.iter().any(|&digit| digit != b'0') {
                    value = Number::NO_COORDINATE;
                }
                at += decimals.len() + usize::from(!decimals.is_empty());
            }
            let (before, after) = (text[..start].last(), text.get(at));
            if before.is_some_and(u8::is_ascii_alphabetic) && matches!(after, Some(b'(' | b'_')) {
                continue;
            }
            waiting = Some(Number { value, start, end: at });
            // Python prints the complex number for X = 0 without its X.
            if after == Some(&b'j') && !matches!(before, Some(b'+' | b'-')) {
                return Some(Number { value: 0, start, end: start });
            }
        }
        waiting.take()
    })
}
