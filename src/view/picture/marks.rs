//! The shapes that pictures are made of, each around the origin.

use tiny_skia::{PathBuilder, Point};

use super::lettering;
use super::shape::{Shape, Sheet};
use crate::geometry::Heading;
use crate::view::look::{CRASH, INK};

pub fn arrowhead(heading: Heading, unit: f32) -> PathBuilder {
    let (dx, dy) = heading.delta();
    let (dx, dy) = (dx as f32 * unit, dy as f32 * unit);
    let point = |ahead: f32, aside: f32| (ahead * dx - aside * dy, ahead * dy + aside * dx);
    let mut path = PathBuilder::new();
    let (x, y) = point(0.6, 0.0);
    path.move_to(x, y);
    for (x, y) in [point(-0.45, 0.48), point(-0.2, 0.0), point(-0.45, -0.48)] {
        path.line_to(x, y);
    }
    path.close();
    path
}

/// Goes on to `to`, in a round curve if the way there turns at `corner`.
pub fn bend(path: &mut PathBuilder, corner: Point, to: Point) {
    match path.last_point() {
        Some(from) if from.x != to.x && from.y != to.y => {
            path.quad_to(corner.x, corner.y, to.x, to.y)
        }
        _ => path.line_to(to.x, to.y),
    }
}

pub fn disc(radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, radius);
    path
}

pub fn numbered_crash(sheet: &mut dyn Sheet, centre: Point, radius: f32, number: u32) {
    let text = number.to_string();
    let height = radius * (2.2 / text.len() as f32).min(1.05);
    let corner = Point::from_xy(-lettering::width(&text, height) / 2.0, -height / 2.0);
    sheet.draw(&Shape::filled(disc(radius)), centre, CRASH);
    sheet.draw(&Shape::stroked(lettering::write(&text, corner, height), height / 6.0), centre, INK);
}
