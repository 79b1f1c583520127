//! Where things are on the screen.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

pub const INSIDE: Margin = Margin::new(1, 1);

/// `field`, `cart` and `crash_list` are the insides of their boxes.
#[derive(Clone, Copy, Debug)]
pub struct Areas {
    pub status: Rect,
    pub field: Rect,
    pub cart: Rect,
    pub crash_list: Rect,
    pub ending: Rect,
    pub timeline: Rect,
    pub footer: Rect,
}

impl Areas {
    pub fn of(screen: Rect) -> Self {
        let [status, middle, timeline, footer] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(screen);
        let side_width = if screen.width < 60 { 0 } else { (screen.width / 4).clamp(28, 36) };
        let [field, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(middle);
        let [cart, crashes, ending] = Layout::vertical([Length(5), Fill(1), Length(4)]).areas(side);
        let [field, cart, crash_list, ending] =
            [field, cart, crashes, ending].map(|area| area.inner(INSIDE));
        Self { status, field, cart, crash_list, ending, timeline, footer }
    }
}
