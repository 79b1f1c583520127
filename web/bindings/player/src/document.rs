//! Reading, editing and generating the text of a map.

use minecart::{Cause, Generator, Grid, Map, ParseError, Piece, Position, Tile, Window};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The most that a tab draws and keeps without strain.
const MOST_CELLS: usize = 4_000_000;
const MOST_CELLS_TO_EDIT: u64 = 250_000;
const EXCERPT_REACH: usize = 30;

/// Why a text is no map.
#[derive(Clone, Serialize, Tsify)]
pub struct Refusal {
    cause: String,
    advice: String,
    place: Option<String>,
    /// Some lines round the place, with a caret below it.
    excerpt: Option<String>,
}

impl Refusal {
    fn plain(cause: impl ToString, advice: &str) -> Self {
        Self { cause: cause.to_string(), advice: advice.into(), place: None, excerpt: None }
    }

    fn of(text: &str, ParseError { line, column, cause, .. }: ParseError) -> Self {
        if cause == Cause::NoTrack {
            return Self::plain(cause, cause.advice());
        }
        let left = (column - 1).saturating_sub(EXCERPT_REACH);
        let clip = |row: &String| {
            row.chars()
                .skip(left)
                .take(2 * EXCERPT_REACH)
                .map(|c| if c.is_control() { '·' } else { c })
                .collect::<String>()
                + "\n"
        };
        let rows: String =
            ParseError::excerpt(text, line.saturating_sub(2)..=line).iter().map(clip).collect();
        Self {
            place: Some(format!("Line {line}, column {column}")),
            excerpt: Some(format!("{rows}{}^", " ".repeat(column - 1 - left))),
            ..Self::plain(cause, cause.advice())
        }
    }
}

/// Reads a map by the command's rules. Version 1 of the page read a drawing exactly as it stood, and
/// such a text (`is_exact`) is still read in that way, so that it keeps its answers.
pub fn read(text: &str, is_exact: bool) -> Result<Map, Refusal> {
    let rows = text.split(['\n', '\r']).filter(|row| !row.is_empty());
    let (width, height) =
        rows.fold((0, 0), |(width, height), row| (row.chars().count().max(width), height + 1));
    if width.saturating_mul(height.max(text.lines().count())) > MOST_CELLS {
        let cause = format!(
            "the map has over {} million cells, which is too large for the page",
            MOST_CELLS / 1_000_000
        );
        return Err(Refusal::plain(cause, "use the minecart command, which takes 100 million"));
    }
    match is_exact.then(|| text.parse::<Grid>()) {
        Some(Ok(grid)) => Ok(grid.to_map()),
        _ => text.parse().map_err(|error| Refusal::of(text, error)),
    }
}

/// The cells of a text that was refused, if it holds only track. Drawing can then go on, and mend it.
pub fn cells_of_refused(text: &str) -> Option<Grid> {
    let is_small = text.len() as u64 <= 2 * MOST_CELLS_TO_EDIT;
    let width = text.lines().map(str::len).max().unwrap_or(0);
    let fits = is_small && width.saturating_mul(text.lines().count()) <= MOST_CELLS;
    fits.then(|| text.replace('\r', "").parse().ok())?
}

/// A text from which the command gets the same answers as from this exact drawing, if there is one.
pub fn text_for_command(drawing: &Map) -> Option<String> {
    let padded = Grid::from(drawing).to_string();
    // The command refuses a stray rail above a closed track, but not above one with a loose end.
    let with_loose_end = format!("{padded} \n-\n");
    let keeps_first_row = |map: Map| {
        (0..drawing.width())
            .map(|x| Position { x, y: 0 })
            .all(|at| map.piece(at) == drawing.piece(at))
    };
    [padded, with_loose_end].into_iter().find(|text| text.parse().is_ok_and(keeps_first_row))
}

/// What to write into a file for the command.
#[wasm_bindgen]
pub fn file_text(text: String, is_exact: bool) -> String {
    let drawing = is_exact.then(|| read(&text, true).ok()).flatten();
    drawing.and_then(|drawing| text_for_command(&drawing)).unwrap_or(text)
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Loop,
    Rail,
    Cart,
    Erase,
}

