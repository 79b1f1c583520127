//! What the terminal adds to the library's [`Playback`]: a layout, a prompt and a message.

use minecart::Position;
use minecart::view::{Action, Playback};
use ratatui::layout::{self, Rect};

use super::camera::Camera;
use super::layout::Areas;
use crate::io::Input;

/// What has the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Watching,
    Help,
    /// The digits typed so far.
    AskingTick(String),
    AskingCart(String),
}

#[derive(Debug)]
pub struct Player {
    pub playback: Playback,
    pub name: String,
    pub areas: Areas,
    pub is_overview: bool,
    /// Any cell on the screen could be an answer, or next to one.
    pub hides_cells: bool,
    pub drag_from: Option<layout::Position>,
    pub mode: Mode,
    /// Shown in place of the key hints until the next key.
    pub message: Option<String>,
}

impl Player {
    pub fn new(input: Input, screen: Rect) -> Self {
        let mut player = Self {
            playback: Playback::new(&input.map),
            name: input.name,
            areas: Areas::of(screen),
            is_overview: false,
            hides_cells: false,
            drag_from: None,
            mode: Mode::Watching,
            message: input.map.notes().first().map(ToString::to_string),
        };
        player.resize(screen);
        player
    }

    pub fn resize(&mut self, screen: Rect) {
        self.areas = Areas::of(screen);
        self.playback.set_view(self.areas.field.width.into(), self.areas.field.height.into());
    }

    pub fn act(&mut self, action: Action) {
        self.message = self.playback.act(action).map(|notice| notice.to_string());
    }

    pub fn name_cell(&self, cell: Position) -> String {
        if self.hides_cells { "?,?".into() } else { cell.to_string() }
    }

    pub fn pan(&mut self, dx: i32, dy: i32) {
        let Position { x, y } = self.close_up().middle();
        let cell = Position { x: x.saturating_add_signed(dx), y: y.saturating_add_signed(dy) };
        self.act(Action::LookAt(cell));
    }

    pub fn close_up(&self) -> Camera {
        Camera::close_up(self.playback.map(), self.areas.field, self.playback.centre())
    }

    pub fn camera(&self) -> Camera {
        if self.is_overview {
            Camera::overview(self.playback.map(), self.areas.field)
        } else {
            self.close_up()
        }
    }

    /// The index of the crash at the top of the list, which scrolls to keep the present in the middle.
    pub fn first_listed(&self) -> usize {
        let rows = usize::from(self.areas.crash_list.height);
        let present = self.playback.crash_cursor().unwrap_or_else(|next| next);
        present.saturating_sub(rows / 2).min(self.playback.crashes().len().saturating_sub(rows))
    }

    /// The tick that a column of the timeline bar ends on. The bar grows to hold the present.
    pub fn tick_under(&self, column: u16) -> u64 {
        let end = self.playback.span().max(self.playback.frame().shown.tick());
        let last_column = self.areas.timeline.width.saturating_sub(1).max(1);
        (u128::from(end) * u128::from(column) / u128::from(last_column)) as u64
    }
}
