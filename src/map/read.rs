//! The reader: measure the text, copy its lines into a grid, then turn characters into codes.

use std::borrow::Cow;
use std::iter;
use std::sync::Arc;

use super::indent::{self, Fit};
use super::track::{BLANK, BORDER, Cell, Code, OUTSIDE, Track, code};
use super::{Cause, Map, Note, ParseError};
use crate::rules::Runner;
use crate::{Heading, Piece, Turn};

/// Fills the grid where there is no text. No line can hold it.
const PADDING: u8 = b'\n';
/// The grid is a whole number of these, so that all of it is read by vector instructions.
const CHUNK: usize = 64;
/// Stands for a cart or a foreign character while the grid is encoded.
const NO_RAIL: Code = 1;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn read(text: &str) -> Result<Map, ParseError> {
    if text.len() > Map::MAX_BYTES {
        return Err(Cause::TooManyBytes.into());
    }
    let text = text.trim_start_matches('\u{feff}');
    let text: Cow<'_, str> =
        if text.is_ascii() { text.into() } else { text.replace('\u{a0}', " ").into() };
    let body = text.trim_start_matches(LINE_ENDS);
    let first_line = 1 + lines(&text[..text.len() - body.len()]).count();
    let body = body.trim_end_matches(LINE_ENDS);

    let [given, second] = [0, 1].map(|y| lines(body).nth(y).unwrap_or_default());
    let fit = indent::fit(given.as_bytes(), second.as_bytes());
    let top: Cow<'_, str> = match fit {
        Fit::Indent(spaces) => (" ".repeat(spaces) + given.trim_start_matches(' ')).into(),
        Fit::AsGiven | Fit::Loose => given.into(),
    };
    let rows = iter::once(&*top).chain(lines(body).skip(1));

    let (width, height) = measure(rows.clone(), first_line)?;
    let stride = width + 1;
    let border = BORDER as usize * stride;
    let mut codes = vec![PADDING; (stride * height + 2 * border).next_multiple_of(CHUNK)];
    rows.clone().enumerate().for_each(|(y, row)| {
        codes[border + y * stride..][..row.len()].copy_from_slice(row.as_bytes());
    });
    let carts = encode(&mut codes).map_err(|cell| {
        // All before the first foreign character is ASCII, so bytes and columns agree.
        let (x, y) = (cell % stride, (cell - border) / stride);
        let cause = Cause::of_foreign_character(rows.clone().nth(y).unwrap_or_default(), x);
        ParseError { line: first_line + y, column: x + 1, cause }
    })?;

    let mut notes = margins(rows)?;
    if let Fit::Indent(spaces) = fit {
        notes.insert(0, Note::IndentRestored(spaces));
    }
    let looks_trimmed = fit == Fit::Loose && !given.starts_with(' ');
    let track = Track { codes, width: width as u32, height: height as u32, looks_trimmed };
    Ok(Map { track: Arc::new(track), carts: carts.into(), notes, first_line })
}

/// Like [`str::lines`], but faster. A lone CR ends a line too, as does CRLF converted twice.
fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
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

/// The width and height, checked against the limit before any memory is spent on them.
fn measure<'a>(
    mut rows: impl Iterator<Item = &'a str>,
    first_line: usize,
) -> Result<(usize, usize), ParseError> {
    rows.try_fold((0, 0), |(width, height), row| {
        let width = row.len().max(width);
        if width.saturating_mul(height + 1) > Map::MAX_CELLS {
            return Err(ParseError { line: first_line + height, ..Cause::TooManyCells.into() });
        }
        Ok((width, height + 1))
    })
}

/// Turns the grid's characters into codes and lifts the carts off it, or gives the index of the
/// first character that has no place in a map.
#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn encode(grid: &mut [u8]) -> Result<Vec<Runner>, usize> {
    let mut carts = Vec::new();
    for (index, chunk) in grid.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
        let symbols = *chunk;
        let mut all_codes = 0;
        for byte in chunk.iter_mut() {
            *byte = rail_code(*byte);
            all_codes |= *byte;
        }
        if all_codes & NO_RAIL == 0 {
            continue;
        }
        let codes = *chunk;
        for offset in memchr::memchr_iter(NO_RAIL, &codes) {
            let cell = index * CHUNK + offset;
            let heading = Heading::from_symbol(symbols[offset].into()).ok_or(cell)?;
            chunk[offset] = code(heading.straight());
            let id = carts.len() as u32;
            carts.push(Runner { id, cell: cell as Cell, heading, next_turn: Turn::Left });
        }
    }
    Ok(carts)
}

/// The code for a character, or [`NO_RAIL`] for a cart or a foreign character. Arithmetic, because a
/// `match` would become a table look-up, which does not vectorise.
#[inline(always)]
fn rail_code(symbol: u8) -> Code {
    let pick =
        |wanted: u8, code: Code| u8::from(symbol == wanted).wrapping_neg() & (code ^ NO_RAIL);
    let mut picked = pick(PADDING, OUTSIDE) | pick(b' ', BLANK);
    for piece in Piece::ALL {
        picked |= pick(piece.symbol() as u8, code(piece));
    }
    picked ^ NO_RAIL
}

fn margins<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Vec<Note>, Cause> {
    let mut indents =
        rows.enumerate().filter_map(|(y, row)| Some((y, row.bytes().position(|b| b != b' ')?)));
    let (top, mut left) = indents.next().ok_or(Cause::NoTrack)?;
    while left > 0
        && let Some((_, indent)) = indents.next()
    {
        left = left.min(indent);
    }
    let left = (left > 0).then_some(Note::LeftMargin(left));
    Ok(left.into_iter().chain((top > 0).then_some(Note::TopMargin(top))).collect())
}
