//! The first ticks of a handful of carts, which are often all that there are on a small map.
//!
//! Until then it does not pay to set up a path: every cart moves, and every pair is checked.

use std::mem;

use super::steps::{DERAILED, Pose, Steps};
use crate::map::Runner;
use crate::rules::collide;

pub(super) const MOST_CARTS: usize = 8;

/// Plays up to `max_ticks`, stops after one in which something happens, and says how many it
/// played. In that one all are suspects, and leave `carts` for `suspects`, which must be empty.
pub(super) fn advance(
    steps: &Steps,
    carts: &mut Vec<Runner>,
    max_ticks: u64,
    suspects: &mut Vec<Runner>,
) -> u64 {
    let quiet = skip_quiet_ticks(steps, carts, max_ticks);
    if quiet == max_ticks {
        return quiet;
    }
    mem::swap(suspects, carts);
    quiet + 1
}

/// Moves `carts` through up to `max_ticks` in which nothing happens, and says how many there were.
fn skip_quiet_ticks(steps: &Steps, carts: &mut [Runner], max_ticks: u64) -> u64 {
    let codes = steps.track().codes();
    let mut buffers = [[Pose { cell: 0, state: DERAILED }; MOST_CARTS]; 2];
    let [mut from, mut to] = buffers.each_mut().map(|buffer| &mut buffer[..carts.len()]);
    from.iter_mut().zip(&*carts).for_each(|(pose, &cart)| *pose = Pose::of(cart));
    let mut ticks = 0;
    while ticks < max_ticks {
        let mut is_eventful = false;
        for a in 0..carts.len() {
            to[a] = steps.step(codes, from[a]);
            is_eventful |= to[a].state == DERAILED;
            for b in 0..a {
                is_eventful |= collide([from[a].cell, from[b].cell], [to[a].cell, to[b].cell]);
            }
        }
        if is_eventful {
            break;
        }
        (from, to, ticks) = (to, from, ticks + 1);
    }
    carts.iter_mut().zip(from).for_each(|(cart, pose)| *cart = pose.runner(cart.id));
    ticks
}
