//! Many carts: move them in any order, and pick out the few that come near another.
//!
//! Each cart claims the cell that it stands on and the cell that it will enter. If nobody else
//! claims either, the order of moves cannot matter to it.

use super::steps::{DERAILED, Pose, Steps, Stride};
use crate::map::Runner;

/// Claims are counted in the low bits of a cell's code, so that one load fetches both. A claim
/// comes from the cell or a neighbour, so there are at most five.
const CLAIMS: u8 = 0x0F;
/// Quiet ticks after which the engine gets to think again.
const SLICE: u64 = 16;

#[derive(Clone, Debug)]
pub(super) struct Crowd {
    grid: Vec<u8>,
    /// Each cart's number and stride.
    members: Vec<(u32, Stride)>,
    /// Indices into `members`, kept between ticks for its memory.
    contested: Vec<u32>,
}

impl Crowd {
    pub fn new(steps: &Steps, carts: &[Runner]) -> Self {
        let (grid, members) = (steps.track().codes().to_vec(), Vec::with_capacity(carts.len()));
        let mut crowd = Self { grid, members, contested: Vec::new() };
        crowd.admit(steps, carts);
        crowd
    }

    pub fn carts(&self) -> impl Iterator<Item = Runner> {
        self.members.iter().map(|&(id, stride)| stride.pose.runner(id))
    }

    pub fn admit(&mut self, steps: &Steps, carts: &[Runner]) {
        for &cart in carts {
            let stride = steps.start(Pose::of(cart));
            self.grid[stride.pose.cell as usize] += 1;
            self.grid[stride.ahead as usize] += 1;
            self.members.push((cart.id, stride));
        }
    }

    /// Plays up to `max_ticks`, stops after one with suspects, and says how many it played.
    /// Suspects leave the crowd: those that survive the rules must be admitted again.
    pub fn advance(&mut self, steps: &Steps, max_ticks: u64, suspects: &mut Vec<Runner>) -> u64 {
        let mut ticks = 0;
        while ticks < max_ticks.min(SLICE) && self.contested.is_empty() {
            self.move_uncontested(steps);
            ticks += 1;
        }
        while let Some(index) = self.contested.pop() {
            let (id, stride) = self.members.swap_remove(index as usize);
            self.grid[stride.pose.cell as usize] -= 1;
            self.grid[stride.ahead as usize] -= 1;
            suspects.push(stride.pose.runner(id));
        }
        ticks
    }

    #[inline(never)]
    fn move_uncontested(&mut self, steps: &Steps) {
        let grid = &mut self.grid[..];
        for (index, (_, stride)) in self.members.iter_mut().enumerate() {
            let (here, there) = (grid[stride.pose.cell as usize], grid[stride.ahead as usize]);
            let next = steps.enter(*stride, there & !CLAIMS);
            if (here | there) & CLAIMS > 1 || next.pose.state == DERAILED {
                self.contested.push(index as u32);
                continue;
            }
            // Claiming for the next tick at once saves a pass. At worst it makes a false suspect.
            grid[stride.pose.cell as usize] = here - 1;
            grid[next.ahead as usize] += 1;
            *stride = next;
        }
    }
}
