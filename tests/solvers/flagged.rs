//! A list of carts with a crashed flag, swept between ticks.

use super::Printed;
use super::common::{Cart, Cell, Mine, Stop, run, survivor};

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    Right,
    CheckedAfterTick,
    MovedAtOnce,
    CrashesForeseen,
    OnlyMovedChecked,
    OldCellsChecked,
    WreckMoves,
    WrecksChecked,
    WrecksStay,
    ComparedByValue,
    OldCellReported,
    LastMovedReported,
    LastListedReported,
}

pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, None, |mine, carts| play(mine, carts, bug))
}

pub fn play(mine: &mut Mine, mut carts: Vec<Cart>, bug: Bug) -> Result<Cell, Stop> {
    let mut last_moved = 0;
    while carts.iter().filter(|cart| !cart.crashed).count() > 1 {
        mine.begin_tick()?;
        if bug != Bug::WrecksStay {
            carts.retain(|cart| !cart.crashed);
        }
        carts.sort_by_key(|cart| cart.cell);
        let old: Vec<Cell> = carts.iter().map(|cart| cart.cell).collect();
        if bug == Bug::CrashesForeseen {
            for i in 0..carts.len() {
                let ahead = carts[i].ahead();
                let hit = carts.iter().position(|other| !other.crashed && other.cell == ahead);
                if let Some(j) = hit.filter(|_| !carts[i].crashed) {
                    wreck(mine, &mut carts, [i, j], ahead);
                }
            }
        }
        let checked_later = matches!(bug, Bug::CheckedAfterTick | Bug::MovedAtOnce);
        for i in 0..carts.len() {
            if carts[i].crashed && bug != Bug::WreckMoves {
                continue;
            }
            mine.advance(&mut carts[i])?;
            last_moved = i;
            if !checked_later {
                check(mine, &mut carts, &old, i, bug);
            }
        }
        if checked_later {
            (0..carts.len()).for_each(|i| check(mine, &mut carts, &old, i, bug));
        }
    }
    match bug {
        Bug::LastMovedReported => carts.get(last_moved).map(|cart| cart.cell).ok_or(Stop::Raised),
        Bug::LastListedReported => carts.last().map(|cart| cart.cell).ok_or(Stop::Raised),
        _ => survivor(&carts),
    }
}

fn check(mine: &mut Mine, carts: &mut [Cart], old: &[Cell], i: usize, bug: Bug) {
    let cart = carts[i];
    let hit = carts.iter().enumerate().position(|(j, other)| {
        let shared = i != j && other.cell == cart.cell;
        match bug {
            Bug::WrecksChecked | Bug::WrecksStay | Bug::CheckedAfterTick => shared,
            Bug::MovedAtOnce => shared || (old[j] == cart.cell && old[i] == other.cell),
            _ if other.crashed => false,
            Bug::OnlyMovedChecked => shared && j < i,
            Bug::OldCellsChecked => shared || old[j] == cart.cell,
            Bug::ComparedByValue => *other != cart && other.cell == cart.cell,
            _ => shared,
        }
    });
    if let Some(j) = hit {
        wreck(mine, carts, [i, j], if bug == Bug::OldCellReported { old[i] } else { cart.cell });
    }
}

fn wreck(mine: &mut Mine, carts: &mut [Cart], [i, j]: [usize; 2], cell: Cell) {
    mine.report_crash(cell);
    carts[i].crashed = true;
    carts[j].crashed = true;
}
