//! Shapes as SVG text.

use std::fmt::{self, Write};

use tiny_skia::{PathSegment, Point};

use super::shape::{Shape, Sheet};
use crate::view::look::Rgb;

#[derive(Debug)]
pub struct Svg(String);

impl Svg {
    pub fn new((width, height): (u32, u32), ground: Rgb) -> Self {
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            hex(ground)
        ))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        (self.0 + "</svg>\n").into()
    }

    fn write(&mut self, shape: &Shape, at: Point, colour: Rgb) -> fmt::Result {
        let Some(path) = &shape.path else { return Ok(()) };
        let short = |length: f32| (length * 100.0).round() / 100.0;
        let xy = |point: Point| format!("{} {}", short(at.x + point.x), short(at.y + point.y));
        let (text, colour) = (&mut self.0, hex(colour));
        match shape.pen_width.map(short) {
            Some(pen) => write!(text, "<path stroke=\"{colour}\" stroke-width=\"{pen}\" d=\"")?,
            None => write!(text, "<path fill=\"{colour}\" d=\"")?,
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
        text.write_str("\"/>\n")
    }
}

impl Sheet for Svg {
    fn draw(&mut self, shape: &Shape, at: Point, colour: Rgb) {
        self.write(shape, at, colour).expect("writing to a string cannot fail");
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
