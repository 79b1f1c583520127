//! Pictures. A [`Scene`] says what to show, a [`Sheet`] turns it into shapes, and each format only
//! writes those shapes down.

mod animation;
mod formats;
mod lettering;
mod scene;
mod sheet;

use anyhow::Result;
use tiny_skia::Path;

pub use animation::animation;
pub use scene::Scene;
pub use sheet::Sheet;

use crate::look::Rgb;

const GROUND: Rgb = [17, 20, 28];
const RAIL: Rgb = [70, 78, 98];
const CRASH: Rgb = [240, 50, 60];
const INK: Rgb = [255, 255, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Gif,
}

/// A path in pixels, drawn with a round pen or else filled.
#[derive(Clone, Debug)]
pub struct Shape {
    path: Path,
    colour: Rgb,
    pen_width: Option<f32>,
}

/// The bytes of an SVG or PNG file.
pub fn still(sheet: &Sheet<'_>, format: Format, scene: &Scene<'_>) -> Result<Vec<u8>> {
    let shapes = [sheet.rails(), sheet.overlay(scene)].concat();
    match format {
        Format::Svg => Ok(formats::svg(sheet.size(), &shapes)?.into_bytes()),
        _ => formats::png(&formats::raster(sheet.size(), &shapes)?),
    }
}

/// From `a` at 0 to `b` at 1.
fn blend(a: Rgb, b: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(a[channel]) * (1.0 - share) + f32::from(b[channel]) * share) as u8
    })
}
