//! A list of carts that loses its wrecks at once, while an index walks it.

use super::Printed;
use super::common::{Cart, Cell, Mine, Stop, run, survivor};

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    Right,
    NeverSorted,
    SortedByRow,
    SortedByX,
    SortedBackwards,
    /// In an order that is not in the catalogue.
    Scrambled,
    NoStepBack,
    OneStepBack,
    TwoStepsBack,
    TickAbandoned,
    StopsAtLastCrash,
}

pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, None, |mine, carts| play(mine, carts, bug))
}

fn play(mine: &mut Mine, mut carts: Vec<Cart>, bug: Bug) -> Result<Cell, Stop> {
    while carts.len() > 1 {
        mine.begin_tick()?;
        match bug {
            Bug::NeverSorted => {}
            Bug::SortedByRow => carts.sort_by_key(|cart| cart.cell.y),
            Bug::SortedByX => carts.sort_by_key(|cart| (cart.cell.x, cart.cell.y)),
            Bug::SortedBackwards => carts.sort_by_key(|cart| std::cmp::Reverse(cart.cell)),
            Bug::Scrambled => {
                carts.sort_by_key(|cart| ((cart.cell.x * 7 + cart.cell.y * 3) % 5, cart.cell))
            }
            _ => carts.sort_by_key(|cart| cart.cell),
        }
        let mut i = 0;
        while i < carts.len() {
            mine.advance(&mut carts[i])?;
            let cell = carts[i].cell;
            let mut steps_back = 0;
            if let Some(j) = (0..carts.len()).find(|&j| j != i && carts[j].cell == cell) {
                mine.report_crash(cell);
                carts.remove(i.max(j));
                carts.remove(i.min(j));
                steps_back = match bug {
                    Bug::TickAbandoned => break,
                    Bug::StopsAtLastCrash if carts.len() == 1 => break,
                    Bug::NoStepBack => 0,
                    Bug::OneStepBack => 1,
                    Bug::TwoStepsBack => 2,
                    _ => 1 + usize::from(j < i),
                };
            }
            i = (i + 1).checked_sub(steps_back).ok_or(Stop::Raised)?;
        }
    }
    survivor(&carts)
}
