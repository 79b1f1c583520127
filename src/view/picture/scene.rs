//! What a picture shows, gathered from the timeline.

use std::ops::RangeInclusive;
use std::task::Poll;

use crate::board::Board;
use crate::geometry::{Cart, Position};
use crate::rules::{Crash, Derailment};
use crate::snapshot::{Partway, Snapshot};
use crate::task::pause;
use crate::timeline::Timeline;

/// Trails are shortened so that a scene has no more cells of them than this.
const MOST_TRAIL: usize = 400_000;

/// The part of a run that a picture is about.
pub struct Run {
    pub ticks: RangeInclusive<u64>,
    /// All from the start of the run to the end of those ticks, and maybe more.
    pub crashes: Vec<Crash>,
    /// The last tick, if a derailment or the moment asked for cuts it short.
    pub unfinished: Option<Partway>,
    /// How many cells of trail each cart has.
    pub trail: usize,
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub board: Board,
    /// Whether all moves of the board's tick have been made.
    pub is_whole_tick: bool,
    /// The answer to part 2, if this is the end of the tick that leaves one cart.
    pub last_cart: Option<Cart>,
    /// The number of each cart and the cells that it has been in, the latest first.
    pub trails: Vec<(u32, Vec<Position>)>,
    /// All so far, from the first.
    pub crashes: &'a [Crash],
    /// Where the run stands, from 0 to 1, for an animation's progress bar.
    pub progress: Option<f32>,
}

impl<'a> Scene<'a> {
    /// One tick of `run`, with trails behind the running carts, and behind those that crashed from
    /// tick `trailed_from` on.
    pub async fn gather(
        timeline: &mut Timeline,
        run: &'a Run,
        tick: u64,
        trailed_from: u64,
    ) -> Self {
        let crashes = &run.crashes[..run.crashes.partition_point(|crash| crash.tick <= tick)];
        let trailed = &crashes[crashes.partition_point(|crash| crash.tick < trailed_from)..];
        let mut trails = Vec::new();
        let length_for = |carts: usize| {
            Some(run.trail.min(MOST_TRAIL / carts.max(1))).filter(|&length| length > 0)
        };

        if let Some(length) = length_for(2 * trailed.len()) {
            for in_one_tick in trailed.chunk_by(|a, b| a.tick == b.tick) {
                let Ok(before) = seek(timeline, in_one_tick[0].tick - 1).await else { break };
                for crash in in_one_tick {
                    trails.extend(crash.carts.map(|id| trail(&before, id, crash.position, length)));
                }
            }
        }
        // In a tick that is not over, the trails go back from the end of the one before.
        let unfinished = run.unfinished.as_ref().filter(|_| tick == *run.ticks.end());
        let is_whole_tick = unfinished.is_none();
        let whole = seek(timeline, tick - u64::from(!is_whole_tick)).await;
        let whole = whole.expect("only the last tick of a run can derail");
        let board = unfinished.map_or_else(|| whole.clone().into(), |last| last.snapshot.clone());
        let carts = board.carts();
        if let Some(length) = length_for(carts.len()) {
            trails
                .extend(carts.iter().map(|cart| trail(&whole, cart.id, cart.position, length + 1)));
        }
        let is_end = is_whole_tick && crashes.last().map_or(0, |crash| crash.tick) == tick;
        let last_cart = if is_end && carts.len() == 1 { Some(carts[0]) } else { None };
        Self { board, is_whole_tick, last_cart, trails, crashes, progress: None }
    }
}

/// A trail that ends in `end`, where a cart that has not moved since `before` is already.
fn trail(before: &Snapshot, id: u32, end: Position, length: usize) -> (u32, Vec<Position>) {
    let mut cells = Vec::with_capacity(length + 1);
    cells.push(end);
    cells.extend(before.trail(id).take(length).map(|cart| cart.position));
    cells.dedup();
    (id, cells)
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
