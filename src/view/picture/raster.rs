//! Shapes as pixels.

use tiny_skia::{Pixmap, Point};

use super::error::PictureError;
use super::shape::{Shape, Sheet};
use super::sprites::{Dot, Sprites};
use crate::view::look::{GROUND, Rgb};

/// Red, green, blue and opacity. The ground is opaque, so premultiplied colours are the true ones.
pub type Pixel = [u8; 4];

#[derive(Clone, Debug)]
pub struct Raster {
    pixmap: Pixmap,
    sprites: Sprites,
}

impl Raster {
    pub fn new((width, height): (u32, u32)) -> Result<Self, PictureError> {
        let pixmap = Pixmap::new(width, height).ok_or(PictureError::Empty)?;
        let mut raster = Self { pixmap, sprites: Sprites::default() };
        let [red, green, blue] = GROUND;
        raster.pixels_mut().fill([red, green, blue, u8::MAX]);
        Ok(raster)
    }

    pub fn pixels(&self) -> &[Pixel] {
        self.pixmap.data().as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixmap.data()));
        written.map_err(PictureError::encoding)?;
        Ok(bytes)
    }
}

impl Sheet for Raster {
    fn draw(&mut self, shape: &Shape, at: Point, colour: Rgb) {
        let (left, top) = (at.x as i32, at.y as i32);
        let within_pixel = at - Point::from_xy(left as f32, top as f32);
        let Some(sprite) = self.sprites.get(shape, within_pixel) else {
            return shape.paint(&mut self.pixmap, at, colour);
        };
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        let pixels: &mut [Pixel] = self.pixmap.data_mut().as_chunks_mut().0;
        for &Dot { x, y, coverage } in sprite {
            let (x, y) = (left + x, top + y);
            if (0..width).contains(&x) && (0..height).contains(&y) {
                cover(&mut pixels[(y * width + x) as usize], colour, coverage);
            }
        }
    }
}

/// Rounds as tiny-skia does, so that a sprite looks like the shape painted afresh.
fn cover(pixel: &mut Pixel, colour: Rgb, coverage: u8) {
    let share = u16::from(coverage);
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = ((u16::from(*old) * (255 - share) + u16::from(new) * share + 255) >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::super::marks::{arrowhead, disc};
    use super::*;
    use crate::geometry::Heading;
    use crate::view::look::CRASH;

    #[test]
    fn sprites_look_like_shapes_painted_afresh() {
        let mut stamped = Raster::new((100, 40)).unwrap();
        let mut painted = stamped.clone();
        let arrow = || arrowhead(Heading::East, 10.0);
        let shapes =
            [Shape::filled(arrow()), Shape::stroked(arrow(), 2.0), Shape::filled(disc(4.0))];
        for (shape, x) in shapes.iter().zip([20.0, 50.0, 80.0]) {
            for at in [Point::from_xy(x, 10.0), Point::from_xy(x + 0.5, 30.5)] {
                stamped.draw(shape, at, CRASH);
                shape.paint(&mut painted.pixmap, at, CRASH);
            }
        }
        assert!(stamped.pixels().contains(&[240, 50, 60, 255]));
        assert!(stamped.pixels() == painted.pixels());
    }

    #[test]
    fn a_sprite_is_cut_off_at_the_edges() {
        let mut raster = Raster::new((20, 20)).unwrap();
        for corner in [0.0, 20.0] {
            raster.draw(&Shape::filled(disc(4.0)), Point::from_xy(corner, corner), CRASH);
        }
        let is_red = |x: usize, y: usize| raster.pixels()[20 * y + x].starts_with(&CRASH);
        assert!(is_red(0, 0) && is_red(19, 19) && !is_red(19, 0) && !is_red(0, 19));
    }
}
