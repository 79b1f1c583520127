//! Draws the map and the carts, close up or as an overview.

use minecart::{Heading, Map, Piece, Position};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::camera::Camera;
use super::state::Player;
use crate::look;

const TRAIL_LENGTH: usize = 40;
const RAIL: Style = Style::new().fg(Color::Indexed(242));
/// The part of the overview that the close-up shows.
const RAIL_IN_VIEW: Style = Style::new().fg(Color::Indexed(250));
const OLD_CRASH: Style = Style::new().fg(Color::Red);
pub const NEW_CRASH: Style = Style::new().fg(Color::White).bg(Color::Red).bold();

pub fn draw(player: &Player, buffer: &mut Buffer) {
    let (camera, close_up) = (player.camera(), player.close_up());
    for place in camera.area.intersection(buffer.area).positions() {
        let (column, row) = (f64::from(place.x), f64::from(place.y));
        let cell = camera.cell_at(column, row);
        let (symbol, style) = if player.is_overview {
            let is_in_view = cell.and_then(|cell| close_up.place_of(cell)).is_some();
            (
                braille(&player.map, &camera, column, row),
                if is_in_view { RAIL_IN_VIEW } else { RAIL },
            )
        } else {
            (cell.map_or(' ', |cell| rail(&player.map, cell)), RAIL)
        };
        buffer[place].set_char(symbol).set_style(style);
    }

    let mut mark = |at: Position, symbol: Option<char>, style: Style| {
        if let Some(cell) = camera.place_of(at).and_then(|place| buffer.cell_mut(place)) {
            cell.set_style(Style::reset().patch(style));
            symbol.map(|symbol| cell.set_char(symbol));
        }
    };
    let frame = &player.frame;
    if let Some(id) = player.selected {
        let style = Style::new().fg(colour(id)).bold();
        frame.base.trail(id).take(TRAIL_LENGTH).for_each(|cart| mark(cart.position, None, style));
    }
    // On a crowded map, all the old crashes would hide the rails.
    let past =
        &player.crashes[..player.crashes.partition_point(|crash| crash.tick <= frame.base.tick())];
    past.iter().rev().take(20).for_each(|crash| mark(crash.position, Some('×'), OLD_CRASH));
    frame.shown.crashes().iter().for_each(|crash| mark(crash.position, Some('X'), NEW_CRASH));

    for cart in frame.shown.carts().iter().chain(&player.selected_cart()) {
        let mut style = Style::new().fg(colour(cart.id)).bold();
        if Some(cart.id) == player.selected {
            style = style.reversed();
        }
        if frame.next == Ok(Some(cart.id)) && !player.is_playing {
            style = style.underlined();
        }
        mark(cart.position, Some(arrow(cart.heading)), style);
    }
    if let Err(derailment) = frame.next {
        mark(derailment.cart.position, None, NEW_CRASH);
    }
}

pub fn arrow(heading: Heading) -> char {
    ['▲', '►', '▼', '◄'][heading as usize]
}

/// A cart's colour in the 6×6×6 cube that every terminal with colour has.
pub fn colour(id: u32) -> Color {
    let [red, green, blue] = look::cart_colour(id).map(|level| level.saturating_sub(35) / 40);
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}

fn rail(map: &Map, at: Position) -> char {
    let curve = |[west, east, both]: [char; 3]| match look::used_arcs(map, at) {
        [true, false] => west,
        [false, true] => east,
        _ => both,
    };
    match map.piece(at) {
        None => ' ',
        Some(Piece::Horizontal) => '─',
        Some(Piece::Vertical) => '│',
        Some(Piece::Junction) => '┼',
        Some(Piece::Slash) => curve(['╯', '╭', '╱']),
        Some(Piece::Backslash) => curve(['╮', '╰', '╲']),
    }
}

/// A character with a dot for each of 2×4 sampled cells that holds a rail.
fn braille(map: &Map, camera: &Camera, column: f64, row: f64) -> char {
    const DOTS: [(f64, f64); 8] =
        [(0., 0.), (0., 1.), (0., 2.), (1., 0.), (1., 1.), (1., 2.), (0., 3.), (1., 3.)];
    let bits = DOTS.iter().rev().fold(0, |bits, (x, y)| {
        let cell = camera.cell_at(column + x / 2.0, row + y / 4.0);
        bits << 1 | u32::from(cell.and_then(|cell| map.piece(cell)).is_some())
    });
    char::from_u32(0x2800 + bits).filter(|_| bits > 0).unwrap_or(' ')
}
