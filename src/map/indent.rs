//! Finds where the first line belongs, since `trim()` and many editors eat its indent.

use super::joints::{self, Rails};
use super::track::Track;
use crate::geometry::{Heading, Piece, Position};

/// How far left of the first loose end in line 2 the first line may begin.
const REACH: u32 = 64;

/// How the first line sits on the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    AsGiven,
    /// It joins the track with this indent, and with no other.
    Indent(usize),
    /// It joins the track with several indents, but not as given.
    InDoubt,
    /// No indent makes it join.
    Adrift,
}

/// `line` is the text of the track's first row.
pub(super) fn place_first_line(track: &Track, line: &str) -> Placement {
    let drawn = line.trim_matches(' ');
    let is_top_of_loop = |run: &str| {
        run.starts_with('/') && run.ends_with('\\') && !run.contains(['|', '+', '^', 'v'])
    };
    if drawn.is_empty() || track.height() < 2 || !drawn.split_whitespace().all(is_top_of_loop) {
        return Placement::AsGiven;
    }
    let (given, length) = (line.find('/').unwrap_or(0) as u32, drawn.len() as u32);
    let moved_to = |indent: u32| {
        move |at: Position| match at.y {
            0 => track.piece_at(Position { x: (at.x + given).checked_sub(indent)?, y: 0 }),
            _ => track.piece_at(at),
        }
    };
    let joins = |&indent: &u32| {
        hangs_on_rails(moved_to(indent), indent..indent + length)
            && first_end_up(moved_to(indent), track.width()).is_none()
    };
    if joins(&given) {
        return Placement::AsGiven;
    }

    let without_first_line = |at: Position| track.piece_at(at).filter(|_| at.y > 0);
    let Some(first_end) = first_end_up(without_first_line, track.width()) else {
        return Placement::Adrift;
    };
    let mut indents = (first_end.saturating_sub(REACH)..=first_end).filter(joins);
    match (indents.next(), indents.next()) {
        (Some(indent), None) => Placement::Indent(indent as usize),
        (Some(_), Some(_)) => Placement::InDoubt,
        (None, _) => Placement::Adrift,
    }
}

/// Whether the top row has no loose end in these columns, and the rail from each corner leads
/// to a straight, a junction or another corner.
fn hangs_on_rails(rails: impl Rails, mut columns: std::ops::Range<u32>) -> bool {
    columns.all(|x| {
        let at = Position { x, y: 0 };
        joints::loose_ends_at(rails, at).next().is_none()
            && (!rails(at).is_some_and(Piece::is_curve)
                || joints::follow(rails, at, Heading::South)
                    .any(|(at, piece)| !piece.is_curve() || at.y == 0))
    })
}

/// The column of the first loose end that points up from the second row.
fn first_end_up(rails: impl Rails, width: u32) -> Option<u32> {
    (0..width).find(|&x| {
        joints::loose_ends_at(rails, Position { x, y: 1 }).any(|end| end.side == Heading::North)
    })
}
