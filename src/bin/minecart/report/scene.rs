//! A mistake in words, and the tick where it shows, drawn both ways.

use minecart::Board;
use minecart::check::{Divergence, Form};

pub fn describe(theory: &[Form]) -> String {
    let paragraph = |Form { mistake, symptom, .. }: &Form| {
        format!("{}: {symptom}.\n  Rule: {}\n  Fix:  {}", mistake.name, mistake.rule, mistake.fix)
    };
    theory.iter().map(paragraph).collect::<Vec<_>>().join("\nTogether with ")
}

pub fn draw(divergence: &Divergence) -> String {
    let Divergence { before, right, mistaken, window, .. } = divergence;
    let panel = |board: &Board, suffix: &str| -> Vec<String> {
        let rows = board.rows(window.columns.clone(), window.rows.clone());
        [format!("tick {}{suffix}", board.tick())].into_iter().chain(rows).collect()
    };
    let mut panels: Vec<Vec<String>> = before.iter().map(|board| panel(board, "")).collect();
    panels.push(panel(right, ", right"));
    panels.extend(mistaken.iter().map(|board| panel(board, ", mistaken")));
    let mut text = side_by_side(&panels, window.columns.len());
    if divergence.is_cropped {
        text +=
            &format!("\n  (the top left cell is {},{})", window.columns.start, window.rows.start);
    }
    text.extend(
        divergence.doubt.map(|at| format!("\n  (the mistake catches the cart that enters {at})")),
    );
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
