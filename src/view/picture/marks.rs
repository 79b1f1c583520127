//! The shapes that pictures are made of.

use tiny_skia::{PathBuilder, Point};

use super::formats::Shape;
use super::lettering;
use crate::geometry::Heading;
use crate::view::look::{CRASH, INK, Rgb};

pub fn arrowhead(centre: Point, heading: Heading, unit: f32) -> PathBuilder {
    let (dx, dy) = heading.delta();
    let (dx, dy) = (dx as f32 * unit, dy as f32 * unit);
    let point = |ahead: f32, aside: f32| {
        (centre.x + ahead * dx - aside * dy, centre.y + ahead * dy + aside * dx)
    };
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

pub fn shape(path: PathBuilder, colour: Rgb, pen_width: Option<f32>) -> Option<Shape> {
    Some(Shape { path: path.finish()?, colour, pen_width })
}

pub fn disc(centre: Point, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.push_circle(centre.x, centre.y, radius);
    path
}

pub fn crash_mark(centre: Point, radius: f32, number: Option<u32>) -> impl Iterator<Item = Shape> {
    let label = number.and_then(|number| {
        let text = number.to_string();
        let height = radius * (2.2 / text.len() as f32).min(1.05);
        let corner = centre - Point::from_xy(lettering::width(&text, height) / 2.0, height / 2.0);
        shape(lettering::write(&text, corner, height), INK, Some(height / 6.0))
    });
    shape(disc(centre, radius), CRASH, None).into_iter().chain(label)
}
