//! Makes a failing map smaller. Every cut leaves a closed track closed.

use std::collections::HashSet;

use anyhow::Result;
use minecart::{Heading, Piece, Position, Turn};

use super::cases::Case;
use crate::look;

type Grid = Vec<Vec<char>>;

/// Cuts to consider in all. Most are unfair and never reach the solver, but each takes a solve.
const MOST_CELLS_CONSIDERED: u64 = 200_000_000;

#[derive(Clone, Copy, Debug)]
enum Cut {
    Carts([Position; 2]),
    /// The loop through this corner, with its carts.
    Loop(Position),
    Row(usize),
    Column(usize),
    /// Together they keep the parity of distances that one alone would change.
    Rows(usize, usize),
    Columns(usize, usize),
    RowAndColumn(usize, usize),
}

/// Cuts `case` down for as long as `still_fails` says yes. `None` from it means: stop trying.
pub fn shrink(
    mut case: Case,
    mut still_fails: impl FnMut(&Case) -> Result<Option<bool>>,
) -> Result<Case> {
    let latest_end = case.outcome.final_tick().max(100);
    let mut effort = 0;
    let mut tried = HashSet::new();
    // After a cut, go on from the same place in the list: earlier cuts have just failed.
    let mut start = 0;
    'smaller: loop {
        let cuts = cuts(&case);
        for index in (start..cuts.len()).chain(0..start.min(cuts.len())) {
            if effort >= MOST_CELLS_CONSIDERED {
                break;
            }
            effort += case.cells();
            let Some(smaller) = Case::fair(&apply(&case, cuts[index]), latest_end) else {
                continue;
            };
            if tried.insert(smaller.text.clone()) {
                match still_fails(&smaller)? {
                    Some(true) => {
                        (case, start) = (smaller, index);
                        continue 'smaller;
                    }
                    Some(false) => {}
                    None => break,
                }
            }
        }
        return Ok(case);
    }
}

fn cuts(case: &Case) -> Vec<Cut> {
    const SMALL: usize = 24;
    let (map, grid) = (&case.map, grid(case));
    let start = map.start();
    let cell_of = |id: u32| start.carts()[id as usize].position;
    // Two carts that crash into each other affect no other, so those are the likeliest to go.
    let mut cuts: Vec<Cut> =
        map.crashes().map(|crash| Cut::Carts(crash.carts.map(cell_of))).collect();
    let cells = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Position { x, y }));
    let is_top_left = |&at: &Position| {
        map.piece(at) == Some(Piece::Slash) && look::used_arcs(map, at) == [false, true]
    };
    cuts.extend(cells.filter(is_top_left).map(Cut::Loop));

    let rows: Vec<usize> =
        (0..grid.len()).filter(|&y| grid[y].iter().all(|c| "| ".contains(*c))).collect();
    let columns: Vec<usize> =
        (0..grid[0].len()).filter(|&x| grid.iter().all(|row| "- ".contains(row[x]))).collect();
    cuts.extend(rows.iter().map(|&y| Cut::Row(y)).chain(columns.iter().map(|&x| Cut::Column(x))));
    if rows.len() + columns.len() + map.cart_count() <= SMALL {
        let ids: Vec<usize> = (0..map.cart_count()).collect();
        cuts.extend(pairs(&ids).map(|(a, b)| Cut::Carts([a, b].map(|id| cell_of(id as u32)))));
        cuts.extend(pairs(&rows).map(|(a, b)| Cut::Rows(a, b)));
        cuts.extend(pairs(&columns).map(|(a, b)| Cut::Columns(a, b)));
        cuts.extend(
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| Cut::RowAndColumn(y, x))),
        );
    }
    cuts
}

fn pairs(items: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index + 1..].iter().map(move |&b| (a, b)))
}

fn grid(case: &Case) -> Grid {
    case.text.lines().map(|line| line.chars().collect()).collect()
}

fn apply(case: &Case, cut: Cut) -> String {
    let mut grid = grid(case);
    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    match cut {
        Cut::Carts(cells) => {
            for at in cells {
                grid[at.y as usize][at.x as usize] = case.map.piece(at).map_or(' ', Piece::symbol);
            }
        }
        Cut::Loop(corner) => erase_loop(case, &mut grid, corner),
        Cut::Row(y) => rows.push(y),
        Cut::Column(x) => columns.push(x),
        Cut::Rows(a, b) => rows.extend([a, b]),
        Cut::Columns(a, b) => columns.extend([a, b]),
        Cut::RowAndColumn(y, x) => (rows, columns) = (vec![y], vec![x]),
    }
    // Blank rows and columns go too: a margin would be unfair.
    let keeps_column: Vec<bool> = (0..grid[0].len())
        .map(|x| !columns.contains(&x) && grid.iter().any(|row| row[x] != ' '))
        .collect();
    let mut text = String::new();
    for (_, row) in grid
        .iter()
        .enumerate()
        .filter(|(y, row)| !rows.contains(y) && row.iter().any(|&c| c != ' '))
    {
        text.extend(row.iter().zip(&keeps_column).filter(|cell| *cell.1).map(|cell| cell.0));
        text.push('\n');
    }
    text
}

/// Follows the loop east from its corner, straight over junctions, which keep their other rail.
fn erase_loop(case: &Case, grid: &mut Grid, corner: Position) {
    let (mut at, mut heading) = (corner, Heading::East);
    while let Some(next) = at.neighbour(heading)
        && let Some((leaving, _)) =
            case.map.piece(next).and_then(|piece| piece.steer(heading, Turn::Straight))
    {
        let symbol = &mut grid[next.y as usize][next.x as usize];
        *symbol = if *symbol == '+' { heading.turned(Turn::Left).straight().symbol() } else { ' ' };
        if next == corner {
            break;
        }
        (at, heading) = (next, leaving);
    }
}
