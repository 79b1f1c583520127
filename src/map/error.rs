//! Why a text is not a map, and what to do about it.

use std::ops::RangeInclusive;

use super::damage::Damage;
use super::size::{MAX_BYTES, MAX_CELLS};
use super::text;
use crate::geometry::Position;

/// A text that was refused as a map.
///
/// ```
/// use minecart::Cause;
///
/// let error = minecart::solve("/>-\\\n|\t|\n").unwrap_err();
/// assert_eq!((error.line, error.column, error.cause), (2, 2, Cause::Tab));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1. A cause that concerns the whole text is at line 1, column 1.
    pub line: usize,
    /// The character in that line, counted from 1. Characters without width do not count.
    pub column: usize,
    /// What is wrong.
    pub cause: Cause,
}

impl ParseError {
    /// Some lines of a text, split and numbered as in an error, for showing them beside it.
    pub fn excerpt(text: &str, lines: RangeInclusive<usize>) -> Vec<String> {
        let text = text::visible(text);
        let up_to_last = text::lines(&text).take(*lines.end());
        up_to_last.skip(lines.start().saturating_sub(1)).map(String::from).collect()
    }

    /// An error in a cell of a map whose row 0 is `first_line`.
    pub(super) fn at(cell: Position, first_line: usize, cause: Cause) -> Self {
        Self { line: first_line + cell.y as usize, column: cell.x as usize + 1, cause }
    }
}

/// What is wrong with a refused text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Cause {
    /// A tab, whose width is anybody's guess.
    #[error("expected track or a space, but found a tab")]
    Tab,
    /// A line of words.
    #[error("expected only the map, but found a title or other text")]
    Title,
    /// `&gt;` or the like.
    #[error("expected track or a cart, but found an HTML code such as &gt;")]
    HtmlEscape,
    /// An `X`.
    #[error("expected the map before the first tick, but found an X, which marks a crash")]
    CrashMarker,
    /// Quotes, brackets or a code fence.
    #[error("expected only the map, but found source code or quotation marks")]
    SourceCode,
    /// A request to log in, or some other web page.
    #[error("expected a map, but found a log-in page or another web page")]
    WebPage,
    /// A zero byte, or bytes that could not be decoded.
    #[error("expected text, but found binary data or an unknown encoding")]
    NotText,
    /// Any other character that is no rail, cart or space.
    #[error("expected track, a cart or a space, but found {0:?}")]
    Stray(char),
    /// A line of rails above a track that is closed without it, such as `---`.
    #[error("this line is not part of the track, and would make every Y too large")]
    StrayLine,
    /// The same mark before every row of a track that is closed without it, such as `+` or `> `.
    #[error("this column is not part of the track, and would make every X too large")]
    StrayColumn,
    /// Something very like a puzzle input, whose rails fail to join.
    #[error("the map is damaged: the track is broken here, probably because {0}")]
    Damaged(Damage),
    /// Words, and no rails.
    #[error("there is no map in this text")]
    NoMap,
    /// Nothing but white space.
    #[error("expected a map, but the input is empty or has only spaces")]
    NoTrack,
    /// Longer than [`Map::MAX_BYTES`](crate::Map::MAX_BYTES).
    #[error("the input is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooManyBytes,
    /// Larger than [`Map::MAX_CELLS`](crate::Map::MAX_CELLS).
    #[error("the map has more than {} million cells (width × height)", MAX_CELLS / 1_000_000)]
    TooManyCells,
}

impl Cause {
    /// What the author of the text can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Tab => "replace the tabs with spaces, or download your input again",
            Self::Title => "delete all text that is not part of the map",
            Self::HtmlEscape => "replace &gt; with > and &lt; with <, or download your input again",
            Self::CrashMarker => "use your original input, not a map that your solver printed",
            Self::SourceCode => "keep only the rows of the map, and delete everything around them",
            Self::WebPage => "log in (or get a new session cookie), then download your input again",
            Self::NotText => "check that this is the right file, and save it as UTF-8",
            Self::Stray('V') => "replace each capital V with a small v, the cart facing south",
            Self::Stray(_) => r"use only spaces, the track - | / \ + and the carts ^ v < >",
            Self::StrayLine => "delete everything above the map",
            Self::StrayColumn => "delete the extra characters at the start of every line",
            Self::Damaged(damage) => damage.advice(),
            Self::NoMap => "check that this is the file with your puzzle input",
            Self::NoTrack => "put your puzzle input in the file, save the file and try again",
            Self::TooManyBytes => "check that this is the right input, or use a smaller map",
            Self::TooManyCells => "use a smaller map; the width is the length of the longest line",
        }
    }

    /// The likeliest reason for the foreign character at byte `at` of `line`.
    pub(super) fn of_foreign_character(line: &str, at: usize) -> Self {
        let rest = line.get(at..).unwrap_or_default();
        let foreign = rest.chars().next().unwrap_or_default();
        let nearby: String = rest.chars().take(200).flat_map(char::to_lowercase).collect();
        let mentions = |words: &[&str]| words.iter().any(|word| nearby.contains(word));
        match foreign {
            '\t' => Self::Tab,
            '\0' | char::REPLACEMENT_CHARACTER => Self::NotText,
            _ if mentions(&["\0", "\u{fffd}"]) => Self::NotText,
            _ if foreign.is_control() => Self::Stray(foreign),
            _ if mentions(&["log in", "login", "doctype", "html>", "html "]) => Self::WebPage,
            '&' if nearby.chars().take(7).any(|c| c == ';') => Self::HtmlEscape,
            'X' if !nearby.chars().any(|c| c.is_alphabetic() && c != 'x' && c != 'v') => {
                Self::CrashMarker
            }
            _ if mentions(&["\"", "`", "=", ";", "{", "[", "''"]) || foreign == '\'' => {
                Self::SourceCode
            }
            _ if nearby.chars().filter(|&c| c.is_alphanumeric() && c != 'v').count() > 1 => {
                Self::Title
            }
            _ => Self::Stray(foreign),
        }
    }
}

impl From<Cause> for ParseError {
    /// Places a cause that concerns the whole text at its start.
    fn from(cause: Cause) -> Self {
        Self { line: 1, column: 1, cause }
    }
}
