//! An instant of a run, to the move, and how it is fetched from the timeline.

use std::task::Poll;

use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::geometry::Cart;
use crate::rules::Derailment;
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;

/// So many carts' moves after the end of a tick. In a request, `moves` may spill over either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moment {
    /// The last whole tick.
    pub tick: u64,
    /// The moves made in the next one.
    pub moves: i64,
}

impl Moment {
    /// Between two ticks.
    pub fn end_of(tick: u64) -> Self {
        Self { tick, moves: 0 }
    }

    /// The tick that is being played, or has just been.
    pub fn current_tick(self) -> u64 {
        self.tick.saturating_add((self.moves > 0).into())
    }
}

/// All that there is to show of a moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// When it is.
    pub moment: Moment,
    /// The end of the last whole tick.
    pub base: Snapshot,
    /// The same, with the moves since.
    pub shown: Board,
    /// The cart whose turn is next.
    pub next: Result<Option<u32>, Derailment>,
    /// The carts before the tick that is shown, those that crash in it included. At the end of a
    /// tick this takes further work, so it may be missing while the run is playing.
    pub before: Option<Snapshot>,
}

impl Frame {
    pub(super) fn at_end_of_tick(base: Snapshot) -> Self {
        let next = Ok(base.carts().iter().min_by_key(|cart| cart.position).map(|cart| cart.id));
        let moment = Moment::end_of(base.tick());
        Self { moment, shown: base.clone().into(), base, next, before: None }
    }

    /// The number of the cart that made the last move, if that is known.
    pub fn last_mover(&self) -> Option<u32> {
        let crash_movers: FxHashSet<u32> =
            self.shown.crashes().iter().map(|crash| crash.mover).collect();
        let has_moved = |cart: &&Cart| match self.shown.cart(cart.id) {
            Some(now) => now.position != cart.position,
            None => crash_movers.contains(&cart.id),
        };
        let movers = self.before.as_ref()?.carts().iter().filter(has_moved);
        movers.max_by_key(|cart| cart.position).map(|cart| cart.id)
    }

    /// One slice of the way to the frame at `target`, or the nearest that exists. Spare moves are
    /// carried into the ticks of `target` as their number in each tick becomes known.
    pub(super) fn fetch(timeline: &mut Timeline, target: &mut Moment) -> Option<Self> {
        let goes_back = target.moves < 0 && target.tick > 0;
        let tick = target.tick - u64::from(goes_back);
        let base = match timeline.step_towards(tick) {
            Poll::Pending => return None,
            Poll::Ready(Ok(base)) => base,
            Poll::Ready(Err(derailment)) => {
                *target = Moment { tick: derailment.tick - 1, moves: i64::MAX };
                return None;
            }
        };
        if target.moves <= 0 && !goes_back {
            return Some(Self::at_end_of_tick(base));
        }
        let Some(partway) = base.partway(usize::try_from(target.moves).unwrap_or(usize::MAX))
        else {
            return Some(Self::at_end_of_tick(base));
        };
        let made = partway.moves as i64;
        if goes_back {
            // With no carts left there are no moves to take back, only ticks.
            *target = Moment { tick, moves: target.moves + made.max(1) };
            None
        } else if made == 0 {
            Some(Self::at_end_of_tick(base))
        } else if partway.next == Ok(None) {
            *target = Moment { tick: tick + 1, moves: target.moves - made };
            None
        } else {
            let (moment, before) = (Moment { tick, moves: made }, Some(base.clone()));
            Some(Self { moment, base, shown: partway.snapshot, next: partway.next, before })
        }
    }
}
