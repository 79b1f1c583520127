//! The tick where a mistaken run parts from the rules.

use super::prediction::Stage;
use super::replay::Replay;
use super::theory::Theory;
use crate::board::Board;
use crate::geometry::{Cart, Position};
use crate::map::Map;

/// One tick, played rightly and with mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The end of the tick before, unless the two differ from the start.
    pub before: Option<Board>,
    /// The tick by the rules.
    pub right: Board,
    /// The tick with the mistakes. `None` if what happens depends on the solver.
    pub mistaken: Option<Board>,
    /// Where they differ.
    pub scene: Position,
}

impl Divergence {
    /// The number of the cart that is nearest to the scene as the tick begins.
    pub fn cart(&self) -> Option<u32> {
        let carts = self.before.as_ref().unwrap_or(&self.right).carts().iter();
        carts.min_by_key(|cart| cart.position.distance(self.scene)).map(|cart| cart.id)
    }

    /// The first tick, up to `end`, in which a theory's run leaves the true run.
    pub(crate) fn find(map: &Map, stage: &Stage, theory: &Theory, end: u64) -> Option<Self> {
        if !theory.changes_the_run() {
            return None;
        }
        let quirks = theory.quirks().of_the_run();
        let (mut timeline, mut wrong) = (map.timeline(), Replay::new(&stage.rails, quirks));
        let mut before = None;
        loop {
            let right = Board::from(timeline.next()?);
            let scene = first_difference(&right, &wrong);
            let mishap = wrong.mishap.map(|(_, place)| wrong.rails.position(place));
            if let Some(scene_or_mishap) = scene.or(mishap) {
                let mistaken = (scene.is_some() && !wrong.is_lost()).then(|| wrong.board());
                let mistaken = mistaken.map(|board| with_true_numbers(board, &right));
                let scene = mishap.filter(|_| wrong.is_lost()).unwrap_or(scene_or_mishap);
                return Some(Self { before, right, mistaken, scene });
            }
            if right.tick() >= end {
                return None;
            }
            before = Some(right);
            wrong.play_tick();
        }
    }
}

/// A solver that misses carts on the map numbers the others differently, which would mislead.
fn with_true_numbers(mistaken: Board, right: &Board) -> Board {
    if mistaken.tick() > 0 || mistaken.carts().len() == right.carts().len() {
        return mistaken;
    }
    let renumbered = mistaken.carts().iter().map(|&cart| {
        let same = right.carts().iter().find(|it| it.position == cart.position);
        Cart { id: same.map_or(cart.id, |it| it.id), ..cart }
    });
    Board::new(&mistaken.track, 0, renumbered.collect(), &[])
}

/// The cell of a cart or a crash that differs between the two runs.
fn first_difference(right: &Board, wrong: &Replay<'_>) -> Option<Position> {
    let outward = |carts: &[Cart]| {
        let mut seen: Vec<(Position, u8)> =
            carts.iter().map(|cart| (cart.position, cart.heading as u8)).collect();
        seen.sort_unstable();
        seen
    };
    let (a, b) = (outward(right.carts()), outward(&wrong.carts()));
    let only_in = |one: &[(Position, u8)], other: &[(Position, u8)]| {
        one.iter().find(|cart| other.binary_search(cart).is_err()).map(|cart| cart.0)
    };
    let mistaken_crash = wrong.crashes.first().map(|crash| wrong.rails.position(crash.place));
    let other_crash = right
        .crashes()
        .first()
        .map(|crash| crash.position)
        .filter(|&at| Some(at) != mistaken_crash);
    only_in(&a, &b).or_else(|| only_in(&b, &a)).or(other_crash)
}
