//! What the views of a run agree on: the colours, and a curve's shape.

use crate::geometry::{Heading, Piece, Position};
use crate::map::Map;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The background of a dark picture.
pub const GROUND: Rgb = [17, 20, 28];
/// Rails.
pub const RAIL: Rgb = [70, 78, 98];
/// The mark of a crash.
pub const CRASH: Rgb = [240, 50, 60];
/// Lettering.
pub const INK: Rgb = [255, 255, 255];

/// One for each cart of a puzzle input, all bright on a dark ground and none the red of a crash.
const CART_COLOURS: [Rgb; 17] = [
    [255, 214, 10],
    [64, 200, 255],
    [96, 230, 110],
    [255, 121, 220],
    [255, 159, 50],
    [170, 140, 255],
    [40, 235, 200],
    [205, 250, 70],
    [255, 176, 170],
    [100, 150, 255],
    [245, 235, 180],
    [215, 100, 255],
    [170, 245, 215],
    [210, 165, 95],
    [190, 220, 255],
    [140, 190, 60],
    [235, 195, 255],
];

/// Darker colours of about the same hues. Each has a contrast of at least 4.5 to 1 on white, which
/// WCAG asks of small text.
const CART_COLOURS_ON_WHITE: [Rgb; 17] = [
    [158, 104, 0],
    [0, 115, 200],
    [20, 130, 50],
    [200, 30, 150],
    [195, 82, 0],
    [110, 70, 220],
    [0, 128, 125],
    [100, 125, 0],
    [150, 85, 80],
    [30, 55, 175],
    [110, 100, 60],
    [150, 20, 190],
    [40, 95, 80],
    [115, 60, 10],
    [70, 100, 135],
    [55, 85, 10],
    [125, 85, 150],
];

/// The colour of the cart with this number, on a dark ground.
pub fn cart_colour(id: u32) -> Rgb {
    Theme::Dark.colours().cart(id)
}

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Bright on nearly black, for a screen.
    #[default]
    Dark,
    /// Dark on white, for slides and print.
    Light,
}

#[derive(Debug)]
pub(super) struct Colours {
    pub ground: Rgb,
    pub rail: Rgb,
    pub crash: Rgb,
    pub ink: Rgb,
    pub carts: [Rgb; 17],
}

impl Theme {
    pub(super) fn colours(self) -> &'static Colours {
        match self {
            Self::Dark => {
                &Colours { ground: GROUND, rail: RAIL, crash: CRASH, ink: INK, carts: CART_COLOURS }
            }
            Self::Light => &Colours {
                ground: [255, 255, 255],
                rail: [184, 190, 202],
                crash: [215, 25, 40],
                ink: GROUND,
                carts: CART_COLOURS_ON_WHITE,
            },
        }
    }
}

impl Colours {
    pub fn cart(&self, id: u32) -> Rgb {
        self.carts[id as usize % self.carts.len()]
    }
}

/// From `a` at 0 to `b` at 1.
pub(super) fn blend(a: Rgb, b: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(a[channel]) * (1.0 - share) + f32::from(b[channel]) * share) as u8
    })
}

/// The two sides that a curve joins in its western arc, and in its eastern one.
pub fn arcs(curve: Piece) -> [[Heading; 2]; 2] {
    let (west, east) = match curve {
        Piece::Slash => (Heading::North, Heading::South),
        _ => (Heading::South, Heading::North),
    };
    [[Heading::West, west], [Heading::East, east]]
}

/// Which of a curve's [`arcs`] have rails leading to them.
///
/// This is for the eye only. To a cart a curve is a mirror, whatever its neighbours are.
pub fn used_arcs(map: &Map, at: Position) -> [bool; 2] {
    // A curve among curves shows no sign of its own. But along a row, curves that join take turns
    // to use their east and west arcs, so the nearest cell to the west that shows a sign decides.
    const LOOK_BACK: u32 = 64;
    for steps in 0..LOOK_BACK.min(at.x.saturating_add(1)) {
        let here = Position { x: at.x - steps, ..at };
        let Some(curve @ (Piece::Slash | Piece::Backslash)) = map.piece(here) else {
            return [steps % 2 == 0, steps % 2 == 1];
        };
        let leads_in = |&side: &Heading| {
            let piece = here.neighbour(side).and_then(|cell| map.piece(cell));
            piece == Some(Piece::Junction) || piece == Some(side.straight())
        };
        match arcs(curve).map(|sides| sides.iter().any(leads_in)) {
            [false, false] => {}
            used if steps == 0 => return used,
            [_, east] => return [east == (steps % 2 == 1), east != (steps % 2 == 1)],
        }
    }
    [at.x % 2 == 1, at.x.is_multiple_of(2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cart_of_the_light_theme_is_readable_on_white() {
        for colour in Theme::Light.colours().carts {
            let [red, green, blue] =
                colour.map(|level| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4));
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            assert!(1.05 / (luminance + 0.05) >= 4.5, "{colour:?}");
        }
    }
}
