use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use minecart::Position;
use minecart::view::Moment;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::state::Player;
use super::{controls, screen};
use crate::io::Input;

const MINE: &str = include_str!("../../../../examples/mine.txt");
const SMALL: &str = include_str!("../../../../examples/small.txt");

/// A player whose background work is done on the spot.
struct Rig {
    player: Player,
}

impl Rig {
    fn new(text: &str) -> Self {
        let input = Input { map: text.parse().unwrap(), name: "map.txt".into(), path: None };
        let mut rig = Self { player: Player::new(input, Rect::new(0, 0, 80, 24)) };
        rig.settle();
        rig
    }

    fn settle(&mut self) {
        while self.player.playback.work() {}
    }

    /// Types all the keys before any frame arrives, as a quick typist would.
    fn keys(&mut self, keys: &str) -> Moment {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                key => KeyCode::Char(key),
            };
            controls::handle(&mut self.player, &Event::Key(code.into()));
        }
        self.settle();
        self.player.playback.frame().moment
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        let event = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
        controls::handle(&mut self.player, &Event::Mouse(event));
        self.settle();
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        controls::handle(&mut self.player, &Event::Resize(width, height));
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(&self.player, frame, true)).unwrap();
        terminal.backend().to_string()
    }
}

#[test]
fn it_opens_just_before_the_first_crash() {
    insta::assert_snapshot!(Rig::new(MINE).screen(80, 24));
}

#[test]
fn the_overview_fits_the_whole_map() {
    let mut rig = Rig::new(MINE);
    rig.keys("on");
    insta::assert_snapshot!(rig.screen(80, 24));
}

#[test]
fn tight_curves_get_the_right_corners() {
    let screen = Rig::new("/\\/\\ /\\\n\\/\\/ \\/-\n      |").screen(40, 10);
    assert!(screen.contains("╭╮╭╮ ╭╮") && screen.contains("╰╯╰╯ ╰╭─"), "{screen}");
}

#[test]
fn ticks_step_both_ways_and_stop_at_the_ends() {
    let mut rig = Rig::new(SMALL);
    assert_eq!(rig.keys("0..,"), Moment::end_of(1));
    assert_eq!(rig.keys(",,,"), Moment::end_of(0));
    assert_eq!(rig.keys("g99999999999999999999\n.>"), Moment::end_of(u64::MAX));
}

#[test]
fn carts_step_one_at_a_time_across_ticks() {
    let mut rig = Rig::new("/>>->\\\n\\----/\n");
    assert_eq!(rig.keys(">"), Moment { tick: 0, moves: 1 });
    assert!(rig.screen(80, 24).contains("next to move: cart 2 at 4,0"));
    assert_eq!(rig.keys(">>"), Moment::end_of(2));
    assert_eq!(rig.keys("<<"), Moment { tick: 0, moves: 1 });
    assert_eq!(rig.keys("<<<"), Moment::end_of(0));
}

#[test]
fn crashes_are_visited_one_by_one_within_a_tick_too() {
    let mut rig = Rig::new("><>< >---<");
    let mut visit = |key: &str| (rig.keys(key).tick, rig.player.playback.crash_cursor());
    assert_eq!([visit("n"), visit("n"), visit("n")], [(1, Ok(0)), (1, Ok(1)), (2, Ok(2))]);
    assert_eq!([visit("n"), visit("p")], [(2, Ok(2)), (1, Ok(1))]);
}

#[test]
fn a_derailment_is_as_far_as_it_goes() {
    let mut rig = Rig::new(">---- >-");
    assert_eq!(rig.keys("g50\n"), Moment { tick: 1, moves: 2 });
    assert!(rig.screen(80, 24).contains("cart 1 leaves the track in tick 2"));
    assert_eq!(rig.keys("<"), Moment { tick: 1, moves: 1 });
}

