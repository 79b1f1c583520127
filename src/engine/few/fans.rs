//! Lays the carts' trails. A step waits for one load, and the steps of several carts overlap.

use std::array;

use super::trail::{BLOCK, Trail};
use crate::engine::steps::{DERAILED, State, Steps, state, steer};
use crate::geometry::{Heading, Piece, Turn};
use crate::map::{Cell, Code, code};

/// For one state, the offset to the cell after next for each shape that the next cell may have.
///
/// With the fan in a register, a shift picks the offset, and a step waits for one load, not two.
#[derive(Clone, Copy, Debug)]
struct Fan(u64);

impl Fan {
    /// It is 0 for a derailed cart. In the step that derails it, it is as if the rail went on.
    #[inline(always)]
    fn offset(self, code: Code) -> isize {
        // The shift ignores the code's top two bits, which leaves 16 times its shape.
        (self.0.wrapping_shr(code.into()) as i16) as isize
    }
}

// A fan has 16 bits for each shape, and pieces of one shape share them. Were two such pieces to
// steer one cart differently, their offsets would merge into one that leaves the grid. So this is
// part of the safety argument below, and holds the codes to it however `Piece` is declared.
const _: () = {
    let mut case = 0;
    while case < 5 * 5 * 4 * 3 {
        let (a, b) = (Piece::ALL[case % 5], Piece::ALL[case / 5 % 5]);
        let (heading, turn) = (Heading::ALL[case / 25 % 4], Turn::ALL[case / 100]);
        assert!(code(a).is_multiple_of(16), "a code must leave the low four bits free");
        if code(a) % 64 == code(b) % 64
            && let (Some(a), Some(b)) = (a.steer(heading, turn), b.steer(heading, turn))
        {
            assert!(a.0 as u8 == b.0 as u8, "pieces of one shape must steer alike");
        }
        case += 1;
    }
};

/// A track, and for each entry into a cell the state that a cart is left in and the fan of that.
#[derive(Clone, Debug)]
pub(super) struct Fans {
    steps: Steps,
    states: [State; 256],
    fans: [Fan; 256],
}

impl Fans {
    pub fn new(steps: &Steps) -> Self {
        let mut by_state = [Fan(0); 16];
        for heading in Heading::ALL {
            for before in Turn::ALL.map(|next_turn| state(heading, next_turn)) {
                for code in Piece::ALL.map(code) {
                    let offset = steps.offset(steer(before | code)) as u16;
                    by_state[usize::from(before)].0 |= u64::from(offset).wrapping_shl(code.into());
                }
            }
        }
        let states = array::from_fn(|entry| steer(entry as Code));
        let fans = states.map(|state| by_state[usize::from(state % 16)]);
        Self { steps: steps.clone(), states, fans }
    }

    /// Fills in the next block.
    pub fn lay(&self, trails: &mut [Trail]) {
        if i16::try_from(self.steps.track().stride()).is_ok() {
            self.lay_groups::<true>(trails);
        } else {
            self.lay_groups::<false>(trails);
        }
    }

    /// Groups are as large as the registers allow. `FIT` says that offsets fit a fan's 16 bits.
    fn lay_groups<const FIT: bool>(&self, mut trails: &mut [Trail]) {
        while !trails.is_empty() {
            let groups = trails.len().div_ceil(5);
            trails = match trails.len().div_ceil(groups) {
                1 => self.lay_group::<1, FIT>(trails),
                2 => self.lay_group::<2, FIT>(trails),
                3 => self.lay_group::<3, FIT>(trails),
                4 => self.lay_group::<4, FIT>(trails),
                _ => self.lay_group::<5, FIT>(trails),
            };
        }
    }

    /// Runs the first `N` carts side by side, and returns the others. The hottest loop of all.
    #[inline(never)]
    #[expect(unsafe_code, reason = "a checked load makes a whole solve take 40% longer")]
    fn lay_group<'a, const N: usize, const FIT: bool>(
        &self,
        trails: &'a mut [Trail],
    ) -> &'a mut [Trail] {
        let (group, others) = trails.split_at_mut(N);
        let track = self.steps.track();
        let codes = track.codes();
        let mut lanes: [(*const Code, Code); N] = array::from_fn(|lane| {
            let pose = group[lane].pose(BLOCK);
            group[lane].cells[0] = pose.cell;
            assert!(pose.state != DERAILED && track.piece(pose.cell).is_some());
            let ahead = pose.cell.wrapping_add(self.steps.offset(pose.state));
            // As if it had just entered a straight, which leaves its state as it is.
            let entry = pose.state | code(pose.runner(0).heading.straight());
            (codes.as_ptr().wrapping_add(ahead as usize), entry)
        });
        for index in 0..BLOCK {
            for ((ahead, entry), trail) in lanes.iter_mut().zip(&mut *group) {
                // SAFETY: `ahead` starts one move from a piece, as asserted, and stays so while the
                // cart is on the rails. A cart that derails makes one more move and then has a fan
                // of zeros. Each offset is one move or none, which for a fan the compiler checks
                // beside `Fan`, and `Track::new` leaves room for two moves from any piece.
                let code = unsafe { **ahead };
                let (state, fan) = (self.states[*entry as usize], self.fans[*entry as usize]);
                trail.states[index] = state;
                trail.cells[index + 1] = (ahead.addr() - codes.as_ptr().addr()) as Cell;
                *entry = state | code;
                let looked_up = || self.steps.offset(steer(*entry)) as i32 as isize;
                *ahead = ahead.wrapping_offset(if FIT { fan.offset(code) } else { looked_up() });
            }
        }
        for ((_, entry), trail) in lanes.into_iter().zip(group) {
            trail.states[BLOCK] = steer(entry);
        }
        others
    }
}
