//! The ways to read a log, and how the likely ones are found.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{Field, Layout};
use super::follower::Follower;
use super::frames::Frames;
use crate::geometry::Position;
use crate::map::Map;

const MOST_CANDIDATES: usize = 600;
const MOST_READINGS: usize = 4;
const TICKS_TO_RESEMBLE: usize = 8;

/// One way to read the log, and how that is going.
#[derive(Clone, Debug)]
pub struct Reading {
    pub source: Source,
    /// Cells that come before the run, as from an example that is played first.
    to_skip: usize,
    pub follower: Follower,
    /// How many of its first cells are those of the true run, counting on past any fault.
    resemblance: usize,
}

#[derive(Clone, Debug)]
pub enum Source {
    Numbers(Layout),
    Frames(Frames),
}

impl Source {
    pub fn layout(&self) -> Option<Layout> {
        if let Self::Numbers(layout) = self { Some(*layout) } else { None }
    }

    fn read(&mut self, piece: &[u8], fields: &[Field], mut found: impl FnMut(Position, &[u8])) {
        match self {
            Self::Frames(frames) => frames.read(piece, found),
            Self::Numbers(layout) => {
                for pair in fields.windows(2) {
                    if let Some(cell) = layout.read(pair) {
                        found(cell, &piece[pair[1].end..]);
                    }
                }
            }
        }
    }
}

impl Reading {
    pub fn read(&mut self, piece: &[u8], fields: &[Field]) {
        self.source.read(piece, fields, |cell, after| match self.to_skip.checked_sub(1) {
            Some(left) => self.to_skip = left,
            None => self.follower.see(cell, after),
        });
    }

    /// `None` unless at least half of the first tick's carts come together somewhere.
    fn start(
        source: &Source,
        follower: &Follower,
        ticks: &[FxHashSet<Position>],
        piece: &[u8],
        fields: &[Field],
    ) -> Option<Self> {
        let mut cells = Vec::new();
        source.clone().read(piece, fields, |cell, _| cells.push(cell));
        let (carts, mut last_seen) = (ticks[0].len(), FxHashMap::default());
        let is_awaited = |(index, cell): (usize, &Position)| {
            ticks[0].contains(cell)
                && last_seen.insert(*cell, index).is_none_or(|last| index - last >= carts)
        };
        let awaited: Vec<bool> = cells.iter().enumerate().map(is_awaited).collect();
        let mut sums = vec![0];
        awaited
            .iter()
            .for_each(|&is_awaited| sums.push(sums[sums.len() - 1] + usize::from(is_awaited)));
        let together = |first: usize| sums[(first + carts).min(awaited.len())] - sums[first];
        let first = (0..awaited.len()).find(|&first| 2 * together(first) > carts)?;
        let to_skip = (first..first + carts)
            .take_while(|&later| later < awaited.len())
            .max_by_key(|&later| (together(later), Reverse(later)))?;
        let expected = ticks.iter().flat_map(|tick| std::iter::repeat_n(tick, tick.len()));
        let resemblance =
            expected.zip(&cells[to_skip..]).filter(|(tick, cell)| tick.contains(cell)).count();
        let mut reading =
            Self { source: source.clone(), to_skip, resemblance, follower: follower.clone() };
        reading.read(piece, fields);
        Some(reading)
    }
}

/// The best ways to read the start of a log, the best first, each having read it.
pub fn learn(map: &Map, piece: &[u8], fields: &[Field]) -> Vec<Reading> {
    let cells = |now: crate::Snapshot| now.carts().iter().map(|cart| cart.position).collect();
    let ticks: Vec<FxHashSet<Position>> =
        map.timeline().take(TICKS_TO_RESEMBLE + 1).map(cells).collect();
    let mut all = Vec::new();
    for first_tick in 0..ticks.len().min(2) {
        let (follower, ticks) = (Follower::new(map, first_tick as u64), &ticks[first_tick..]);
        let mut layouts = BTreeSet::new();
        for pair in fields.windows(2) {
            if layouts.len() < MOST_CANDIDATES {
                layouts.extend(Layout::candidates(pair, |cell| ticks[0].contains(&cell)));
            }
        }
        let sources =
            layouts.into_iter().map(Source::Numbers).chain([Source::Frames(Frames::new(map))]);
        let mut found = Vec::new();
        for reading in
            sources.filter_map(|source| Reading::start(&source, &follower, ticks, piece, fields))
        {
            keep_extremes(&mut found, reading);
        }
        all.extend(found);
    }
    // On a small map, other numbers can match a tick by chance, but not the ticks after it too.
    let best = all.iter().map(|reading| reading.resemblance).max().unwrap_or(0);
    all.retain(|reading| 3 * reading.resemblance >= 2 * best);
    all.sort_by_key(|reading| Reverse(reading.follower.progress()));
    all.truncate(MOST_READINGS);
    all
}

/// Of readings that take the same kind of pair, keeps those that do best, and of those the
/// most general and the most particular. They come in that order.
fn keep_extremes(kept: &mut Vec<Reading>, new: Reading) {
    let kind = |reading: &Reading| {
        reading.source.layout().map(|layout| (layout.separator, layout.is_row_first))
    };
    let merit = |reading: &Reading| (reading.resemblance, reading.follower.progress());
    let progress = merit(&new);
    kept.retain(|old| kind(old) != kind(&new) || merit(old) >= progress);
    let alike: Vec<usize> =
        (0..kept.len()).filter(|&index| kind(&kept[index]) == kind(&new)).collect();
    match alike[..] {
        [first, ..] if merit(&kept[first]) > progress => {}
        [_, second] => kept[second] = new,
        _ => kept.push(new),
    }
}
