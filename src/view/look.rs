//! What the views of a run agree on: the colours, and a curve's shape.

use crate::geometry::{Heading, Piece, Position};
use crate::map::Map;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The background of a picture.
pub const GROUND: Rgb = [17, 20, 28];
/// Rails.
pub const RAIL: Rgb = [70, 78, 98];
/// The mark of a crash.
pub const CRASH: Rgb = [240, 50, 60];
/// Lettering.
pub const INK: Rgb = [255, 255, 255];

/// One for each cart of a puzzle input, all bright on a dark ground and none the red of a crash.
pub(super) const CART_COLOURS: [Rgb; 17] = [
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

/// The colour of the cart with this number.
pub fn cart_colour(id: u32) -> Rgb {
    CART_COLOURS[id as usize % CART_COLOURS.len()]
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
