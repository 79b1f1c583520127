//! Shapes, and the sheets that they are drawn on.

use tiny_skia::{Path, PathBuilder, Point};

use crate::geometry::Heading;
use crate::view::look::Rgb;

/// A path in pixels, drawn with a round pen or else filled.
#[derive(Clone, Debug)]
pub struct Shape {
    /// `None` if there is nothing to draw.
    pub path: Option<Path>,
    pub pen_width: Option<f32>,
}

impl Shape {
    pub fn filled(path: PathBuilder) -> Self {
        Self { path: path.finish(), pen_width: None }
    }

    pub fn stroked(path: PathBuilder, pen_width: f32) -> Self {
        Self { path: path.finish(), pen_width: Some(pen_width) }
    }
}

/// A picture in the making. It takes shapes one by one, as a crowd has too many to collect.
pub trait Sheet {
    /// Draws `shape` over all before it, with its origin moved to `at`.
    fn draw(&mut self, shape: &Shape, at: Point, colour: Rgb);
}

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
