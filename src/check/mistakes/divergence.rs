//! The tick where a mistaken run parts from the rules.

use super::catalogue::Form;
use super::replay::Replay;
use crate::board::Board;
use crate::geometry::{Cart, Position};
use crate::map::Map;
use crate::window::Window;

/// Maps up to this size are drawn whole, and larger ones round the place that matters.
const WHOLE_UP_TO: u32 = 24;
const RADIUS: u32 = 4;

/// One tick, played rightly and with mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick before, if there is one.
    pub before: Option<Board>,
    /// The tick by the rules.
    pub right: Board,
    /// The tick with the mistakes, if it differs.
    pub mistaken: Option<Board>,
    /// Where the mistake catches a cart, if what then happens depends on the solver.
    pub doubt: Option<Position>,
    /// The cells that matter.
    pub window: Window,
    /// Whether those are not the whole map.
    pub is_cropped: bool,
}

impl Divergence {
    /// Whether the mistakes show in this tick.
    pub fn is_astray(&self) -> bool {
        self.mistaken.is_some() || self.doubt.is_some()
    }

    /// The first tick, up to `end`, in which a theory's run leaves the true run, or else tick `end`.
    pub(crate) fn find(map: &Map, theory: &[Form], end: u64) -> Self {
        let (mut right, mut wrong) = (Replay::new(map, &[]), Replay::new(map, theory));
        let mut before = right.clone();
        let mut stray = first_difference(&right, &wrong);
        let mut doubt = None;
        // Once the replay is a guess, it gets one more tick to show a difference.
        while stray.is_none() && doubt.is_none() && right.tick < end && !right.is_over() {
            doubt = wrong.unsure_at;
            before = right.clone();
            right.play_tick();
            wrong.play_tick();
            stray = first_difference(&right, &wrong);
        }

        let (tick, doubt) = (right.tick, wrong.unsure_at.filter(|_| stray.is_none()));
        let scene = stray.or(doubt).or(right.crashes.first().copied()).unwrap_or_default();
        let is_small = map.width().max(map.height()) <= WHOLE_UP_TO;
        let window = if is_small { Window::whole(map) } else { Window::around(map, scene, RADIUS) };
        Self {
            before: (tick > 0).then(|| before.board()),
            right: right.board(),
            mistaken: stray.map(|_| wrong.board()),
            doubt,
            window,
            is_cropped: !is_small,
        }
    }
}

/// The cell of a cart or a crash that differs between the two runs.
fn first_difference(right: &Replay<'_>, wrong: &Replay<'_>) -> Option<Position> {
    let outward = |cart: &Cart| (cart.id, cart.position, cart.heading);
    let missing = |from: &Replay<'_>, of: &Replay<'_>| {
        let is_missing =
            |cart: &&Cart| !from.running().any(|other| outward(other) == outward(cart));
        of.running().find(is_missing).map(|cart| cart.position)
    };
    let other_crash = right.crashes.iter().zip(&wrong.crashes).find(|(a, b)| a != b);
    missing(wrong, right).or_else(|| missing(right, wrong)).or(other_crash.map(|(&at, _)| at))
}
