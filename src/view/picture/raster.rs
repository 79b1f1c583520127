//! Shapes as pixels.

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Point, Stroke, Transform};

use super::shape::{Shape, Sheet};
use crate::view::look::Rgb;

/// Past this many dots, which take 4 MiB, all sprites are forgotten and made again when needed.
const MOST_DOTS: usize = 350_000;
/// A path with more points than this is seldom repeated, so its sprite is not kept.
const MOST_POINTS: usize = 200;

/// A pixel of a shape, counted from the one that has the shape's origin, and how much of it the
/// shape covers, up to 255.
type Dot = (i32, i32, u8);

/// The pixels of shapes already drawn. A crowd repeats a few shapes millions of times, and
/// rasterising each afresh would take most of the time.
#[derive(Default)]
pub struct Sprites {
    known: FxHashMap<Vec<u32>, Vec<Dot>>,
    dots: usize,
    /// All that decides the pixels of the latest shape. It is kept to save an allocation.
    key: Vec<u32>,
}

/// A sheet of any kind of pixel: colours for a PNG, or palette indices for a GIF.
pub struct Raster<'a, P, F> {
    pub pixels: &'a mut [P],
    pub width: usize,
    /// Gives the pixel that results when a colour covers so much of one, up to 255.
    pub cover: F,
    pub sprites: &'a mut Sprites,
}

impl<P: Copy, F: Fn(P, Rgb, u8) -> P> Sheet for Raster<'_, P, F> {
    fn draw(&mut self, shape: &Shape, at: Point, colour: Rgb) {
        let Some(path) = &shape.path else { return };
        let (left, top) = (at.x as i32, at.y as i32);
        let offset = at - Point::from_xy(left as f32, top as f32);
        let mut stamp = |dots: &[Dot]| {
            for &(x, y, coverage) in dots {
                if let (Ok(x), Ok(y)) = (usize::try_from(left + x), usize::try_from(top + y))
                    && x < self.width
                    && let Some(pixel) = self.pixels.get_mut(y * self.width + x)
                {
                    *pixel = (self.cover)(*pixel, colour, coverage);
                }
            }
        };
        if path.points().len() > MOST_POINTS {
            return stamp(&rasterise(shape, offset).unwrap_or_default());
        }
        let Sprites { known, dots, key } = self.sprites;
        key.clear();
        key.extend([shape.pen_width.unwrap_or(0.0), offset.x, offset.y].map(f32::to_bits));
        key.push(path.len() as u32);
        key.extend(path.verbs().iter().map(|&verb| verb as u32));
        key.extend(path.points().iter().flat_map(|at| [at.x.to_bits(), at.y.to_bits()]));
        if let Some(sprite) = known.get(key) {
            return stamp(sprite);
        }
        let sprite = rasterise(shape, offset).unwrap_or_default();
        stamp(&sprite);
        if *dots > MOST_DOTS {
            (*known, *dots) = Default::default();
        }
        *dots += sprite.len();
        known.insert(key.clone(), sprite);
    }
}

/// The pixels of `shape` with its origin at `offset` within a pixel.
fn rasterise(shape: &Shape, offset: Point) -> Option<Vec<Dot>> {
    let path = shape.path.as_ref()?;
    // Two pixels more, for the offset and for soft edges.
    let reach = shape.pen_width.unwrap_or(0.0) / 2.0 + 2.0;
    let bounds = path.bounds().outset(reach, reach)?.round_out()?;
    let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
    let shift =
        Transform::from_translate(offset.x - bounds.x() as f32, offset.y - bounds.y() as f32);
    if let Some(width) = shape.pen_width {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let pen = Stroke { width, line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(path, &Paint::default(), &pen, shift, None);
    } else {
        pixmap.fill_path(path, &Paint::default(), FillRule::Winding, shift, None);
    }
    let mut dots = Vec::new();
    for (y, row) in (bounds.y()..).zip(pixmap.pixels().chunks(bounds.width() as usize)) {
        let covered = (bounds.x()..).zip(row).filter(|(_, pixel)| pixel.alpha() > 0);
        dots.extend(covered.map(|(x, pixel)| (x, y, pixel.alpha())));
    }
    Some(dots)
}

/// What `old` becomes when `new` covers so much of it, up to 255.
pub fn mix(old: Rgb, new: Rgb, coverage: u8) -> Rgb {
    let share = u16::from(coverage);
    std::array::from_fn(|c| {
        ((u16::from(old[c]) * (255 - share) + u16::from(new[c]) * share + 255) >> 8) as u8
    })
}

pub fn png(pixels: &[Rgb], (width, height): (u32, u32)) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::super::shape::disc;
    use super::*;

    #[test]
    fn a_shape_is_cut_off_at_the_edges() {
        let (pixels, sprites) = (&mut [[0; 3]; 400], &mut Sprites::default());
        let mut raster = Raster { pixels, width: 20, cover: mix, sprites };
        for corner in [0.0, 20.0] {
            raster.draw(&Shape::filled(disc(4.0)), Point::from_xy(corner, corner), [9; 3]);
        }
        assert_eq!([0, 19, 380, 399].map(|corner| pixels[corner][0]), [9, 0, 0, 9]);
    }
}
