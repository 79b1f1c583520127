//! Which cell of the map is at which place on the screen.

use minecart::{Map, Position};
use ratatui::layout::{self, Rect};

/// A map laid over an area of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub area: Rect,
    /// The cell at the area's top left. Negative where a small map is centred.
    origin: [i64; 2],
    /// Cells to a character, across and down.
    scale: [f64; 2],
}

impl Camera {
    /// One cell to a character, with `centre` as near the middle as the map's edges allow.
    pub fn close_up(map: &Map, area: Rect, centre: Position) -> Self {
        let start = |centre: u32, length: u32, room: u16| {
            let spare = i64::from(length) - i64::from(room);
            if spare < 0 {
                spare / 2
            } else {
                (i64::from(centre) - i64::from(room / 2)).clamp(0, spare)
            }
        };
        let origin =
            [start(centre.x, map.width(), area.width), start(centre.y, map.height(), area.height)];
        Self { area, origin, scale: [1.0; 2] }
    }

    /// The whole map. A character is twice as high as it is wide, so it covers twice as many rows.
    pub fn overview(map: &Map, area: Rect) -> Self {
        let (width, height) = (f64::from(map.width()), f64::from(map.height()));
        let (columns, rows) = (f64::from(area.width.max(1)), f64::from(area.height.max(1)));
        let across = (width / columns).max(height / rows / 2.0).max(1.0);
        let scale = [across, (2.0 * across).min(height)];
        let margin = |length: f64, room: f64, scale: f64| {
            (((room - length / scale) / 2.0).floor() * scale) as i64
        };
        Self {
            area,
            origin: [-margin(width, columns, scale[0]), -margin(height, rows, scale[1])],
            scale,
        }
    }

    /// The cell at a point of the screen, given in characters. It may be beyond the map.
    pub fn cell_at(&self, column: f64, row: f64) -> Option<Position> {
        let along = |axis: usize, offset: f64| {
            u32::try_from(self.origin[axis] + (offset * self.scale[axis]) as i64).ok()
        };
        Some(Position {
            x: along(0, column - f64::from(self.area.x))?,
            y: along(1, row - f64::from(self.area.y))?,
        })
    }

    /// The top left and bottom right cells of the map that are in view.
    pub fn corners(&self, map: &Map) -> [Position; 2] {
        [0, 1].map(|side| {
            let along = |axis: usize, room: u16, length: u32| {
                let cells = (f64::from(room) * self.scale[axis]) as i64;
                (self.origin[axis] + side * (cells - 1).max(0)).clamp(0, i64::from(length) - 1)
                    as u32
            };
            Position {
                x: along(0, self.area.width, map.width()),
                y: along(1, self.area.height, map.height()),
            }
        })
    }

    pub fn middle(&self) -> Position {
        let (x, y) = (self.area.x + self.area.width / 2, self.area.y + self.area.height / 2);
        self.cell_at(x.into(), y.into()).unwrap_or_default()
    }

    /// The character that shows a cell, if it is in view.
    pub fn place_of(&self, at: Position) -> Option<layout::Position> {
        let along = |axis: usize, cell: u32, room: u16| {
            let offset = (i64::from(cell) - self.origin[axis]) as f64 / self.scale[axis];
            (0.0..f64::from(room)).contains(&offset).then_some(offset as u16)
        };
        let (x, y) = (along(0, at.x, self.area.width)?, along(1, at.y, self.area.height)?);
        Some(layout::Position::new(self.area.x + x, self.area.y + y))
    }
}
