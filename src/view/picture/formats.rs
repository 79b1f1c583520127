//! Shapes as SVG text and as pixels.

use std::fmt::{self, Write};

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathSegment, Pixmap, Point, Stroke, Transform,
};

use super::error::PictureError;
use crate::view::look::{GROUND, Rgb};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A still, in shapes.
    Svg,
    /// A still, in pixels.
    Png,
    /// An animation.
    Gif,
}

/// A path in pixels, drawn with a round pen or else filled.
#[derive(Clone, Debug)]
pub struct Shape {
    pub path: Path,
    pub colour: Rgb,
    pub pen_width: Option<f32>,
}

pub fn svg((width, height): (u32, u32), shapes: &[Shape]) -> Result<String, fmt::Error> {
    let hex = |[red, green, blue]: Rgb| format!("#{red:02x}{green:02x}{blue:02x}");
    let short = |length: f32| (length * 100.0).round() / 100.0;
    let xy = |point: Point| format!("{} {}", short(point.x), short(point.y));
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
        hex(GROUND)
    );
    for Shape { path, colour, pen_width } in shapes {
        match *pen_width {
            Some(pen) => write!(
                text,
                "<path stroke=\"{}\" stroke-width=\"{}\" d=\"",
                hex(*colour),
                short(pen)
            )?,
            None => write!(text, "<path fill=\"{}\" d=\"", hex(*colour))?,
        }
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => write!(text, "M{}", xy(to))?,
                PathSegment::LineTo(to) => write!(text, "L{}", xy(to))?,
                PathSegment::QuadTo(via, to) => write!(text, "Q{} {}", xy(via), xy(to))?,
                PathSegment::CubicTo(a, b, to) => write!(text, "C{} {} {}", xy(a), xy(b), xy(to))?,
                PathSegment::Close => text.push('Z'),
            }
        }
        text.push_str("\"/>\n");
    }
    Ok(text + "</svg>\n")
}

pub fn raster((width, height): (u32, u32), shapes: &[Shape]) -> Result<Pixmap, PictureError> {
    let mut pixmap = Pixmap::new(width, height).ok_or(PictureError::Empty)?;
    pixmap.fill(opaque(GROUND));
    paint(&mut pixmap, shapes);
    Ok(pixmap)
}

/// The ground is opaque, so the pixmap's premultiplied colours are the true ones.
pub fn png(pixmap: &Pixmap) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixmap.data()));
    written.map_err(PictureError::encoding)?;
    Ok(bytes)
}

pub fn paint(pixmap: &mut Pixmap, shapes: &[Shape]) {
    for Shape { path, colour, pen_width } in shapes {
        let mut paint = Paint::default();
        paint.set_color(opaque(*colour));
        match *pen_width {
            Some(width) => {
                let pen = Stroke {
                    width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixmap.stroke_path(path, &paint, &pen, Transform::identity(), None);
            }
            None => pixmap.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None),
        }
    }
}

fn opaque([red, green, blue]: Rgb) -> Color {
    Color::from_rgba8(red, green, blue, 255)
}
