//! The player's background work: listing the crashes, and fetching moments from the timeline.

use std::sync::mpsc::{self, Sender};
use std::thread;

use minecart::{Crash, Derailment, Map, Outcome, Snapshot, Timeline};

/// So many carts' moves after the end of a tick. In a request, `moves` may spill over either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub tick: u64,
    pub moves: i64,
}

impl Moment {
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
pub struct Frame {
    pub moment: Moment,
    /// The end of the last whole tick.
    pub base: Snapshot,
    /// The same, with the moves since.
    pub shown: Snapshot,
    /// The cart whose turn is next.
    pub next: Result<Option<u32>, Derailment>,
}

#[derive(Debug)]
pub enum News {
    Crashes(Vec<Crash>),
    Outcome(Outcome),
    /// The frame for a request, or the nearest one that exists.
    Frame(Moment, Frame),
}

/// Starts the threads, which end when `report` returns false or the process does.
pub fn start(map: &Map, report: impl Fn(News) -> bool + Clone + Send + 'static) -> Sender<Moment> {
    let (requests, queue) = mpsc::channel();
    let (mut timeline, report_frame) = (map.timeline(), report.clone());
    thread::spawn(move || {
        queue.iter().all(|asked| report_frame(News::Frame(asked, fetch(&mut timeline, asked))))
    });
    let map = map.clone();
    thread::spawn(move || list_crashes(&map, report));
    requests
}

pub fn list_crashes(map: &Map, mut report: impl FnMut(News) -> bool) {
    let mut crashes = map.crashes();
    while let Some(first) = crashes.next() {
        let known = crashes.size_hint().0;
        if !report(News::Crashes([first].into_iter().chain(crashes.by_ref().take(known)).collect()))
        {
            return;
        }
    }
    report(News::Outcome(crashes.outcome()));
}

pub fn fetch(timeline: &mut Timeline, Moment { mut tick, mut moves }: Moment) -> Frame {
    loop {
        let goes_back = moves < 0 && tick > 0;
        tick -= u64::from(goes_back);
        let base = match timeline.seek(tick) {
            Ok(base) => base,
            Err(derailment) => {
                (tick, moves) = (derailment.tick - 1, i64::MAX);
                continue;
            }
        };
        let wanted = if goes_back { usize::MAX } else { moves.max(0) as usize };
        let Some(partway) = base.partway(wanted) else {
            return Frame {
                moment: Moment::end_of(tick),
                shown: base.clone(),
                base,
                next: Ok(None),
            };
        };
        let made = partway.moves as i64;
        if goes_back {
            // With no carts left there are no moves to take back, only ticks.
            moves += made.max(1);
        } else if made > 0 && partway.next == Ok(None) {
            (tick, moves) = (tick + 1, moves - made);
        } else {
            let shown = if made == 0 { base.clone() } else { partway.snapshot };
            return Frame { moment: Moment { tick, moves: made }, base, shown, next: partway.next };
        }
    }
}
