//! The geometry of every picture: cells to pixels, and rails, trails, carts and crashes to shapes.

use tiny_skia::{PathBuilder, Point};

use super::Format;
use super::error::{LONGEST_SIDE, MOST_CELLS, PictureError};
use super::lettering;
use super::marks::{arrowhead, bend, disc, numbered_crash};
use super::scene::Scene;
use super::shape::{Shape, Sheet};
use crate::geometry::{Cart, Heading, Piece, Position};
use crate::map::Map;
use crate::rules::Crash;
use crate::view::look::{self, CRASH, GROUND, INK, RAIL, blend};
use crate::window::Window;

const MOST_PIXELS: f32 = 40e6;
const MOST_GIF_PIXELS: f32 = 4.2e6;
/// Above this many, crashes are dots without numbers, and nothing is enlarged to stand out.
const MOST_NUMBERED: usize = 99;
const MARGIN: f32 = 24.0;
/// The room for each caption.
const LINE: f32 = 22.0;
const CAPTION_WIDTH: f32 = 220.0;
/// A trail fades in this many steps.
const FADES: usize = 5;

#[derive(Debug)]
pub struct Canvas<'a> {
    pub map: &'a Map,
    window: Window,
    /// Pixels to a cell.
    scale: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(
        map: &'a Map,
        window: &Window,
        format: Format,
        scale: Option<u32>,
    ) -> Result<Self, PictureError> {
        let window = Window {
            columns: window.columns.start..window.columns.end.min(map.width()),
            rows: window.rows.start..window.rows.end.min(map.height()),
        };
        let (columns, rows) = (window.columns.len(), window.rows.len());
        let (longest, cells) = (columns.max(rows) as f32, columns as u64 * rows as u64);
        if cells == 0 {
            return Err(PictureError::Empty);
        }
        if cells > MOST_CELLS || longest > LONGEST_SIDE {
            return Err(PictureError::TooManyCells { columns, rows });
        }
        let (side, pixels) =
            if format == Format::Gif { (900.0, MOST_GIF_PIXELS) } else { (1_500.0, MOST_PIXELS) };
        let most = (LONGEST_SIDE / longest).min((pixels / cells as f32).sqrt()).floor();
        let scale = scale.map_or((side / longest).clamp(4.0, 40.0).floor().min(most), |scale| {
            scale.max(1) as f32
        });
        if scale > most {
            return Err(PictureError::ScaleTooLarge { most: most as u32 });
        }
        Ok(Self { map, window, scale })
    }

    pub fn size(&self) -> (u32, u32) {
        let height = self.window.rows.len() as f32 * self.scale + 2.0 * MARGIN;
        (self.width() as u32, (height + self.footer_lines() as f32 * LINE) as u32)
    }

    fn width(&self) -> f32 {
        (self.window.columns.len() as f32 * self.scale).max(CAPTION_WIDTH) + 2.0 * MARGIN
    }

    /// The three captions share a line if they can.
    fn footer_lines(&self) -> u8 {
        if self.width() >= 3.0 * CAPTION_WIDTH + 2.0 * MARGIN { 1 } else { 3 }
    }

    fn centre(&self, at: Position) -> Point {
        let along = |cell: u32, first: u32| {
            MARGIN + ((i64::from(cell) - i64::from(first)) as f32 + 0.5) * self.scale
        };
        Point::from_xy(along(at.x, self.window.columns.start), along(at.y, self.window.rows.start))
    }

    /// The middle of one side of a cell.
    fn edge(&self, at: Position, side: Heading) -> Point {
        let (dx, dy) = side.delta();
        self.centre(at) + Point::from_xy(dx as f32 * self.scale / 2.0, dy as f32 * self.scale / 2.0)
    }

    pub fn rails(&self, sheet: &mut dyn Sheet) {
        let Window { columns, rows } = &self.window;
        let width = (self.scale / 7.0).max(self.scale.min(3.0) / 3.0);
        // One shape for each row and column. A single path for all would be slow to fill, as the
        // rasteriser sorts every edge that crosses a row of pixels.
        for y in rows.clone() {
            let cells = columns.clone().map(|x| Position { x, y });
            let mut path = self.straights(cells.clone(), Heading::East);
            for at in cells {
                let Some(curve @ (Piece::Slash | Piece::Backslash)) = self.map.piece(at) else {
                    continue;
                };
                for (sides, _) in look::arcs(curve)
                    .into_iter()
                    .zip(look::used_arcs(self.map, at))
                    .filter(|arc| arc.1)
                {
                    let [from, to] = sides.map(|side| self.edge(at, side));
                    path.move_to(from.x, from.y);
                    bend(&mut path, self.centre(at), to);
                }
            }
            sheet.draw(&Shape::stroked(path, width), Point::zero(), RAIL);
        }
        for x in columns.clone() {
            let path = self.straights(rows.clone().map(|y| Position { x, y }), Heading::South);
            sheet.draw(&Shape::stroked(path, width), Point::zero(), RAIL);
        }
    }

    /// One line for each unbroken stretch of rail along a row or column.
    fn straights(&self, cells: impl Iterator<Item = Position>, way: Heading) -> PathBuilder {
        let runs_along = |at: &Position| {
            [Some(way.straight()), Some(Piece::Junction)].contains(&self.map.piece(*at))
        };
        let cells: Vec<Position> = cells.filter(runs_along).collect();
        let mut path = PathBuilder::new();
        for stretch in cells.chunk_by(|&a, &b| a.neighbour(way) == Some(b)) {
            let (from, to) =
                (self.edge(stretch[0], way.reversed()), self.edge(stretch[stretch.len() - 1], way));
            path.move_to(from.x, from.y);
            path.line_to(to.x, to.y);
        }
        path
    }

    /// All that moves, to be drawn over the rails.
    pub fn overlay(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>) {
        let is_sparse = self.crashes_in_view(scene).nth(MOST_NUMBERED).is_none()
            && self.carts_in_view(scene).nth(2 * MOST_NUMBERED + 1).is_none();
        // The size of a marker: a cell, but large enough to find if there is room.
        let unit = if is_sparse { self.scale.max(13.0) } else { self.scale.max(2.0) };

        for fade in (0..FADES).rev() {
            for (id, cells) in scene.trails.iter() {
                self.trail(sheet, id, cells, fade, unit);
            }
        }
        self.crashes(sheet, scene, unit, is_sparse);
        self.carts(sheet, scene, unit, is_sparse);
        self.footer(sheet, scene);
    }

    /// Each with its number in the run.
    fn crashes_in_view(&self, scene: &Scene<'_>) -> impl Iterator<Item = (u32, Crash)> {
        let crashes = (1..).zip(scene.crashes.iter().copied());
        crashes.filter(|(_, crash)| self.window.contains(crash.position))
    }

    fn carts_in_view(&self, scene: &Scene<'_>) -> impl Iterator<Item = Cart> {
        scene.board.carts().iter().copied().filter(|cart| self.window.contains(cart.position))
    }

    fn crashes(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>, unit: f32, is_sparse: bool) {
        let radius = (0.42 * unit).max(10.0);
        if is_sparse {
            let ring = Shape::stroked(disc(1.6 * radius), radius / 5.0);
            for (number, crash) in self.crashes_in_view(scene) {
                numbered_crash(sheet, self.centre(crash.position), radius, number);
                if crash.tick == scene.tick {
                    sheet.draw(&ring, self.centre(crash.position), CRASH);
                }
            }
            return;
        }
        let dot = Shape::filled(disc(0.4 * unit));
        for (_, crash) in self.crashes_in_view(scene) {
            sheet.draw(&dot, self.centre(crash.position), CRASH);
        }
        // The answers stand out even in a crowd.
        if let Some((1, first)) = self.crashes_in_view(scene).next() {
            sheet.draw(&Shape::filled(disc(1.3 * radius)), self.centre(first.position), INK);
            numbered_crash(sheet, self.centre(first.position), radius, 1);
        }
    }

    fn carts(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>, unit: f32, is_sparse: bool) {
        let is_last = scene.last_cart.is_some();
        let stands_out = is_sparse || is_last;
        let size = if stands_out { unit.max(18.0) } else { unit };
        for cart in self.carts_in_view(scene) {
            let (centre, arrow) = (self.centre(cart.position), arrowhead(cart.heading, size));
            if stands_out {
                sheet.draw(&Shape::stroked(arrow.clone(), unit / 5.0), centre, GROUND);
            }
            sheet.draw(&Shape::filled(arrow), centre, look::cart_colour(cart.id));
            if is_last {
                sheet.draw(&Shape::stroked(disc(0.82 * size), size / 12.0), centre, INK);
            }
        }
    }

    /// One of the [`FADES`] parts of a trail. Each cell is drawn from edge to edge, as its rail is.
    fn trail(&self, sheet: &mut dyn Sheet, id: u32, cells: &[Position], fade: usize, unit: f32) {
        let part = cells.len().div_ceil(FADES);
        let Some(&start) = cells.get(fade * part) else { return };
        // Measured from their own start, parts that take the same turns are the same shape.
        let origin = self.centre(start);
        let centre = |index: usize| self.centre(cells[index]) - origin;
        let between = |a: usize, b: usize| {
            let sum = centre(a) + centre(b);
            Point::from_xy(sum.x / 2.0, sum.y / 2.0)
        };
        let mut path = PathBuilder::with_capacity(part + 1, 2 * part + 1);
        for index in (fade * part..cells.len())
            .take(part)
            .filter(|&index| self.window.contains(cells[index]))
        {
            let from = between(index.saturating_sub(1), index);
            if path.last_point() != Some(from) {
                path.move_to(from.x, from.y);
            }
            bend(&mut path, centre(index), between(index, (index + 1).min(cells.len() - 1)));
        }
        let colour = blend(look::cart_colour(id), RAIL, fade as f32 / (FADES + 1) as f32);
        sheet.draw(&Shape::stroked(path, unit / 4.2), origin, colour);
    }

    /// The tick, and which marks are the two answers.
    fn footer(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>) {
        let (width, bottom) = (self.size().0 as f32, self.size().1 as f32);
        let top = bottom - 8.0 - self.footer_lines() as f32 * LINE;
        let place = |index: f32| match self.footer_lines() {
            1 => Point::from_xy(MARGIN + index * CAPTION_WIDTH, top),
            _ => Point::from_xy(MARGIN, top + index * LINE),
        };
        let caption = |sheet: &mut dyn Sheet, text: String, corner: Point| {
            let room = (width - MARGIN - corner.x).min(CAPTION_WIDTH - 30.0);
            let height = (12.0 * room / lettering::width(&text, 12.0)).min(12.0);
            let letters = Shape::stroked(lettering::write(&text, Point::zero(), height), 1.5);
            sheet.draw(&letters, corner, blend(GROUND, INK, 0.75));
        };
        let (mark, label) = (Point::from_xy(8.0, 6.0), Point::from_xy(26.0, 0.0));
        caption(sheet, format!("tick {}", scene.tick), place(0.0));
        if let Some(first) = scene.crashes.first() {
            numbered_crash(sheet, place(1.0) + mark, 9.0, 1);
            caption(sheet, format!("first crash {}", first.position), place(1.0) + label);
        }
        if let Some(cart) = scene.last_cart {
            let arrow = Shape::filled(arrowhead(cart.heading, 11.0));
            sheet.draw(&Shape::stroked(disc(9.0), 1.5), place(2.0) + mark, INK);
            sheet.draw(&arrow, place(2.0) + mark, look::cart_colour(cart.id));
            caption(sheet, format!("last cart {}", cart.position), place(2.0) + label);
        }
        if let Some(progress) = scene.progress {
            let mut bar = PathBuilder::new();
            bar.move_to(0.0, bottom - 2.0);
            bar.line_to(progress * width, bottom - 2.0);
            sheet.draw(&Shape::stroked(bar, 4.0), Point::zero(), RAIL);
        }
    }
}
