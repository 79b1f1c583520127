//! What a picture shows, gathered from the timeline.

use std::ops::Range;
use std::task::Poll;

use crate::board::Board;
use crate::geometry::{Cart, Position};
use crate::rules::{Crash, Derailment};
use crate::snapshot::Snapshot;
use crate::task::pause;
use crate::timeline::Timeline;
use crate::view::Moment;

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

/// The part of a run that a picture is about.
pub struct Run {
    /// The first and the last tick.
    pub from: u64,
    pub to: u64,
    /// All from the start of the run up to `to`, and maybe more.
    pub crashes: Vec<Crash>,
    /// The derailment in tick `to`.
    pub derailment: Option<Derailment>,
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
    pub trails: Trails,
    /// All so far, from the first.
    pub crashes: &'a [Crash],
    /// Where the run stands, from 0 to 1, for an animation's progress bar.
    pub progress: Option<f32>,
}

impl<'a> Scene<'a> {
    /// One moment, with trails behind the running carts, and behind those that crashed from tick
    /// `trailed_from` on.
    pub async fn gather(
        timeline: &mut Timeline,
        run: &'a Run,
        moment: Moment,
        trailed_from: u64,
    ) -> Self {
        let tick = moment.current_tick();
        let before = |tick: u64| run.crashes.partition_point(|crash| crash.tick < tick);
        let mut so_far = run.crashes.partition_point(|crash| crash.tick <= tick);
        // In a tick that is not over, the trails go back from the end of the one before.
        let mut unfinished = None;
        if moment.moves > 0 || run.derailment.is_some_and(|off| off.tick == tick) {
            let moves = if moment.moves > 0 { moment.moves.try_into().ok() } else { None };
            let start = seek(timeline, tick - 1).await.ok();
            unfinished = start
                .and_then(|start| start.partway(moves.unwrap_or(usize::MAX)))
                .filter(|partway| partway.next != Ok(None));
        }
        if let Some(partway) = &unfinished {
            so_far = so_far.min(before(tick) + partway.snapshot.crashes().len());
        }
        let (crashes, is_whole_tick) = (&run.crashes[..so_far], unfinished.is_none());

        let mut trails = Trails::default();
        let length_for = |carts: usize| {
            Some(run.trail.min(MOST_TRAIL / carts.max(1))).filter(|&length| length > 0)
        };
        let trailed = &crashes[before(trailed_from).min(so_far)..];
        if let Some(length) = length_for(2 * trailed.len()) {
            for in_one_tick in trailed.chunk_by(|a, b| a.tick == b.tick) {
                let Ok(start) = seek(timeline, in_one_tick[0].tick - 1).await else { break };
                for crash in in_one_tick {
                    for id in crash.carts {
                        trails.push(id, crash.position, start.trail(id).take(length));
                    }
                }
            }
        }
        let whole = seek(timeline, tick - u64::from(!is_whole_tick)).await;
        let whole = whole.expect("a run ends at its derailment");
        let board = unfinished.map_or_else(|| whole.clone().into(), |partway| partway.snapshot);
        let carts = board.carts();
        if let Some(length) = length_for(carts.len()) {
            for cart in carts {
                trails.push(cart.id, cart.position, whole.trail(cart.id).take(length + 1));
            }
        }
        let is_end = is_whole_tick && crashes.last().map_or(0, |crash| crash.tick) == tick;
        let last_cart = if is_end && carts.len() == 1 { Some(carts[0]) } else { None };
        Self { board, is_whole_tick, last_cart, trails, crashes, progress: None }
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
