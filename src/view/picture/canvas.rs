//! The geometry of every picture: cells to pixels, and rails, trails, carts and crashes to shapes.

use tiny_skia::{PathBuilder, Point, Rect};

use super::error::{LONGEST_SIDE, MOST_CELLS, PictureError};
use super::lettering;
use super::scene::Scene;
use super::shape::{Shape, Sheet, arrowhead, bend, disc};
use super::{Format, Picture, RUN_UP};
use crate::geometry::{Cart, Heading, Piece, Position};
use crate::map::Map;
use crate::rules::Crash;
use crate::view::look::{self, Colours, INK, blend};
use crate::window::Window;

const MOST_PIXELS: f32 = 40e6;
const MOST_GIF_PIXELS: f32 = 4.2e6;
/// Above this many, crashes are dots without numbers, and nothing is enlarged to stand out.
const MOST_NUMBERED: usize = 99;
/// Up to this many carts in view have labels. A puzzle input has 17.
const MOST_LABELS: usize = 20;
const MARGIN: f32 = 24.0;
/// The room for each caption.
const LINE: f32 = 22.0;
const CAPTION_WIDTH: f32 = 220.0;
/// The caption of a picture of one crash is longer by this, as it names the carts.
const FOCUS_WIDTH: f32 = 110.0;
/// A trail fades in this many steps.
const FADES: usize = 5;

