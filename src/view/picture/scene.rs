//! What a picture shows, gathered from the timeline.

use std::ops::Range;
use std::task::Poll;

use crate::board::Board;
use crate::geometry::{Cart, Position};
use crate::rules::{Crash, Derailment};
use crate::snapshot::Snapshot;
use crate::task::pause;
use crate::timeline::Timeline;

/// Trails are shortened so that a scene has no more cells of them than this.
const MOST_TRAIL: usize = 400_000;

/// The cells that carts have been in.
#[derive(Clone, Debug, Default)]
pub struct Trails {
    cells: Vec<Position>,
    /// The id of each cart, and which of the cells are its own.
    spans: Vec<(u32, Range<usize>)>,
}

impl Trails {
    /// The id of each cart and its cells, the latest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &[Position])> {
        self.spans.iter().map(|(id, span)| (*id, &self.cells[span.clone()]))
    }

    /// Adds a trail that ends in `end`, where a cart that has not moved in this tick is already.
    fn push(&mut self, id: u32, end: Position, earlier: impl Iterator<Item = Cart>) {
        let start = self.cells.len();
        self.cells.push(end);
        for Cart { position, .. } in earlier {
            if self.cells.last() != Some(&position) {
                self.cells.push(position);
            }
        }
        self.spans.push((id, start..self.cells.len()));
    }
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub tick: u64,
    pub board: Board,
    /// The answer to part 2, if this is the tick that leaves one cart.
    pub last_cart: Option<Cart>,
    pub trails: Trails,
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
        let mut trails = Trails::default();
        let length_for =
            |carts: usize| Some(trail.min(MOST_TRAIL / carts.max(1))).filter(|&length| length > 0);

        if let Some(length) = length_for(2 * trailed.len()) {
            for in_one_tick in trailed.chunk_by(|a, b| a.tick == b.tick) {
                let Ok(before) = seek(timeline, in_one_tick[0].tick - 1).await else { break };
                for crash in in_one_tick {
                    for id in crash.carts {
                        trails.push(id, crash.position, before.trail(id).take(length));
                    }
                }
            }
        }
        // If a derailment cuts the tick short, the trails go back from the tick before.
        let whole = match seek(timeline, tick).await {
            Ok(snapshot) => Some(snapshot),
            Err(derailment) => seek(timeline, derailment.tick - 1).await.ok(),
        };
        let board = timeline.board_at(tick);
        let carts = board.carts();
        let is_end = crashes.last().map_or(0, |crash| crash.tick) == tick
            && whole.as_ref().is_some_and(|whole| whole.tick() == tick);
        let last_cart = carts.first().copied().filter(|_| is_end && carts.len() == 1);
        if let Some((whole, length)) = whole.zip(length_for(carts.len())) {
            for cart in carts {
                trails.push(cart.id, cart.position, whole.trail(cart.id).take(length + 1));
            }
        }
        Self { tick, board, last_cart, trails, crashes, progress: None }
    }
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
