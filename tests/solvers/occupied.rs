//! A list of carts, with a set of the cells they stand on.

use super::Printed;
use super::common::{Cart, Cell, Mine, Stop, run};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    Right,
    StartsUnmarked,
    FreedAfterTick,
    OldCellKept,
    CrashCellKept,
    AliveIfCellOccupied,
    CountedBeforeTick,
    PartTwoAlwaysTicks,
}

pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, None, |mine, carts| play(mine, carts, bug))
}

fn play(mine: &mut Mine, mut carts: Vec<Cart>, bug: Bug) -> Result<Cell, Stop> {
    let cells = |carts: &[Cart]| carts.iter().map(|cart| cart.cell).collect();
    let alive = |cart: &Cart, occupied: &BTreeSet<Cell>| match bug {
        Bug::AliveIfCellOccupied => occupied.contains(&cart.cell),
        _ => !cart.crashed,
    };
    let mut occupied = if bug == Bug::StartsUnmarked { BTreeSet::new() } else { cells(&carts) };
    let at_start = carts.len();
    let mut playing = at_start > 1;
    while playing {
        mine.begin_tick()?;
        carts.sort_by_key(|cart| cart.cell);
        let before_tick = carts.len();
        for i in 0..carts.len() {
            if !alive(&carts[i], &occupied) {
                continue;
            }
            let from = carts[i].cell;
            mine.advance(&mut carts[i])?;
            let to = carts[i].cell;
            let crash = !occupied.insert(to);
            if bug != Bug::FreedAfterTick && !(crash && bug == Bug::OldCellKept) {
                occupied.remove(&from);
            }
            if crash {
                mine.report_crash(to);
                carts.iter_mut().for_each(|cart| cart.crashed |= cart.cell == to);
                if bug != Bug::CrashCellKept {
                    occupied.remove(&to);
                }
            }
        }
        carts.retain(|cart| alive(cart, &occupied));
        if bug == Bug::FreedAfterTick {
            occupied = cells(&carts);
        }
        playing = match bug {
            Bug::CountedBeforeTick => before_tick > 1,
            // Part 1 ends with the tick of the first crash, and part 2 goes on with a do-while.
            Bug::PartTwoAlwaysTicks => carts.len() > 1 || before_tick == at_start,
            _ => carts.len() > 1,
        };
    }
    carts.first().map(|cart| cart.cell).ok_or(Stop::Raised)
}