#[derive(Debug)]
pub struct Canvas<'a> {
    pub map: &'a Map,
    pub colours: &'static Colours,
    window: Window,
    /// Pixels to a cell.
    scale: f32,
    /// The crash that the picture is about, with its number from 1.
    pub focus: Option<(usize, Crash)>,
    no_spoilers: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a Picture, focus: Option<(usize, Crash)>) -> Result<Self, PictureError> {
        let &Picture { ref map, format, scale, theme, no_spoilers, .. } = picture;
        let window = match (&picture.window, focus, format) {
            (Some(window), ..) => window.clone(),
            (None, Some((_, crash)), Format::Gif) => Window::around(map, crash.position, RUN_UP),
            _ => Window::whole(map),
        };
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
        Ok(Self { map, colours: theme.colours(), window, scale, focus, no_spoilers })
    }

    pub fn size(&self) -> (u32, u32) {
        let height = self.window.rows.len() as f32 * self.scale + 2.0 * MARGIN;
        (self.width() as u32, (height + self.footer_lines() as f32 * LINE) as u32)
    }

    fn width(&self) -> f32 {
        (self.window.columns.len() as f32 * self.scale).max(self.crash_caption_width())
            + 2.0 * MARGIN
    }

    fn crash_caption_width(&self) -> f32 {
        CAPTION_WIDTH + if self.focus.is_some() { FOCUS_WIDTH } else { 0.0 }
    }

    /// The three captions share a line if they can.
    fn footer_lines(&self) -> u8 {
        if self.width() >= 2.0 * (CAPTION_WIDTH + MARGIN) + self.crash_caption_width() {
            1
        } else {
            3
        }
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
            sheet.draw(&Shape::stroked(path, width), Point::zero(), self.colours.rail);
        }
        for x in columns.clone() {
            let path = self.straights(rows.clone().map(|y| Position { x, y }), Heading::South);
            sheet.draw(&Shape::stroked(path, width), Point::zero(), self.colours.rail);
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
            for (id, cells) in &scene.trails {
                self.trail(sheet, *id, cells, fade, unit);
            }
        }
        self.crashes(sheet, scene, unit, is_sparse);
        self.carts(sheet, scene, unit, is_sparse);
        self.labels(sheet, scene, unit);
        self.footer(sheet, scene);
    }

    /// Each with its number in the run.
    fn crashes_in_view(&self, scene: &Scene<'_>) -> impl Iterator<Item = (usize, Crash)> {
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
                self.numbered_crash(sheet, self.centre(crash.position), radius, number);
                if crash.tick == scene.board.tick() {
                    sheet.draw(&ring, self.centre(crash.position), self.colours.crash);
                }
            }
            return;
        }
        let dot = Shape::filled(disc(0.4 * unit));
        for (_, crash) in self.crashes_in_view(scene) {
            sheet.draw(&dot, self.centre(crash.position), self.colours.crash);
        }
        // The crash that the caption names stands out even in a crowd.
        if let Some((number, crash)) = self.named_crash(scene)
            && self.window.contains(crash.position)
        {
            sheet.draw(
                &Shape::filled(disc(1.3 * radius)),
                self.centre(crash.position),
                self.colours.ink,
            );
            self.numbered_crash(sheet, self.centre(crash.position), radius, number);
        }
    }

    /// The crash that the picture is about, or else the first, once it has happened.
    fn named_crash(&self, scene: &Scene<'_>) -> Option<(usize, Crash)> {
        let number = self.focus.map_or(1, |(number, _)| number);
        Some((number, *scene.crashes.get(number - 1)?))
    }

    fn numbered_crash(&self, sheet: &mut dyn Sheet, centre: Point, radius: f32, number: usize) {
        let text = number.to_string();
        let height = radius * (2.2 / text.len() as f32).min(1.05);
        let corner = Point::from_xy(-lettering::width(&text, height) / 2.0, -height / 2.0);
        sheet.draw(&Shape::filled(disc(radius)), centre, self.colours.crash);
        sheet.draw(
            &Shape::stroked(lettering::write(&text, corner, height), height / 6.0),
            centre,
            INK,
        );
    }

    /// Writes "cart 3" beside each cart, as a bare number could be taken for that of a crash.
    fn labels(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>, unit: f32) {
        let is_focus = |id| self.focus.is_some_and(|(_, crash)| crash.carts.contains(&id));
        let are_few = self.carts_in_view(scene).nth(MOST_LABELS).is_none();
        let running = self.carts_in_view(scene).filter(|cart| are_few || is_focus(cart.id));
        let mut carts: Vec<_> = running.map(|cart| (cart.id, cart.position)).collect();
        // After their crash, the two carts have their labels on their trails, clear of its mark.
        for (id, cells) in &scene.trails {
            let cell = cells[((3.0 * unit / self.scale) as usize).min(cells.len() - 1)];
            if is_focus(*id) && scene.board.cart(*id).is_none() && self.window.contains(cell) {
                carts.push((*id, cell));
            }
        }
        // A label starts this far from its cart's centre, to be clear of a ring around it.
        let (gap, height) = (0.65 * unit.max(18.0), (0.35 * unit).max(10.0));
        let crashes =
            self.crashes_in_view(scene).take(MOST_NUMBERED).map(|(_, crash)| crash.position);
        let marks = crashes.chain(carts.iter().map(|cart| cart.1)).map(|cell| self.centre(cell));
        let mut taken: Vec<Rect> = marks
            .filter_map(|at| Rect::from_xywh(at.x, at.y, 0.0, 0.0)?.outset(gap, gap))
            .collect();
        for (id, cell) in carts {
            let (text, at) = (format!("cart {id}"), self.centre(cell));
            let width = lettering::width(&text, height);
            // Of the cart's four corners, the first where the label covers the fewest marks.
            let lefts = [at.x + gap, at.x - gap - width].map(|x| x.min(self.width() - width - 2.0));
            let tops = [at.y - gap - height - 1.0, at.y + gap + 1.0].map(|y| y.max(2.0));
            let places = lefts.map(|x| tops.map(|y| Rect::from_xywh(x.max(2.0), y, width, height)));
            let covered = |place: &Rect| taken.iter().filter_map(|it| it.intersect(place)).count();
            let Some(place) = places.into_iter().flatten().flatten().min_by_key(covered) else {
                continue;
            };
            taken.extend(place.outset(3.0, 3.0));
            // A rail between the letters would look like a minus sign, so a plate hides the rails.
            let mut plate = PathBuilder::new();
            plate.move_to(height / 2.0, height / 2.0);
            plate.line_to(width - height / 2.0, height / 2.0);
            let corner = Point::from_xy(place.x().round(), place.y().round());
            sheet.draw(&Shape::stroked(plate, 1.5 * height), corner, self.colours.ground);
            let letters =
                Shape::stroked(lettering::write(&text, Point::zero(), height), height / 7.0);
            sheet.draw(&letters, corner, self.colours.cart(id));
        }
    }

    fn carts(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>, unit: f32, is_sparse: bool) {
        let is_last = scene.last_cart.is_some();
        let stands_out = is_sparse || is_last;
        let size = if stands_out { unit.max(18.0) } else { unit };
        for cart in self.carts_in_view(scene) {
            let (centre, arrow) = (self.centre(cart.position), arrowhead(cart.heading, size));
            if stands_out {
                sheet.draw(&Shape::stroked(arrow.clone(), unit / 5.0), centre, self.colours.ground);
            }
            sheet.draw(&Shape::filled(arrow), centre, self.colours.cart(cart.id));
            if is_last {
                sheet.draw(
                    &Shape::stroked(disc(0.82 * size), size / 12.0),
                    centre,
                    self.colours.ink,
                );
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
        let colour =
            blend(self.colours.cart(id), self.colours.rail, fade as f32 / (FADES + 1) as f32);
        sheet.draw(&Shape::stroked(path, unit / 4.2), origin, colour);
    }

    /// The tick, and which marks are the named crash and the last cart.
    fn footer(&self, sheet: &mut dyn Sheet, scene: &Scene<'_>) {
        let (width, bottom) = (self.size().0 as f32, self.size().1 as f32);
        let top = bottom - 8.0 - self.footer_lines() as f32 * LINE;
        let starts = [0.0, CAPTION_WIDTH, CAPTION_WIDTH + self.crash_caption_width()];
        let place = |index: usize| match self.footer_lines() {
            1 => Point::from_xy(MARGIN + starts[index], top),
            _ => Point::from_xy(MARGIN, top + index as f32 * LINE),
        };
        let caption = |sheet: &mut dyn Sheet, text: String, index: usize| {
            let corner = place(index) + Point::from_xy(if index > 0 { 26.0 } else { 0.0 }, 0.0);
            let most = if index == 1 { self.crash_caption_width() } else { CAPTION_WIDTH };
            let room = (width - MARGIN - corner.x).min(most - 30.0);
            let height = (12.0 * room / lettering::width(&text, 12.0)).min(12.0);
            let letters = Shape::stroked(lettering::write(&text, Point::zero(), height), 1.5);
            sheet.draw(&letters, corner, blend(self.colours.ground, self.colours.ink, 0.75));
        };
        let at = |cell: Position| if self.no_spoilers { String::new() } else { format!(" {cell}") };
        let mark = Point::from_xy(8.0, 6.0);

        let during = if scene.is_whole_tick { "" } else { "during " };
        caption(sheet, format!("{during}tick {}", scene.board.tick()), 0);
        let carts = self.focus.map(|(_, Crash { carts: [a, b], .. })| format!("carts {a} and {b}"));
        if let Some((number, crash)) = self.named_crash(scene) {
            self.numbered_crash(sheet, place(1) + mark, 9.0, number);
            let text = match carts {
                Some(carts) if self.no_spoilers => format!("{carts} crash"),
                Some(carts) => format!("{carts} crash at {}", crash.position),
                None => format!("first crash{}", at(crash.position)),
            };
            caption(sheet, text, 1);
        } else if let Some(carts) = carts {
            caption(sheet, carts, 1);
        }
        if let Some(cart) = scene.last_cart {
            let arrow = Shape::filled(arrowhead(cart.heading, 11.0));
            sheet.draw(&Shape::stroked(disc(9.0), 1.5), place(2) + mark, self.colours.ink);
            sheet.draw(&arrow, place(2) + mark, self.colours.cart(cart.id));
            caption(sheet, format!("last cart{}", at(cart.position)), 2);
        }
        if let Some(progress) = scene.progress {
            let mut bar = PathBuilder::new();
            bar.move_to(0.0, bottom - 2.0);
            bar.line_to(progress * width, bottom - 2.0);
            sheet.draw(&Shape::stroked(bar, 4.0), Point::zero(), self.colours.rail);
        }
    }
}
