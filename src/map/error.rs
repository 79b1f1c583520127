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
    #[error("a tab stands in the map, and its width is unknown")]
    Tab,
    /// A line of words.
    #[error("a title or other text stands beside the map")]
    Title,
    /// `&gt;` or the like.
    #[error("the map is HTML-escaped")]
    HtmlEscape,
    /// An `X`.
    #[error("an X marks a crash, so this is a frame from the middle of a run")]
    CrashMarker,
    /// Quotes, brackets or a code fence.
    #[error("source code or quotes stand round the map")]
    SourceCode,
    /// A request to log in, or some other web page.
    #[error("this is a log-in page or another web page, not a map")]
    WebPage,
    /// A zero byte, or bytes that could not be decoded.
    #[error("this is a binary file, or text in an unknown encoding")]
    NotText,
    /// Any other character that is no rail, cart or space.
    #[error("{0:?} is not a rail or a cart")]
    Stray(char),
    /// A line of rails above a track that is closed without it, such as `---`.
    #[error("this line is no part of the track, and would add to every Y")]
    StrayLine,
    /// The same mark before every row of a track that is closed without it, such as `+` or `> `.
    #[error("this column is no part of the track, and would add to every X")]
    StrayColumn,
    /// Something very like a puzzle input, whose rails fail to join.
    #[error("the copy is damaged: the rails first fail to join here, and {0}")]
    Damaged(Damage),
    /// Words, and no rails.
    #[error("there is no map in this text")]
    NoMap,
    /// Nothing but white space.
    #[error("there is no track: the input is empty or blank")]
    NoTrack,
    /// Longer than [`Map::MAX_BYTES`](crate::Map::MAX_BYTES).
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooManyBytes,
    /// Larger than [`Map::MAX_CELLS`](crate::Map::MAX_CELLS).
    #[error("width × height is over the limit of {} million cells", MAX_CELLS / 1_000_000)]
    TooManyCells,
}

impl Cause {
    /// What the author of the text can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Tab => "replace tabs with spaces, or download the input again",
            Self::Title => "delete everything but the rows of the map",
            Self::HtmlEscape => "write > for &gt; and < for &lt;, or save the input as plain text",
            Self::CrashMarker => "use the map as it is before the first tick",
            Self::SourceCode => "put the rows of the map in a file of their own, without quotes",
            Self::WebPage => "log in, or renew your session cookie, and download the input again",
            Self::NotText => "check that this is the right file, and save it as UTF-8",
            Self::Stray('V') => {
                "a cart that heads down is a small v; replace each capital V with v"
            }
            Self::Stray(_) => r"a map holds only spaces, the rails - | / \ + and the carts ^ v < >",
            Self::StrayLine => "delete everything above the map",
            Self::StrayColumn => "delete the mark before each row, and any space that came with it",
            Self::Damaged(damage) => damage.advice(),
            Self::NoMap => "check that this is the file with the puzzle input",
            Self::NoTrack => "check that the map was saved or piped in",
            Self::TooManyBytes => "check that this is the right input, or use a smaller map",
            Self::TooManyCells => "every row counts as long as the longest; use a smaller map",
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
