//! Draws the map and the carts, close up or as an overview.

use minecart::view;
use minecart::{Heading, Map, Piece, Position};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Widget};

use super::camera::Camera;
use super::state::Player;

const TRAIL_LENGTH: usize = 40;
const RAIL: Style = Style::new().fg(Color::Indexed(242));
const DISTANT_RAIL: Style = Style::new().fg(Color::Indexed(240));
/// The frame round the part of the overview that the close-up shows.
const VIEW_FRAME: Style = Style::new().fg(Color::White);
const OLD_CRASH: Style = Style::new().fg(Color::Red);
pub const NEW_CRASH: Style = Style::new().fg(Color::White).bg(Color::Red).bold();

pub fn draw(player: &Player, buffer: &mut Buffer) {
    let camera = player.camera();
    for place in camera.area.intersection(buffer.area).positions() {
        let (column, row) = (f64::from(place.x), f64::from(place.y));
        let (symbol, style) = if player.is_overview {
            (distant_rail(player.playback.map(), &camera, column, row), DISTANT_RAIL)
        } else {
            (
                camera.cell_at(column, row).map_or(' ', |cell| rail(player.playback.map(), cell)),
                RAIL,
            )
        };
        buffer[place].set_char(symbol).set_style(style);
    }
    if player.is_overview {
        frame_close_up(player, &camera, buffer);
    }

    let mut mark = |at: Position, symbol: Option<char>, style: Style| {
        if let Some(cell) = camera.place_of(at).and_then(|place| buffer.cell_mut(place)) {
            cell.set_style(Style::reset().patch(style));
            symbol.map(|symbol| cell.set_char(symbol));
        }
    };
    let frame = player.playback.frame();
    if let Some(id) = player.playback.selected() {
        let style = Style::new().fg(colour(id)).bold();
        frame.base.trail(id).take(TRAIL_LENGTH).for_each(|cart| mark(cart.position, None, style));
    }
    // On a crowded map, all the old crashes would hide the rails.
    let past = &player.playback.crashes()
        [..player.playback.crashes().partition_point(|crash| crash.tick <= frame.base.tick())];
    past.iter().rev().take(20).for_each(|crash| mark(crash.position, Some('×'), OLD_CRASH));
    frame.shown.crashes().iter().for_each(|crash| mark(crash.position, Some('X'), NEW_CRASH));

    for cart in frame.shown.carts().iter().chain(&player.playback.selected_cart()) {
        let mut style = Style::new().fg(colour(cart.id)).bold();
        if Some(cart.id) == player.playback.selected() {
            style = style.reversed();
        }
        if frame.next == Ok(Some(cart.id)) && !player.playback.is_playing() {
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
    let [red, green, blue] = view::cart_colour(id).map(|level| level.saturating_sub(35) / 40);
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}

fn rail(map: &Map, at: Position) -> char {
    let curve = |[west, east, both]: [char; 3]| match view::used_arcs(map, at) {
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

/// One faint dot where a character stands for any rail. More would drown the carts on a dense map.
fn distant_rail(map: &Map, camera: &Camera, column: f64, row: f64) -> char {
    let mut samples = (0..16).map(|index| (f64::from(index % 4) / 4.0, f64::from(index / 4) / 4.0));
    let has_rail = |(x, y): (f64, f64)| {
        camera.cell_at(column + x, row + y).and_then(|cell| map.piece(cell)).is_some()
    };
    if samples.any(has_rail) { '·' } else { ' ' }
}

fn frame_close_up(player: &Player, overview: &Camera, buffer: &mut Buffer) {
    let corners =
        player.close_up().corners(player.playback.map()).map(|cell| overview.place_of(cell));
    if let [Some(first), Some(last)] = corners {
        let area = Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1);
        Block::bordered().border_style(VIEW_FRAME).render(area.intersection(buffer.area), buffer);
    }
}
