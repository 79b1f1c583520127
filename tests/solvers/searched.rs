//! A list that keeps its crashed carts, and a function that searches it for two carts in one cell.

use super::Printed;
use super::common::{Cart, Cell, Mine, Stop, run, survivor};

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    Right,
    InnerLoopReturns,
    OuterLoopReturns,
    ParkedAtOrigin,
    ParkedOffTheMap,
    HitCartPrintedAfterTick,
}

pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, None, |mine, carts| play(mine, carts, bug))
}

fn play(mine: &mut Mine, mut carts: Vec<Cart>, bug: Bug) -> Result<Cell, Stop> {
    if bug == Bug::HitCartPrintedAfterTick {
        part_one(mine, carts.clone())?;
    }
    let parking = match bug {
        Bug::ParkedAtOrigin => Some(Cell { x: 0, y: 0 }),
        Bug::ParkedOffTheMap => Some(Cell { x: -1, y: -1 }),
        _ => None,
    };
    while carts.iter().filter(|cart| !cart.crashed).count() > 1 {
        mine.begin_tick()?;
        carts.sort_by_key(|cart| cart.cell);
        for i in 0..carts.len() {
            if carts[i].crashed {
                continue;
            }
            mine.advance(&mut carts[i])?;
            let Some(cell) = find_crash(&carts, i, bug) else { continue };
            mine.report_crash(cell);
            for cart in carts.iter_mut().filter(|cart| cart.cell == cell) {
                cart.crashed = true;
                cart.cell = parking.unwrap_or(cell);
            }
        }
    }
    survivor(&carts)
}

fn find_crash(carts: &[Cart], moved: usize, bug: Bug) -> Option<Cell> {
    // A solver that parks its crashed carts believes that they are out of the way.
    let parks = matches!(bug, Bug::ParkedAtOrigin | Bug::ParkedOffTheMap);
    let listed = || (0..carts.len()).filter(|&i| parks || !carts[i].crashed);
    let meet = |i: usize, j: usize| i != j && carts[i].cell == carts[j].cell;
    let is_hit = |&i: &usize| listed().any(|j| meet(i, j));
    let found = match bug {
        Bug::InnerLoopReturns => listed().take(1).find(|&j| meet(moved, j)),
        Bug::OuterLoopReturns => listed().take(1).find(is_hit),
        Bug::ParkedOffTheMap => listed().find(is_hit),
        _ => listed().find(|&j| meet(moved, j)),
    };
    found.map(|i| carts[i].cell)
}

/// Remembers which cart was hit, but reads its cell only when the tick is over.
fn part_one(mine: &mut Mine, mut carts: Vec<Cart>) -> Result<(), Stop> {
    loop {
        mine.begin_tick()?;
        carts.sort_by_key(|cart| cart.cell);
        let mut hit = None;
        for i in 0..carts.len() {
            mine.advance(&mut carts[i])?;
            hit = hit.or((0..carts.len()).find(|&j| j != i && carts[j].cell == carts[i].cell));
        }
        if let Some(j) = hit {
            mine.report_crash(carts[j].cell);
            return Ok(());
        }
    }
}
