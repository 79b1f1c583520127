//! What a picture shows, gathered from the timeline.

use minecart::{Cart, Crash, Map, Position, Snapshot, Timeline};

use crate::look;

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
    pub trails: Vec<Trail>,
    /// All up to this tick, from the first.
    pub crashes: &'a [Crash],
    /// Where the run stands, from 0 to 1, for an animation's progress bar.
    pub progress: Option<f32>,
}

impl<'a> Scene<'a> {
    /// One tick, with the trails of the running carts and of those that have just crashed.
    pub fn moment(timeline: &mut Timeline, tick: u64, crashes: &'a [Crash], trail: usize) -> Self {
        let earlier = crashes.partition_point(|crash| crash.tick < tick);
        Self::gather(timeline, tick, crashes, earlier, trail)
    }

    /// The same, with the trails of all the carts that have crashed.
    pub fn whole_run(map: &Map, tick: u64, crashes: &'a [Crash], trail: usize) -> Self {
        Self::gather(&mut map.timeline(), tick, crashes, 0, trail)
    }

    fn gather(
        timeline: &mut Timeline,
        tick: u64,
        crashes: &'a [Crash],
        first_trailed: usize,
        trail: usize,
    ) -> Self {
        let crashes = &crashes[..crashes.partition_point(|crash| crash.tick <= tick)];
        let trailed = &crashes[first_trailed..];
        let mut trails = Vec::new();
        let length = |carts: usize| trail.min(MOST_TRAIL / carts.max(1));
        let trail_of = |snapshot: &Snapshot, id: u32, length: usize| {
            snapshot.trail(id).take(length).map(|cart| cart.position)
        };

        for in_one_tick in trailed.chunk_by(|a, b| a.tick == b.tick) {
            let Ok(before) = timeline.seek(in_one_tick[0].tick - 1) else { break };
            for crash in in_one_tick {
                for id in crash.carts {
                    let way_in = trail_of(&before, id, length(2 * trailed.len()));
                    let mut cells: Vec<Position> =
                        [crash.position].into_iter().chain(way_in).collect();
                    cells.dedup(); // A cart that is hit before its turn is there already.
                    trails.push(Trail { id, cells });
                }
            }
        }
        let mut carts = Vec::new();
        if let Some(now) = look::tick_as_far_as_it_gets(timeline, tick) {
            carts = now.carts().to_vec();
            let cells = |id: u32| trail_of(&now, id, length(carts.len()) + 1).collect();
            trails.extend(carts.iter().map(|cart| Trail { id: cart.id, cells: cells(cart.id) }));
        }
        Self { tick, carts, trails, crashes, progress: None }
    }
}
