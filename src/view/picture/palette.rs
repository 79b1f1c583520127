//! The colours of a GIF.

use std::sync::OnceLock;

use super::raster::Pixel;
use crate::view::look::{CART_COLOURS, CRASH, GROUND, INK, RAIL, Rgb, blend};

/// The colours that pictures use and their blends, the same in every frame so that nothing flickers.
pub struct Palette {
    colours: Vec<Rgb>,
    /// The nearest of them to each colour of five bits a channel. Few of those are ever asked for.
    nearest: Vec<OnceLock<u8>>,
}

impl Palette {
    pub fn new() -> Self {
        let ramp = |from: Rgb, to: Rgb, steps: u8| {
            (1..=steps).map(move |step| blend(from, to, f32::from(step) / f32::from(steps)))
        };
        let mut colours = vec![GROUND];
        colours.extend(
            ramp(GROUND, RAIL, 6)
                .chain(ramp(GROUND, INK, 12))
                .chain(ramp(GROUND, CRASH, 6))
                .chain(ramp(CRASH, INK, 6)),
        );
        for cart in CART_COLOURS {
            colours.extend(ramp(RAIL, cart, 6).chain(ramp(GROUND, cart, 7).take(6)));
        }
        Self { colours, nearest: vec![OnceLock::new(); 1 << 15] }
    }

    /// The colour table of the file, filled up so that every index is valid.
    pub fn table(&self) -> Vec<u8> {
        let mut colours = self.colours.clone();
        colours.resize(256, GROUND);
        colours.into_flattened()
    }

    pub fn index(&self, [red, green, blue, _]: Pixel) -> u8 {
        let levels = [red >> 3, green >> 3, blue >> 3];
        let key = levels.iter().fold(0, |key, &level| key << 5 | usize::from(level));
        *self.nearest[key].get_or_init(|| self.nearest_to(levels.map(|level| level * 8 + 4)))
    }

    fn nearest_to(&self, wanted: Rgb) -> u8 {
        let distance = |colour: Rgb| {
            (0..3).map(|c| u32::from(colour[c].abs_diff(wanted[c])).pow(2)).sum::<u32>()
        };
        (0..self.colours.len()).min_by_key(|&index| distance(self.colours[index])).unwrap_or(0)
            as u8
    }
}