#[test]
fn speeds_run_from_one_tick_a_second_to_the_whole_run_in_three() {
    let mut rig = Rig::new(MINE);
    let mut play = |keys: &str, frames: u32| {
        rig.keys(keys);
        for _ in 0..frames {
            rig.player.playback.pass_time(Duration::from_millis(125));
            rig.settle();
        }
        (rig.player.playback.frame().moment.tick, rig.player.playback.is_playing())
    };
    assert_eq!(play("0----- ", 16), (2, true));
    assert_eq!(play(&"+".repeat(20), 24), (minecart::solve(MINE).unwrap().final_tick(), false));
}

#[test]
fn a_followed_cart_stays_in_view_until_the_user_pans() {
    let mut rig = Rig::new(MINE);
    rig.keys("c7\ng2000\n");
    let cart = rig.player.playback.selected_cart().unwrap();
    assert!(cart.id == 7 && rig.player.camera().place_of(cart.position).is_some());
    rig.keys("h");
    assert!(!rig.player.playback.is_following());
}

#[test]
fn a_jump_keeps_the_selected_cart_in_view() {
    let mut rig = Rig::new(MINE);
    for keys in ["eg1200\n", "LLLJJJg600\n", "0"] {
        rig.keys(keys);
        let cart = rig.player.playback.selected_cart().unwrap();
        assert!(rig.player.camera().place_of(cart.position).is_some(), "{keys}");
    }
}

#[test]
fn without_colour_the_next_cart_is_still_underlined() {
    let rig = Rig::new("/>-<\\\n\\---/\n");
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| screen::draw(&rig.player, frame, false)).unwrap();
    let cells = &terminal.backend().buffer().content;
    assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert!(
        cells
            .iter()
            .any(|cell| cell.symbol() == "►" && cell.modifier.contains(Modifier::UNDERLINED))
    );
}

#[test]
fn the_mouse_pans_seeks_and_picks_a_crash() {
    let mut rig = Rig::new(MINE);
    let down = MouseEventKind::Down(MouseButton::Left);
    let Position { x, y } = rig.player.camera().middle();
    rig.mouse(down, 20, 10);
    rig.mouse(MouseEventKind::Drag(MouseButton::Left), 15, 12);
    assert_eq!(rig.player.camera().middle(), Position { x: x + 5, y: y - 2 });
    rig.mouse(down, 79, 22);
    assert_eq!(rig.player.playback.frame().moment.tick, rig.player.playback.span());
    rig.mouse(down, 60, rig.player.areas.crash_list.y + 2);
    assert_eq!(rig.player.playback.crash_cursor(), Ok(2));
}

#[test]
fn q_and_ctrl_c_quit_and_a_plain_c_does_not() {
    let quits = |key, modifiers| {
        controls::is_quit(&Event::Key(KeyEvent::new(KeyCode::Char(key), modifiers)))
    };
    assert!(quits('q', KeyModifiers::NONE) && quits('c', KeyModifiers::CONTROL));
    assert!(!quits('c', KeyModifiers::NONE));
}

#[test]
fn every_view_draws_at_any_size() {
    for (text, keys) in [(MINE, "?"), (MINE, "o"), ("-", "\tfoen"), (SMALL, "e\t")] {
        let mut rig = Rig::new(text);
        rig.keys(keys);
        for (width, height) in [(1, 1), (2, 2), (3, 30), (61, 4), (200, 60)] {
            assert_eq!(rig.screen(width, height).lines().count(), usize::from(height));
        }
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../../docs/watch.md");
    for (keys, action) in controls::HELP {
        assert!(manual.contains(&format!("| `{keys}` | {action} |")), "{keys}");
    }
}

#[test]
fn without_spoilers_no_cell_is_named() {
    let mut rig = Rig::new(MINE);
    rig.player.hides_cells = true;
    for keys in ["n", ",", "e"] {
        rig.keys(keys);
        let screen = rig.screen(80, 24).into_bytes();
        assert!(
            !screen.windows(3).any(|text| text[0].is_ascii_digit()
                && text[1] == b','
                && text[2].is_ascii_digit())
        );
    }
}
