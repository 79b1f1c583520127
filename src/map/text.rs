//! Text as people save it, cut into lines.

use std::borrow::Cow;
use std::iter;

/// Characters without width, which editors and web pages slip in.
const INVISIBLE: [char; 5] = ['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'];
const NO_BREAK_SPACE: char = '\u{a0}';
/// Ctrl-Z, with which some Windows tools end a file.
const END_OF_FILE: char = '\x1a';
pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The text as it looks: with plain spaces, and without what cannot be seen.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches(INVISIBLE);
    let text = text.trim_end_matches(|c| c == END_OF_FILE || LINE_ENDS.contains(&c));
    if text.is_ascii() {
        return text.into();
    }
    let plain = |c: char| if c == NO_BREAK_SPACE { ' ' } else { c };
    text.chars().filter(|c| !INVISIBLE.contains(c)).map(plain).collect()
}

/// Like [`str::lines`], but faster. A lone CR ends a line too, as does CRLF converted twice.
pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, tail) = rest.split_at(length);
        let end_length = match tail.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            other => other.len().min(1),
        };
        rest = &tail[end_length..];
        Some(line)
    })
}

/// The lines of a text, measured.
pub(super) struct Rows<'a> {
    /// The first lines are kept, so that a ragged puzzle input is searched for line ends only once.
    first: Vec<&'a str>,
    others: &'a str,
    /// All the text, if its lines are of one length and end in LF, so that it is laid out as the grid is.
    rectangle: Option<&'a str>,
    pub width: usize,
    pub height: usize,
}

impl<'a> Rows<'a> {
    const KEPT: usize = 256;

    /// Fails with the row at which width × height passes `most_cells`.
    pub fn measure(text: &'a str, most_cells: usize) -> Result<Self, usize> {
        let width = lines(text).next().map_or(0, str::len);
        let height = (text.len() + 1) / (width + 1);
        if width * height <= most_cells && is_rectangle(text.as_bytes(), width) {
            return Ok(Self {
                first: Vec::new(),
                others: text,
                rectangle: Some(text),
                width,
                height,
            });
        }

        let first = Vec::with_capacity(Self::KEPT.min(text.len() / 2));
        let mut rows = Self { first, others: "", rectangle: None, width: 0, height: 0 };
        for line in lines(text) {
            if rows.height < Self::KEPT {
                rows.first.push(line);
            } else if rows.height == Self::KEPT {
                rows.others = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
            }
            rows.width = rows.width.max(line.len());
            if rows.width.saturating_mul(rows.height + 1) > most_cells {
                return Err(rows.height);
            }
            rows.height += 1;
        }
        Ok(rows)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.first.iter().copied().chain(lines(self.others))
    }

    /// What to copy into a grid, each from the start of the next row: the lines, or a whole rectangle.
    pub fn blocks(&self) -> impl Iterator<Item = &'a [u8]> {
        let lines = self.rectangle.is_none().then(|| self.iter()).into_iter().flatten();
        self.rectangle.into_iter().chain(lines).map(str::as_bytes)
    }
}

/// Whether every line has `width` bytes and an LF, but for the last, which has no line end.
fn is_rectangle(text: &[u8], width: usize) -> bool {
    width > 0
        && text.len() % (width + 1) == width
        && text.iter().skip(width).step_by(width + 1).all(|&byte| byte == b'\n')
        && memchr::memchr_iter(b'\n', text).count() == text.len() / (width + 1)
        && memchr::memchr(b'\r', text).is_none()
}
