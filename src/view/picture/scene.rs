//! What a picture shows, gathered from the timeline.

use std::task::Poll;

use crate::geometry::{Cart, Position};
use crate::rules::{Crash, Derailment};
use crate::snapshot::Snapshot;
use crate::task::pause;
use crate::timeline::Timeline;

/// Trails are shortened so that a scene has no more cells of them than this.
const MOST_TRAIL: usize = 400_000;

/// The cells that a cart has been in, the latest first.
#[derive(Clone, Debug)]
pub struct Trail {
    pub id: u32,
    pub cells: Vec<Position>,
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub tick: u64,
    pub carts: Vec<Cart>,
    /// The answer to part 2, if this is the tick that leaves one cart.
    pub last_cart: Option<Cart>,
    pub trails: Vec<Trail>,
    /// All up to this tick, from the first.
    pub crashes: &'a [Crash],
    /// Where the run stands, from 0 to 1, for an animation's progress bar.
    pub progress: Option<f32>,
}

impl<'a> Scene<'a> {
    /// One tick, with trails of `trail` cells behind the running carts, and behind those that
    /// crashed from tick `trailed_from` on.
    pub async fn gather(
        timeline: &mut Timeline,
        tick: u64,
        crashes: &'a [Crash],
        trailed_from: u64,
        trail: usize,
    ) -> Self {
        let crashes = &crashes[..crashes.partition_point(|crash| crash.tick <= tick)];
        let trailed = &crashes[crashes.partition_point(|crash| crash.tick < trailed_from)..];
        let mut trails = Vec::new();
        let length = |carts: usize| trail.min(MOST_TRAIL / carts.max(1));
        let trail_of = |snapshot: &Snapshot, id: u32, length: usize| {
            snapshot.trail(id).take(length).map(|cart| cart.position)
        };

        for in_one_tick in trailed.chunk_by(|a, b| a.tick == b.tick) {
            let Ok(before) = seek(timeline, in_one_tick[0].tick - 1).await else { break };
            for crash in in_one_tick {
                for id in crash.carts {
                    let way_in = trail_of(&before, id, length(2 * trailed.len()));
                    trails.push(Trail { id, cells: ending_in(crash.position, way_in) });
                }
            }
        }
        // If a derailment cuts the tick short, the trails go back from the tick before.
        let whole = match seek(timeline, tick).await {
            Ok(snapshot) => Some(snapshot),
            Err(derailment) => seek(timeline, derailment.tick - 1).await.ok(),
        };
        let carts = timeline.board_at(tick).carts().to_vec();
        let is_end = crashes.last().map_or(0, |crash| crash.tick) == tick
            && whole.as_ref().is_some_and(|whole| whole.tick() == tick);
        let last_cart = carts.first().copied().filter(|_| is_end && carts.len() == 1);
        if let Some(whole) = whole {
            trails.extend(carts.iter().map(|&Cart { id, position, .. }| {
                let way_here = trail_of(&whole, id, length(carts.len()) + 1);
                Trail { id, cells: ending_in(position, way_here) }
            }));
        }
        Self { tick, carts, last_cart, trails, crashes, progress: None }
    }
}

/// A trail that ends in `cell`, where a cart that has not moved in this tick is already.
fn ending_in(cell: Position, earlier: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut cells: Vec<Position> = [cell].into_iter().chain(earlier).collect();
    cells.dedup();
    cells
}

pub async fn seek(timeline: &mut Timeline, tick: u64) -> Result<Snapshot, Derailment> {
    loop {
        let step = timeline.step_towards(tick);
        pause().await;
        if let Poll::Ready(result) = step {
            return result;
        }
    }
}
