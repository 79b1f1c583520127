//! The reader: text to a track, with a look at whether the text was damaged on its way here.

use super::damage::{Damage, Examiner, Verdict};
use super::error::{Cause, ParseError};
use super::indent::{Placement, place_first_line};
use super::note::Note;
use super::size::{MAX_BYTES, MAX_CELLS};
use super::text::{self, LINE_ENDS, Rows};
use super::track::Track;
use crate::geometry::Position;

/// The track, the notes on it, and the line of the text that is its row 0.
pub(super) fn read(text: &str) -> Result<(Track, Vec<Note>, usize), ParseError> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooManyBytes.into());
    }
    let text = text::visible(text);
    let body = text.trim_start_matches(LINE_ENDS);
    let first_line = 1 + text::lines(&text[..text.len() - body.len()]).count();
    let (mut track, mut notes) = lay_out(body, first_line)?;

    // Where only curves are loose, the quick test sees nothing, so a flush line 1 is always tried.
    let mut has_loose_straight = track.has_loose_straight();
    let top = text::lines(body).next().unwrap_or_default();
    let is_flush = !top.starts_with(' ');
    let placement = if has_loose_straight || is_flush {
        place_first_line(&track, top, has_loose_straight)
    } else {
        Placement::AsGiven
    };
    if let Placement::Indent(spaces) = placement {
        let restored = " ".repeat(spaces) + body.trim_start_matches(' ');
        (track, notes) = lay_out(&restored, first_line)?;
        notes.insert(0, Note::IndentRestored(spaces));
        has_loose_straight = track.has_loose_straight();
    }
    let is_in_doubt = placement == Placement::InDoubt;
    track.is_first_line_adrift = is_in_doubt || (placement == Placement::Adrift && is_flush);

    let examiner = Examiner { track: &track };
    let repeats = examiner.repeats();
    notes.extend(repeats.map(Note::Repeated));
    if (has_loose_straight || is_in_doubt)
        && let Some(end) = track.loose_ends().next()
    {
        let refuse = |at: Position, cause: Cause| Err(ParseError::at(at, first_line, cause));
        let (line, column) = (first_line + end.position.y as usize, end.position.x as usize + 1);
        let note = |damage: Damage| Note::LooseEnds { line, column, damage };
        match examiner.verdict(end) {
            Verdict::StrayRow => return refuse(end.position, Cause::StrayLine),
            Verdict::StrayColumn => return refuse(end.position, Cause::StrayColumn),
            // In the frames of a run, carts hide junctions and curves.
            _ if repeats.is_some() => {}
            Verdict::Damaged(damage) => return refuse(end.position, Cause::Damaged(damage)),
            Verdict::Doubtful(damage) => notes.push(note(damage)),
            Verdict::Drawing => notes.extend(is_in_doubt.then(|| note(Damage::FirstLineAdrift))),
        }
    }
    Ok((track, notes, first_line))
}

/// The track of a text exactly as it stands, and notes on its margins.
fn lay_out(body: &str, first_line: usize) -> Result<(Track, Vec<Note>), ParseError> {
    let rows = Rows::measure(body, MAX_CELLS)
        .map_err(|row| ParseError { line: first_line + row, ..Cause::TooManyCells.into() })?;
    let track = Track::new(rows.width, rows.height, rows.blocks()).map_err(|at| {
        // All before the first foreign character is ASCII, so bytes and columns agree.
        let line = rows.iter().nth(at.y as usize).unwrap_or_default();
        let cause = Cause::of_foreign_character(line, at.x as usize);
        let has_no_rails = || !rows.iter().any(looks_like_rails);
        let cause = if cause == Cause::Title && has_no_rails() { Cause::NoMap } else { cause };
        ParseError::at(at, first_line, cause)
    })?;
    Ok((track, margins(&rows)?))
}

fn looks_like_rails(line: &str) -> bool {
    let is_drawn = |c: char| r"-|/\+^v<>".contains(c);
    line.split(|c| !is_drawn(c)).any(|run| run.len() >= 2)
}

fn margins(rows: &Rows<'_>) -> Result<Vec<Note>, Cause> {
    let indent = |row: &str| row.bytes().position(|byte| byte != b' ');
    let mut indents = rows.iter().enumerate().filter_map(|(y, row)| Some((y, indent(row)?)));
    let (top, mut left) = indents.next().ok_or(Cause::NoTrack)?;
    while left > 0
        && let Some((_, indent)) = indents.next()
    {
        left = left.min(indent);
    }
    let left = (left > 0).then_some(Note::LeftMargin(left));
    Ok(left.into_iter().chain((top > 0).then_some(Note::TopMargin(top))).collect())
}
