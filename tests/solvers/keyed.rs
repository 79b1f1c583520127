//! A map from cell to cart, walked over a sorted copy.

use super::Printed;
use super::common::{Cart, Cell, Mine, Stop, run};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    Right,
    KeysSortedAsText,
    NewcomerMoves,
    EqualNewcomerMoves,
    WreckPutBack,
    CrashesReadFromSet,
}

pub fn solve(map: &str, bug: Bug) -> Printed {
    run(map, None, |mine, carts| play(mine, carts, bug))
}

fn play(mine: &mut Mine, carts: Vec<Cart>, bug: Bug) -> Result<Cell, Stop> {
    let mut carts: BTreeMap<Cell, Cart> = carts.into_iter().map(|cart| (cart.cell, cart)).collect();
    while carts.len() > 1 {
        mine.begin_tick()?;
        let mut queue: Vec<Cart> = carts.values().copied().collect();
        if bug == Bug::KeysSortedAsText {
            queue.sort_by_cached_key(|cart| format!("{},{}", cart.cell.y, cart.cell.x));
        }
        let mut crashes = BTreeSet::new();
        for copy in queue {
            let cell = copy.cell;
            let due = match bug {
                Bug::NewcomerMoves => carts.get(&cell).copied(),
                Bug::EqualNewcomerMoves => carts.get(&cell).copied().filter(|cart| *cart == copy),
                Bug::WreckPutBack => Some(copy),
                _ => (!crashes.contains(&(cell.x, cell.y))).then_some(copy),
            };
            let Some(mut cart) = due else { continue };
            carts.remove(&cell);
            mine.advance(&mut cart)?;
            if carts.remove(&cart.cell).is_none() {
                carts.insert(cart.cell, cart);
                continue;
            }
            crashes.insert((cart.cell.x, cart.cell.y));
            if bug != Bug::CrashesReadFromSet {
                mine.report_crash(cart.cell);
            }
        }
        if bug == Bug::CrashesReadFromSet {
            crashes.into_iter().for_each(|(x, y)| mine.report_crash(Cell { x, y }));
        }
    }
    carts.into_keys().next().ok_or(Stop::Raised)
}
