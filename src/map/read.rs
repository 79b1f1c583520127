//! The reader: text to a track, with a look at whether the text was damaged on its way here.

use super::damage::{Damage, Examiner, Look};
use super::error::{Cause, ParseError};
use super::indent::{Placement, place_first_line};
use super::note::Note;
use super::size::{MAX_BYTES, MAX_CELLS, Size};
use super::text::{self, LINE_ENDS, Rows};
use super::track::Track;

/// The track, the notes on it, and the line of the text that is its row 0.
pub(super) fn read(text: &str) -> Result<(Track, Vec<Note>, usize), ParseError> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooManyBytes.into());
    }
    let text = text::visible(text);
    let body = text.trim_start_matches(LINE_ENDS);
    let first_line = 1 + text::lines(&text[..text.len() - body.len()]).count();
    let (mut track, mut notes) = lay_out(body, first_line)?;

    let mut loose_end = track.loose_ends().next();
    let top = text::lines(body).next().unwrap_or_default();
    let placement = loose_end.map_or(Placement::AsGiven, |_| place_first_line(&track, top));
    match placement {
        Placement::AsGiven => {}
        Placement::Indent(spaces) => {
            let restored = " ".repeat(spaces) + body.trim_start_matches(' ');
            (track, notes) = lay_out(&restored, first_line)?;
            notes.insert(0, Note::IndentRestored(spaces));
            loose_end = track.loose_ends().next();
        }
        Placement::InDoubt => track.is_first_line_adrift = true,
        Placement::Adrift => track.is_first_line_adrift = !top.starts_with(' '),
    }

    let examiner = Examiner { track: &track };
    let repeats = examiner.repeats();
    notes.extend(repeats.map(Note::Repeated));
    if track.carts().is_empty() && track.size() == Size::Puzzle {
        notes.push(Note::NoCarts);
    }
    let Some(end) = loose_end else { return Ok((track, notes, first_line)) };

    let refuse = |cause: Cause| Err(ParseError::at(end.position, first_line, cause));
    let look = examiner.look();
    if examiner.has_stray_rows(look) {
        return refuse(Cause::StrayLine);
    }
    if examiner.has_stray_columns(look) {
        return refuse(Cause::StrayColumn);
    }
    // In the frames of a run, carts hide junctions and curves, so loose ends are to be expected.
    if repeats.is_none() {
        let (line, column) = (first_line + end.position.y as usize, end.position.x as usize + 1);
        let note = |damage: Damage| Note::LooseEnds { line, column, damage };
        match (look, examiner.damage_at(end, look)) {
            (Look::PuzzleInput, damage) => return refuse(Cause::Damaged(damage)),
            (Look::Loops, damage)
            | (_, damage @ (Damage::DoubleSpaced | Damage::DoubledBackslashes)) => {
                notes.push(note(damage));
            }
            _ if placement == Placement::InDoubt => notes.push(note(Damage::FirstLineAdrift)),
            _ => {}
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
