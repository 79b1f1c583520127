//! Maps by chance: new ones, and variations on one that is known to be of interest.

use crate::dice::Dice;
use crate::generate::Generator;
use crate::geometry::{Heading, Piece, Position};
use crate::grid::{Grid, Tile};

/// A crowded map with sides of up to `longest` cells.
pub fn small(dice: &mut Dice, longest: usize) -> Option<Grid> {
    let (width, height) = (dice.roll(5..longest + 1), dice.roll(5..longest + 1));
    sized(dice, width as u32, height as u32, [3, 3, 5, 5, 7, 9])
}

/// With one of the given numbers of carts.
pub fn sized<const N: usize>(
    dice: &mut Dice,
    width: u32,
    height: u32,
    carts: [usize; N],
) -> Option<Grid> {
    let (seed, carts) = (dice.roll(0..u32::MAX as usize) as u64, carts[dice.roll(0..N)]);
    Generator::new(seed).size(width, height).carts(carts).any_ending(true).grid().ok()
}

/// The same map with a cart moved, a pair added or taken away, or its track stretched.
pub fn vary(grid: &Grid, dice: &mut Dice) -> Option<Grid> {
    let mut grid = grid.clone();
    let (removed, added) = match dice.roll(0..8) {
        0 => return stretch(&grid, dice),
        1 => (2, 0),
        2 => (0, 2),
        3 => (2, 2),
        _ => (1, 1),
    };
    for _ in 0..removed {
        let (at, tile) = pick(&grid, dice, |symbol| b"^v<>".contains(&symbol))?;
        grid.set(at, Tile::Rail(tile.piece()?));
    }
    for _ in 0..added {
        let (at, tile) = pick(&grid, dice, |symbol| b"-|".contains(&symbol))?;
        let way =
            if tile.piece() == Some(Piece::Horizontal) { Heading::East } else { Heading::South };
        grid.set(at, Tile::Cart([way, way.reversed()][dice.roll(0..2)]));
    }
    Some(grid)
}

fn pick(grid: &Grid, dice: &mut Dice, is_wanted: impl Fn(u8) -> bool) -> Option<(Position, Tile)> {
    let mut wanted =
        (0..grid.symbols.len() as u32).filter(|&index| is_wanted(grid.symbols[index as usize]));
    let index = wanted.nth(dice.roll(0..wanted.clone().count()))?;
    let at = Position { x: index % grid.width(), y: index / grid.width() };
    Some((at, grid.get(at)))
}

/// Puts a new column or row between two others, with a straight wherever a rail crossed there.
fn stretch(grid: &Grid, dice: &mut Dice) -> Option<Grid> {
    let mut lines = [grid.width(), grid.height()].map(|length| (0..length).collect::<Vec<u32>>());
    let axis = dice.roll(0..2);
    let new = dice.roll(1..lines[axis].len().max(2));
    lines[axis].insert(new, u32::MAX);
    let mut wider = grid.select(&lines[0], &lines[1]).ok()?;
    let way = [Heading::East, Heading::South][axis];
    for along in 0..lines[1 - axis].len() as u32 {
        let at = [Position { x: new as u32, y: along }, Position { x: along, y: new as u32 }][axis];
        let leads_in = |side: Heading| {
            let piece = at.neighbour(side).and_then(|cell| wider.get(cell).piece());
            piece == Some(way.straight()) || piece == Some(Piece::Junction)
        };
        if leads_in(way) || leads_in(way.reversed()) {
            wider.set(at, Tile::Rail(way.straight()));
        }
    }
    Some(wider)
}

/// `grid` with its top left cell at `corner`, inside a ring that makes the map `side` cells square.
pub fn framed(grid: &Grid, corner: Position, side: u32) -> Option<Grid> {
    let lines = |first: u32| (0..side).map(|line| line.wrapping_sub(first)).collect::<Vec<u32>>();
    let mut framed = grid.select(&lines(corner.x), &lines(corner.y)).ok()?;
    framed.draw_loop(Position::default(), Position { x: side - 1, y: side - 1 }).then_some(framed)
}
