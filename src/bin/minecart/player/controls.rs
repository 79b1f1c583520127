//! Keys and the mouse.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use minecart::view::Action;

use super::layout::Areas;
use super::state::{Mode, Player};

pub const HINTS: &str =
    "? help  q quit  space play  , . tick  < > move  p n crash  tab cart  o full map";

pub const HELP: [(&str, &str); 16] = [
    ("space", "play or pause"),
    ("+ -", "faster, slower"),
    (". ,", "go one tick forward, back"),
    ("> <", "move one cart forward, back"),
    ("n p", "go to the next, previous crash"),
    ("g", "go to a tick"),
    ("Home End", "go to the start, the end (also 0 and e)"),
    ("Tab Shift-Tab", "follow the next, previous cart"),
    ("c", "follow a cart by its number"),
    ("f", "start or stop following the selected cart"),
    ("arrows", "move the view (also h j k l; Shift is faster)"),
    ("o", "show the full map, or go back"),
    ("drag, wheel", "move the view"),
    ("click", "choose a cart, a crash, a tick or a place"),
    ("?", "show this help"),
    ("q", "quit (also Ctrl-C; Ctrl-Z suspends)"),
];

/// Quitting works from every prompt too.
pub fn is_quit(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        let is_ctrl_c =
            key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
        is_ctrl_c || key.code == KeyCode::Char('q')
    })
}

pub fn handle(player: &mut Player, event: &Event) {
    match *event {
        Event::Key(key) if key.kind != KeyEventKind::Release => press(player, key),
        Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => point(player, mouse),
        Event::Resize(width, height) => player.resize(Rect::new(0, 0, width, height)),
        _ => {}
    }
}

fn press(player: &mut Player, key: KeyEvent) {
    player.message = None;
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
            player.act(Action::GoToTick(digits.parse().unwrap_or(u64::MAX)));
        }
        Mode::AskingCart(digits) if !digits.is_empty() => {
            player.act(Action::Follow(digits.parse().unwrap_or(u32::MAX)));
        }
        _ => {}
    }
}

fn command(player: &mut Player, key: KeyEvent) {
    use KeyCode::{BackTab, Char, Down, End, Home, Left, Right, Tab, Up};

    let field = player.areas.field;
    let is_far = key.modifiers.contains(KeyModifiers::SHIFT) || player.is_overview;
    let (across, down) = if is_far { (field.width.into(), field.height.into()) } else { (4, 2) };
    match key.code {
        Char(' ') => player.act(Action::TogglePlay),
        Char('+' | '=') => player.act(Action::Faster),
        Char('-' | '_') => player.act(Action::Slower),
        Char('.') => player.act(Action::NextTick),
        Char(',') => player.act(Action::PreviousTick),
        Char('>') => player.act(Action::NextMove),
        Char('<') => player.act(Action::PreviousMove),
        Char('n') => player.act(Action::NextCrash),
        Char('p') => player.act(Action::PreviousCrash),
        Char('g') => player.mode = Mode::AskingTick(String::new()),
        Home | Char('0') => player.act(Action::GoToTick(0)),
        End | Char('e') => player.act(Action::GoToEnd),
        Tab => player.act(Action::FollowNext),
        BackTab => player.act(Action::FollowPrevious),
        Char('c') => player.mode = Mode::AskingCart(String::new()),
        Char('f') => player.act(Action::ToggleFollow),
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
            player.act(Action::GoToTick(player.tick_under(place.x - timeline.x)));
        }
        (MouseEventKind::Down(MouseButton::Left), _) if crash_list.contains(place) => {
            let index = player.first_listed() + usize::from(place.y - crash_list.y);
            player.act(Action::GoToCrash(index));
        }
        (MouseEventKind::Down(MouseButton::Left), _) if field.contains(place) => {
            click_map(player, place)
        }
        _ => {}
    }
}

fn click_map(player: &mut Player, place: Position) {
    let camera = player.camera();
    let carts = player.playback.frame().shown.carts();
    let clicked = carts.iter().find(|cart| camera.place_of(cart.position) == Some(place));
    if let Some(cart) = clicked {
        player.act(Action::Select(cart.id));
    }
    if player.is_overview {
        let cell = camera.cell_at(place.x.into(), place.y.into());
        player.act(Action::LookAt(cell.unwrap_or_default()));
        player.is_overview = false;
    } else {
        player.drag_from = Some(place);
    }
}
