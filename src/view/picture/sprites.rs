//! Small shapes, rasterised once. A picture repeats a few of them, up to millions of times.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tiny_skia::{Pixmap, Point, Rect};

use super::shape::Shape;
use crate::view::look::INK;

/// A shape with more pixels than this in its bounding box is seldom repeated.
const LARGEST_SPRITE: f32 = 4_096.0;
/// Past this, all sprites are forgotten, and those still in use are made again.
const MOST_BYTES: usize = 4 << 20;

/// A pixel of a sprite, counted from the one that has the shape's origin.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub x: i32,
    pub y: i32,
    /// How much of the pixel the shape covers, up to 255.
    pub coverage: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Sprites {
    /// Which of the dots belong to each key.
    known: FxHashMap<Vec<u32>, Range<usize>>,
    dots: Vec<Dot>,
    bytes: usize,
    /// All that decides the pixels of the latest shape. It is kept to save an allocation.
    key: Vec<u32>,
}

impl Sprites {
    /// The pixels of `shape` with its origin `within_pixel`, or `None` if it is empty or too large.
    pub fn get(&mut self, shape: &Shape, within_pixel: Point) -> Option<&[Dot]> {
        let (path, pen_width) = (shape.path.as_ref()?, shape.pen_width.unwrap_or(0.0));
        // Two pixels more, for the place within a pixel and for soft edges.
        let (bounds, reach) = (path.bounds(), pen_width / 2.0 + 2.0);
        if (bounds.width() + 2.0 * reach) * (bounds.height() + 2.0 * reach) > LARGEST_SPRITE {
            return None;
        }

        self.key.clear();
        self.key.extend([pen_width, within_pixel.x, within_pixel.y].map(f32::to_bits));
        self.key.push(path.len() as u32);
        self.key.extend(path.verbs().iter().map(|&verb| verb as u32));
        self.key.extend(path.points().iter().flat_map(|at| [at.x.to_bits(), at.y.to_bits()]));
        let span = match self.known.get(&self.key) {
            Some(span) => span.clone(),
            None => self.remember(&rasterise(shape, within_pixel, bounds.outset(reach, reach)?)?),
        };
        Some(&self.dots[span])
    }

    fn remember(&mut self, dots: &[Dot]) -> Range<usize> {
        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.dots.clear();
            self.bytes = 0;
        }
        let span = self.dots.len()..self.dots.len() + dots.len();
        self.known.insert(self.key.clone(), span.clone());
        self.dots.extend(dots);
        self.bytes += size_of_val(&self.key[..]) + size_of_val(dots);
        span
    }
}

fn rasterise(shape: &Shape, within_pixel: Point, bounds: Rect) -> Option<Vec<Dot>> {
    let bounds = bounds.round_out()?;
    let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
    let corner = Point::from_xy(bounds.left() as f32, bounds.top() as f32);
    shape.paint(&mut pixmap, within_pixel - corner, INK);
    let mut dots = Vec::new();
    for (y, row) in (bounds.top()..).zip(pixmap.pixels().chunks(bounds.width() as usize)) {
        let covered = (bounds.left()..).zip(row).filter(|(_, pixel)| pixel.alpha() > 0);
        dots.extend(covered.map(|(x, pixel)| Dot { x, y, coverage: pixel.alpha() }));
    }
    Some(dots)
}
