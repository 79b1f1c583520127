//! Keys and the mouse.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::screen::{self, Areas};
use super::state::{Mode, Player};
use super::work::Moment;

pub const HINTS: &str =
    "? help  q quit  space play  , . tick  < > move  p n crash  tab cart  o overview";

pub const HELP: [(&str, &str); 16] = [
    ("space", "play or pause"),
    ("+ -", "faster, slower"),
    (". ,", "one tick forward, back"),
    ("> <", "one cart's move forward, back"),
    ("n p", "next, previous crash"),
    ("g", "go to a tick"),
    ("Home End", "go to the start, the end (also 0 and e)"),
    ("Tab Shift-Tab", "follow the next, previous cart"),
    ("c", "follow a cart by its number"),
    ("f", "follow the selected cart, or stop"),
    ("arrows", "pan (also h j k l; with Shift, by a screen)"),
    ("o", "overview of the whole map"),
    ("drag, wheel", "pan"),
    ("click", "a cart, a crash, the timeline or the overview"),
    ("?", "this help"),
    ("q", "quit (also Ctrl-C; Ctrl-Z suspends)"),
];

pub fn handle(player: &mut Player, event: &Event) {
    match *event {
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            (player.is_touched, player.message) = (true, None);
            press(player, key);
        }
        Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
            player.is_touched = true;
            point(player, mouse);
        }
        Event::Resize(width, height) => player.areas = Areas::of(Rect::new(0, 0, width, height)),
        _ => {}
    }
}

fn press(player: &mut Player, key: KeyEvent) {
    let is_ctrl_c = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    player.has_quit |= is_ctrl_c || key.code == KeyCode::Char('q');
    match (&mut player.mode, key.code) {
        (Mode::Watching, _) => command(player, key),
        (Mode::Help, _) | (_, KeyCode::Esc) => player.mode = Mode::Watching,
        (_, KeyCode::Enter) => answer(player),
        (Mode::AskingTick(digits) | Mode::AskingCart(digits), code) => match code {
            KeyCode::Char(digit @ '0'..='9') if digits.len() < 20 => digits.push(digit),
            KeyCode::Backspace => drop(digits.pop()),
            _ => {}
        },
    }
}

fn answer(player: &mut Player) {
    // Digits fail to parse only if there are too many.
    match std::mem::replace(&mut player.mode, Mode::Watching) {
        Mode::AskingTick(digits) if !digits.is_empty() => {
            player.jump_to(digits.parse().unwrap_or(u64::MAX));
        }
        Mode::AskingCart(digits) if !digits.is_empty() => {
            player.follow(digits.parse().unwrap_or(u32::MAX))
        }
        _ => {}
    }
}

fn command(player: &mut Player, key: KeyEvent) {
    use KeyCode::{BackTab, Char, Down, End, Home, Left, Right, Tab, Up};

    let (now, field) = (player.target, player.areas.field);
    let is_far = key.modifiers.contains(KeyModifiers::SHIFT) || player.is_overview;
    let (across, down) = if is_far { (field.width.into(), field.height.into()) } else { (4, 2) };
    match key.code {
        Char(' ') => player.is_playing ^= true,
        Char('+' | '=') => player.change_speed(true),
        Char('-' | '_') => player.change_speed(false),
        Char('.') => player.go_to(Moment::end_of(now.tick.saturating_add(1))),
        Char(',') => player.go_to(Moment::end_of(now.current_tick().saturating_sub(1))),
        Char('>') => player.go_to(Moment { moves: now.moves + 1, ..now }),
        Char('<') => player.go_to(Moment { moves: now.moves - 1, ..now }),
        Char('n') => {
            player.go_to_crash(Some(player.crash_cursor().map_or_else(|next| next, |on| on + 1)))
        }
        Char('p') => {
            player.go_to_crash(player.crash_cursor().unwrap_or_else(|next| next).checked_sub(1))
        }
        Char('g') => player.mode = Mode::AskingTick(String::new()),
        Home | Char('0') => player.jump_to(0),
        End | Char('e') => player.go_to_end(),
        Tab => player.follow_another(true),
        BackTab => player.follow_another(false),
        Char('c') => player.mode = Mode::AskingCart(String::new()),
        Char('f') => match player.selected_cart() {
            _ if player.is_following => player.is_following = false,
            Some(cart) => player.follow(cart.id),
            None => player.follow_another(true),
        },
        Left | Char('h' | 'H') => player.pan(-across, 0),
        Right | Char('l' | 'L') => player.pan(across, 0),
        Up | Char('k' | 'K') => player.pan(0, -down),
        Down | Char('j' | 'J') => player.pan(0, down),
        Char('o') => player.is_overview ^= true,
        Char('?') => player.mode = Mode::Help,
        _ => {}
    }
}

fn point(player: &mut Player, mouse: MouseEvent) {
    let place = Position::new(mouse.column, mouse.row);
    let Areas { field, crash_list, timeline, .. } = player.areas;
    match (mouse.kind, player.drag_from.take()) {
        (MouseEventKind::ScrollUp, _) => player.pan(0, -2),
        (MouseEventKind::ScrollDown, _) => player.pan(0, 2),
        (MouseEventKind::ScrollLeft, _) => player.pan(-4, 0),
        (MouseEventKind::ScrollRight, _) => player.pan(4, 0),
        (MouseEventKind::Drag(_), Some(from)) => {
            let back = |from: u16, to: u16| i32::from(from) - i32::from(to);
            player.pan(back(from.x, place.x), back(from.y, place.y));
            player.drag_from = Some(place);
        }
        (MouseEventKind::Down(_) | MouseEventKind::Drag(_), _) if timeline.contains(place) => {
            player.jump_to(screen::tick_under(player, place.x - timeline.x));
        }
        (MouseEventKind::Down(MouseButton::Left), _) if crash_list.contains(place) => {
            player.go_to_crash(Some(
                screen::first_listed(player) + usize::from(place.y - crash_list.y),
            ));
        }
        (MouseEventKind::Down(MouseButton::Left), _) if field.contains(place) => {
            click_map(player, place)
        }
        _ => {}
    }
}

fn click_map(player: &mut Player, place: Position) {
    let camera = player.camera();
    let carts = player.frame.shown.carts();
    let clicked = carts.iter().find(|cart| camera.place_of(cart.position) == Some(place));
    player.selected = clicked.map(|cart| cart.id).or(player.selected);
    if player.is_overview {
        player.look_at(camera.cell_at(place.x.into(), place.y.into()).unwrap_or_default());
        player.is_overview = false;
    } else {
        player.drag_from = Some(place);
    }
}
