//! Mistakes in words, and ticks drawn side by side.

use minecart::{Board, Map, Position, Window};

use crate::io::printable;

/// Maps up to this size are drawn whole, and larger ones round the place that matters.
const WHOLE_UP_TO: u32 = 24;
const RADIUS: u32 = 4;
const PAGE_WIDTH: usize = 100;

/// Boards side by side, each headed by its tick and a remark.
pub fn boards_round<'a>(
    map: &Map,
    scene: Position,
    boards: impl Iterator<Item = (&'a Board, &'a str)>,
) -> String {
    let is_small = map.width().max(map.height()) <= WHOLE_UP_TO;
    let window = if is_small { Window::whole(map) } else { Window::around(map, scene, RADIUS) };
    let panel = |(board, remark): (&Board, &str)| -> Vec<String> {
        let rows = board.rows(window.columns.clone(), window.rows.clone());
        [format!("tick {}{remark}", board.tick())].into_iter().chain(rows).collect()
    };
    let panels: Vec<Vec<String>> = boards.map(panel).collect();
    let width = window.columns.len();
    let bands: Vec<String> = panels
        .chunks(PAGE_WIDTH / (width.max(8) + 4))
        .map(|band| side_by_side(band, width))
        .collect();
    let mut text = bands.join("\n\n");
    if !is_small {
        text +=
            &format!("\n  (the top left cell is {},{})", window.columns.start, window.rows.start);
    }
    text
}

fn side_by_side(panels: &[Vec<String>], width: usize) -> String {
    let line = |row: usize| {
        let cell =
            |panel: &Vec<String>| format!("  {:1$}  ", panel[row], panel[0].len().max(width));
        panels.iter().map(cell).collect::<String>().trim_end().to_owned()
    };
    (0..panels[0].len()).map(line).collect::<Vec<_>>().join("\n")
}

/// Anybody's text, with a margin before each line.
pub fn indent(text: &str, margin: &str) -> String {
    let line = |line: &str| {
        format!("{margin}{}", printable(&line.replace('\t', "    "))).trim_end().to_owned()
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}
