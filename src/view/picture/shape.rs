//! Shapes, and the sheets that they are drawn on.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Stroke, Transform,
};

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

    pub fn paint(&self, pixmap: &mut Pixmap, at: Point, [red, green, blue]: Rgb) {
        let Some(path) = &self.path else { return };
        let (mut paint, shift) = (Paint::default(), Transform::from_translate(at.x, at.y));
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        match self.pen_width {
            Some(width) => {
                let pen = Stroke {
                    width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixmap.stroke_path(path, &paint, &pen, shift, None);
            }
            None => pixmap.fill_path(path, &paint, FillRule::Winding, shift, None),
        }
    }
}

/// A picture in the making. It takes shapes one by one, as a crowd has too many to collect.
pub trait Sheet {
    /// Draws `shape` over all before it, with its origin moved to `at`.
    fn draw(&mut self, shape: &Shape, at: Point, colour: Rgb);
}
