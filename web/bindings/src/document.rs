//! Reading, editing and generating the map that the page holds.

use minecart::{Cause, Generator, Grid, Map, ParseError, Position, Tile};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The most that a tab draws and keeps without strain.
const MOST_CELLS: usize = 4_000_000;
const MOST_CELLS_TO_EDIT: u64 = 250_000;
const EXCERPT_REACH: usize = 30;

/// Why a text is no map.
#[derive(Serialize, Tsify)]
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

/// A drawing is taken exactly as it stands. Anything else may have been damaged on its way here.
pub fn read(text: &str, is_drawn: bool) -> Result<Map, Refusal> {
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
    match text.parse::<Grid>().ok().filter(|_| is_drawn) {
        Some(grid) => Ok(grid.to_map()),
        None => text.parse().map_err(|error| Refusal::of(text, error)),
    }
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Loop,
    Rail,
    Cart,
    Erase,
}

/// A drag, from one cell to another.
#[derive(Deserialize, Tsify)]
pub struct Stroke {
    tool: Tool,
    from: [u32; 2],
    to: [u32; 2],
}

/// The text of a map after a stroke, which may reach beyond its edges.
pub fn edit(map: &Map, Stroke { tool, from, to }: Stroke) -> Result<String, &'static str> {
    let [from, to] = [from, to].map(|[x, y]| Position { x, y });
    let (right, bottom) = (from.x.max(to.x), from.y.max(to.y));
    let (width, height) =
        (map.width().max(right.saturating_add(1)), map.height().max(bottom.saturating_add(1)));
    let too_large = "A map of over 250,000 cells is too large to draw on.";
    if u64::from(width) * u64::from(height) > MOST_CELLS_TO_EDIT {
        return Err(too_large);
    }
    let mut grid = Grid::from(map)
        .select(&Vec::from_iter(0..width), &Vec::from_iter(0..height))
        .map_err(|_| too_large)?;
    match tool {
        Tool::Loop if !grid.draw_loop(from, to) => {
            return Err(
                "A loop needs two rows and two columns, and may meet other track only by crossing straights.",
            );
        }
        Tool::Cart if !grid.cycle_cart(to) => return Err("A cart needs a straight to stand on."),
        Tool::Loop | Tool::Cart => {}
        Tool::Rail => grid.draw_rail(from, to),
        Tool::Erase => {
            let area = minecart::Window {
                columns: from.x.min(to.x)..right + 1,
                rows: from.y.min(to.y)..bottom + 1,
            };
            for cell in area.cells() {
                grid.set(cell, Tile::Blank);
            }
        }
    }
    Ok(grid.to_string())
}

#[wasm_bindgen]
pub fn generate(seed: u32, width: u32, height: u32, carts: usize) -> Result<String, JsError> {
    if u64::from(width) * u64::from(height) > MOST_CELLS_TO_EDIT {
        return Err(JsError::new("the page generates maps of up to 250,000 cells"));
    }
    Ok(Generator::new(seed.into()).size(width, height).carts(carts).generate()?)
}

/// From text to both answers and nothing else, for the benchmark.
#[wasm_bindgen]
pub fn count_crashes(text: &str) -> Result<usize, JsError> {
    Ok(minecart::solve(text)?.crashes)
}
