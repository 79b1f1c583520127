//! Makes a failing map smaller. Every cut leaves a closed track closed.

use std::collections::HashSet;

use crate::check::cases::Case;
use crate::geometry::{Heading, Piece, Position, Turn};
use crate::grid::{Grid, Tile};
use crate::task::pause;
use crate::window::Window;

/// Cuts to consider in all. Most are unfair and never reach the solver, but each takes a solve.
const MOST_CELLS_CONSIDERED: u64 = 40_000_000;

/// A cut may not make a run longer, unless it stays within this many ticks.
const SHORT_RUN: u64 = 8;

#[derive(Clone, Copy, Debug)]
enum Cut {
    Carts([Position; 2]),
    /// The loop through this corner, with its carts.
    Loop(Position),
    Row(u32),
    Column(u32),
    /// Together they keep the parity of distances that one alone would change.
    Rows(u32, u32),
    Columns(u32, u32),
    RowAndColumn(u32, u32),
}

/// Proposes smaller maps, one cut from the smallest that is known to fail.
#[derive(Clone)]
pub struct Shrinker {
    case: Case,
    cuts: Vec<Cut>,
    /// The cut to try next. It goes round, since the cuts before an accepted one have just failed.
    next: usize,
    untried: usize,
    latest_end: u64,
    effort: u64,
    proposed: HashSet<Grid>,
}

impl Shrinker {
    pub fn new(case: Case) -> Self {
        let (cuts, latest_end) = (cuts(&case), case.outcome.final_tick().max(SHORT_RUN));
        Self {
            case,
            untried: cuts.len(),
            cuts,
            next: 0,
            latest_end,
            effort: 0,
            proposed: HashSet::new(),
        }
    }

    /// A fair map that has not been proposed before, while there is one.
    pub async fn propose(&mut self) -> Option<Case> {
        while self.untried > 0 && self.effort < MOST_CELLS_CONSIDERED {
            pause().await;
            self.next %= self.cuts.len();
            let grid = apply(&self.case, self.cuts[self.next]);
            (self.next, self.untried) = (self.next + 1, self.untried - 1);
            self.effort += self.case.cells();
            if let Some(grid) = grid
                && let Some(smaller) = Case::fair(&grid, self.latest_end)
                && smaller.map.loose_ends().next().is_none()
                && self.proposed.insert(grid)
            {
                return Some(smaller);
            }
        }
        None
    }

    /// The last proposal fails too.
    pub fn accept(&mut self, case: Case) {
        self.cuts = cuts(&case);
        (self.case, self.untried) = (case, self.cuts.len());
        self.next = Some(self.next - 1).filter(|&same| same < self.untried).unwrap_or(0);
    }
}

fn cuts(case: &Case) -> Vec<Cut> {
    const SMALL: usize = 24;
    let (map, grid) = (&case.map, Grid::from(&case.map));
    let start = map.start();
    let cell_of = |id: u32| start.carts()[id as usize].position;
    // Two carts that crash into each other affect no other, so those are the likeliest to go.
    let mut cuts: Vec<Cut> =
        map.crashes().map(|crash| Cut::Carts(crash.carts.map(cell_of))).collect();
    let is_top_left = |&at: &Position| {
        let leads_on = |side: Heading| {
            let piece = at.neighbour(side).and_then(|next| map.piece(next));
            piece == Some(Piece::Junction) || piece == Some(side.straight())
        };
        map.piece(at) == Some(Piece::Slash) && (leads_on(Heading::East) || leads_on(Heading::South))
    };
    cuts.extend(Window::whole(map).cells().filter(is_top_left).map(Cut::Loop));

    let is_only_crossed =
        |at: Position, by: Piece| [Tile::Blank, Tile::Rail(by)].contains(&grid.get(at));
    let (all_columns, all_rows) = (|| 0..map.width(), || 0..map.height());
    let rows: Vec<u32> = all_rows()
        .filter(|&y| all_columns().all(|x| is_only_crossed(Position { x, y }, Piece::Vertical)))
        .collect();
    let columns: Vec<u32> = all_columns()
        .filter(|&x| all_rows().all(|y| is_only_crossed(Position { x, y }, Piece::Horizontal)))
        .collect();
    cuts.extend(rows.iter().map(|&y| Cut::Row(y)).chain(columns.iter().map(|&x| Cut::Column(x))));
    if rows.len() + columns.len() + map.cart_count() <= SMALL {
        let ids: Vec<u32> = (0..map.cart_count() as u32).collect();
        cuts.extend(pairs(&ids).map(|(a, b)| Cut::Carts([a, b].map(cell_of))));
        cuts.extend(pairs(&rows).map(|(a, b)| Cut::Rows(a, b)));
        cuts.extend(pairs(&columns).map(|(a, b)| Cut::Columns(a, b)));
        cuts.extend(
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| Cut::RowAndColumn(y, x))),
        );
    }
    cuts
}

fn pairs(items: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index + 1..].iter().map(move |&b| (a, b)))
}

/// `None` if nothing is left.
fn apply(case: &Case, cut: Cut) -> Option<Grid> {
    let mut grid = Grid::from(&case.map);
    let (mut cut_rows, mut cut_columns) = (Vec::new(), Vec::new());
    match cut {
        Cut::Carts(cells) => {
            for at in cells {
                grid.set(at, case.map.piece(at).map_or(Tile::Blank, Tile::Rail));
            }
        }
        Cut::Loop(corner) => erase_loop(case, &mut grid, corner),
        Cut::Row(y) => cut_rows.push(y),
        Cut::Column(x) => cut_columns.push(x),
        Cut::Rows(a, b) => cut_rows.extend([a, b]),
        Cut::Columns(a, b) => cut_columns.extend([a, b]),
        Cut::RowAndColumn(y, x) => (cut_rows, cut_columns) = (vec![y], vec![x]),
    }
    // Blank rows and columns go too: a margin would be unfair.
    let (all_columns, all_rows) = (|| 0..grid.width(), || 0..grid.height());
    let is_drawn = |x: u32, y: u32| grid.get(Position { x, y }) != Tile::Blank;
    let columns: Vec<u32> = all_columns()
        .filter(|&x| !cut_columns.contains(&x) && all_rows().any(|y| is_drawn(x, y)))
        .collect();
    let rows: Vec<u32> = all_rows()
        .filter(|&y| !cut_rows.contains(&y) && all_columns().any(|x| is_drawn(x, y)))
        .collect();
    grid.select(&columns, &rows).ok()
}

/// Follows the loop east from its corner, straight over junctions, which keep their other rail.
fn erase_loop(case: &Case, grid: &mut Grid, corner: Position) {
    let (mut at, mut heading) = (corner, Heading::East);
    while let Some(next) = at.neighbour(heading)
        && let Some((leaving, _)) =
            case.map.piece(next).and_then(|piece| piece.steer(heading, Turn::Straight))
    {
        let is_crossed = grid.get(next) == Tile::Rail(Piece::Junction);
        let other_rail = Tile::Rail(heading.turned(Turn::Left).straight());
        grid.set(next, if is_crossed { other_rail } else { Tile::Blank });
        if next == corner {
            break;
        }
        (at, heading) = (next, leaving);
    }
}
