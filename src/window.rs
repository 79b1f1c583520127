//! A part of a map.

use std::ops::Range;

use crate::geometry::Position;
use crate::map::Map;

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Window {
    /// The X of its cells.
    pub columns: Range<u32>,
    /// The Y of its cells.
    pub rows: Range<u32>,
}

impl Window {
    /// All of a map.
    pub fn whole(map: &Map) -> Self {
        Self { columns: 0..map.width(), rows: 0..map.height() }
    }

    /// The cells of a map that are up to `radius` from `centre` on each side.
    pub fn around(map: &Map, centre: Position, radius: u32) -> Self {
        let span = |middle: u32, length: u32| {
            let middle = middle.min(length - 1);
            middle.saturating_sub(radius)..middle.saturating_add(radius).min(length - 1) + 1
        };
        Self { columns: span(centre.x, map.width()), rows: span(centre.y, map.height()) }
    }

    /// Whether a cell is in it.
    pub fn contains(&self, at: Position) -> bool {
        self.columns.contains(&at.x) && self.rows.contains(&at.y)
    }

    /// Its cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| Position { x, y }))
    }
}