/// A tap or a drag.
#[derive(Deserialize, Tsify)]
pub struct Stroke {
    tool: Tool,
    /// The cells that it goes through, each next to the one before.
    path: Vec<[u32; 2]>,
}

/// The text of a map after a stroke, which is given as JSON. Nothing if the stroke changes nothing.
#[wasm_bindgen]
pub fn edit(text: &str, is_exact: bool, stroke: &str) -> Result<Option<String>, JsError> {
    let Stroke { tool, path } = serde_json::from_str(stroke)?;
    let path = Vec::from_iter(path.into_iter().map(|[x, y]| Position { x, y }));
    let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Ok(None) };
    let before = sheet(text, is_exact, &path).map_err(JsError::new)?;
    let mut grid = before.clone();
    match tool {
        Tool::Loop if from.x == to.x || from.y == to.y => {
            return Err(JsError::new(
                "To draw a loop, drag from one corner to the opposite corner.",
            ));
        }
        Tool::Loop if !grid.draw_loop(from, to) => {
            return Err(JsError::new(
                "A loop may cross other track, but it may not run along it or have a corner on it. \
                 Draw it in a free place.",
            ));
        }
        Tool::Loop => {}
        Tool::Rail => grid.draw_path(&path),
        Tool::Cart => {
            let cell = nearest_straight(&grid, to).ok_or_else(|| {
                JsError::new(
                    "A cart must start on straight track. Tap on or next to a straight rail.",
                )
            })?;
            grid.cycle_cart(cell);
        }
        Tool::Erase => {
            for cell in path {
                grid.set(cell, Tile::Blank);
            }
        }
    }
    Ok((grid != before).then(|| grid.to_string()))
}

/// The cells of a text, with room for a path that may go beyond its edges.
fn sheet(text: &str, is_exact: bool, path: &[Position]) -> Result<Grid, &'static str> {
    let grid = match read(text, is_exact) {
        Ok(map) => Some(Grid::from(&map)),
        Err(_) if text.trim().is_empty() => Grid::new(1, 1).ok(),
        Err(_) => cells_of_refused(text),
    };
    let grid = grid.ok_or("This text is not a map yet. Correct the text first, and then draw.")?;
    let width = path.iter().map(|at| at.x.saturating_add(1)).fold(grid.width(), u32::max);
    let height = path.iter().map(|at| at.y.saturating_add(1)).fold(grid.height(), u32::max);
    let too_large = "You can draw on a map of up to 250,000 cells, and this one would have more.";
    if u64::from(width) * u64::from(height) > MOST_CELLS_TO_EDIT {
        return Err(too_large);
    }
    grid.select(&Vec::from_iter(0..width), &Vec::from_iter(0..height)).map_err(|_| too_large)
}

/// A finger easily misses a rail, so the cells round the tapped one count too.
fn nearest_straight(grid: &Grid, tapped: Position) -> Option<Position> {
    let around = |middle: u32| middle.saturating_sub(1)..middle + 2;
    let is_straight =
        |&at: &Position| matches!(grid.get(at).piece(), Some(Piece::Horizontal | Piece::Vertical));
    let cells = Window { columns: around(tapped.x), rows: around(tapped.y) }.cells();
    cells.filter(is_straight).min_by_key(|at| at.x.abs_diff(tapped.x) + at.y.abs_diff(tapped.y))
}

#[wasm_bindgen]
pub fn generate(seed: u32, width: u32, height: u32, carts: usize) -> Result<String, JsError> {
    if u64::from(width) * u64::from(height) > MOST_CELLS_TO_EDIT {
        return Err(JsError::new(
            "The page makes maps of up to 250,000 cells. Choose a smaller size.",
        ));
    }
    Ok(Generator::new(seed.into()).size(width, height).carts(carts).generate()?)
}

/// From text to both answers and nothing else, for the benchmark.
#[wasm_bindgen]
pub fn count_crashes(text: &str) -> Result<usize, JsError> {
    Ok(minecart::solve(text)?.crashes)
}
