//! One tick as it should go and as it went, drawn side by side and told in words.

use std::fmt;

use super::{INDENT, WIDTH};
use crate::board::Board;
use crate::check::compare::Difference;
use crate::check::mistakes::{Divergence, Theory};
use crate::geometry::{Cart, Position};
use crate::map::Map;
use crate::window::Window;

/// A map with no longer side is drawn whole. Of a larger one, this many cells round the focus are.
const WHOLE_UP_TO: u32 = 12;
const RADIUS: u32 = 3;
/// Two carts that are this far apart can meet in one tick.
const NEAR: u32 = 2;
/// More events than this make a sentence too long to follow.
const MOST_EVENTS: usize = 3;
const GAP: &str = "  ";

/// One tick of a run. It prints as pictures side by side, with the numbers of each row's carts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The map.
    pub map: Map,
    /// The cell to look at.
    pub focus: Position,
    /// The end of the tick by the rules.
    pub expected: Board,
    /// The end of the tick in the other run, if that is known.
    pub actual: Option<Board>,
    /// The mistakes of the other run. With none, `actual` is from the solver's log.
    pub theory: Option<Theory>,
    /// Whether it shows an answer that is to be kept back. Then it prints as nothing.
    pub is_spoiler: bool,
}

impl Scene {
    pub(super) fn of_tick(map: &Map, tick: u64, focus: Position) -> Self {
        let expected = map.timeline().board_at(tick);
        Self { map: map.clone(), focus, expected, actual: None, theory: None, is_spoiler: false }
    }

    pub(super) fn of_divergence(map: &Map, found: &Divergence, theory: &Theory) -> Self {
        let (actual, theory) = (found.mistaken.clone(), Some(theory.clone()));
        Self { actual, theory, ..Self::of_tick(map, found.right.tick(), found.scene) }
    }

    pub(super) fn of_log(map: &Map, found: &Difference) -> Self {
        Self { actual: Some(found.logged.clone()), ..Self::of_tick(map, found.tick(), found.scene) }
    }

    /// What the other run is called.
    pub fn other_run(&self) -> &'static str {
        if self.theory.is_some() { "With the mistake" } else { "In your log" }
    }

    fn window(&self) -> Window {
        let is_small = self.map.width().max(self.map.height()) <= WHOLE_UP_TO;
        Window::around(&self.map, self.focus, if is_small { 2 * WHOLE_UP_TO } else { RADIUS })
    }

    /// What should happen, and what happens instead.
    pub(super) fn caption(&self) -> String {
        let (tick, events) =
            (self.expected.tick(), self.events(&self.expected, self.actual.as_ref()));
        let instead = match (&self.actual, &self.theory) {
            (Some(actual), _) => self.events(actual, Some(&self.expected)),
            (None, Some(_)) => format!("something goes wrong at {}", self.focus),
            (None, None) => return format!("Expected in tick {tick}: {events}."),
        };
        let when = if tick == 0 { "at the start".into() } else { format!("in tick {tick}") };
        format!(
            "The first difference is {when}. Expected: {events}. {}: {instead}.",
            self.other_run()
        )
    }

    /// What happens near the focus on one board, less what happens on the `other` too.
    fn events(&self, board: &Board, other: Option<&Board>) -> String {
        let is_near = |at: Position| at.distance(self.focus) <= NEAR;
        let (mut events, is_true_run) = (Vec::new(), std::ptr::eq(board, &self.expected));
        // A crash that both runs have is told once, as it explains why two carts are gone.
        for (index, crash) in board.crashes().iter().enumerate() {
            let differs = other.is_none_or(|other| other.crashes().get(index) != Some(crash));
            let (mover, hit, at) = (crash.mover, crash.hit(), crash.position);
            if (differs && self.window().contains(at)) || (is_true_run && is_near(at)) {
                let then = if events.is_empty() { "" } else { "then " };
                events.push(format!("{then}cart {mover} hits cart {hit} at {at}"));
            }
        }
        for cart @ Cart { position, heading, .. } in board.carts() {
            let twin = other.and_then(|other| other.cart(cart.id));
            let is_same = twin.is_some_and(|it| (it.position, it.heading) == (*position, *heading));
            let is_at_crash = board.crashes().iter().any(|crash| crash.position == *position);
            let matters = is_at_crash || (other.is_some() && is_near(*position));
            if !is_same && (matters || board.carts().len() == 1) {
                // A log may have no directions, so one is told only where nothing else differs.
                let has_turned = twin.is_some_and(|it| it.position == *position);
                let facing = if has_turned { format!(" facing {heading}") } else { String::new() };
                let safe = if is_at_crash { ", and does not crash" } else { "" };
                events.push(format!("cart {} is at {position}{facing}{safe}", number(cart)));
            }
        }
        for cart in other.map_or(&[][..], Board::carts) {
            let has_crashed = board.crashes().iter().any(|crash| crash.carts.contains(&cart.id));
            if is_near(cart.position) && board.cart(cart.id).is_none() && !has_crashed {
                events.push(format!("cart {} is gone", number(cart)));
            }
        }
        events.truncate(MOST_EVENTS);
        if events.is_empty() { "no other crash happens".into() } else { events.join("; ") }
    }

    /// A title, the last digit of each column's number, and the rows, each with its carts' numbers.
    fn picture(&self, title: &str, board: &Board) -> Vec<String> {
        let Window { columns, rows } = self.window();
        let ruler: String = columns.clone().map(|x| (x % 10).to_string()).collect();
        let mut lines = vec![title.into(), ruler];
        let mut carts = board.carts().to_vec();
        carts.sort_by_key(|cart| cart.position);
        for (y, row) in rows.clone().zip(board.rows(columns.clone(), rows)) {
            let mut row = format!("{row:width$}", width = columns.len());
            let is_here = |at: Position| at.y == y && columns.contains(&at.x);
            // A cart that has entered the cell of a crash would hide it.
            for crash in board.crashes().iter().filter(|crash| is_here(crash.position)) {
                let x = (crash.position.x - columns.start) as usize;
                row.replace_range(x..=x, "X");
            }
            for cart in carts.iter().filter(|cart| is_here(cart.position)) {
                let is_covered =
                    board.crashes().iter().any(|crash| crash.position == cart.position);
                row += &format!(" #{}{}", number(cart), if is_covered { " on X" } else { "" });
            }
            lines.push(row);
        }
        lines
    }
}

/// A log may have a cart that the true run has not, and that one has no number.
fn number(cart: &Cart) -> String {
    if cart.id == u32::MAX { "?".into() } else { cart.id.to_string() }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_spoiler {
            return Ok(());
        }
        let (tick, window, mut timeline) =
            (self.expected.tick(), self.window(), self.map.timeline());
        let mut pictures = Vec::new();
        if tick == 1 || (tick > 1 && window == Window::whole(&self.map)) {
            pictures.push(self.picture("At the start", &timeline.board_at(0)));
        }
        if tick > 1 {
            let title = format!("After tick {}", tick - 1);
            pictures.push(self.picture(&title, &timeline.board_at(tick - 1)));
        }
        pictures.push(self.picture(&format!("Tick {tick}, expected"), &self.expected));
        let title = format!("Tick {tick}, {}", self.other_run().to_lowercase());
        pictures.extend(self.actual.iter().map(|board| self.picture(&title, board)));

        let digits = window.rows.end.saturating_sub(1).to_string().len();
        let mut margin = vec![" ".repeat(digits); 2];
        margin.extend(window.rows.clone().map(|y| format!("{y:digits$}")));
        let mut lines = margin.clone();
        for picture in pictures {
            let width = picture.iter().map(String::len).max().unwrap_or(0);
            if INDENT.len() + lines[0].len() + GAP.len() + width > WIDTH {
                writeln!(f, "{}", std::mem::replace(&mut lines, margin.clone()).join("\n"))?;
            }
            for (line, part) in lines.iter_mut().zip(&picture) {
                *line += &format!("{GAP}{part:width$}");
            }
        }
        let mut crashes = self.actual.iter().chain([&self.expected]).flat_map(Board::crashes);
        let has_crash = crashes.any(|crash| window.contains(crash.position));
        let (first, last) = (window.columns.start, window.columns.end - 1);
        let crash = if has_crash { " X is a crash." } else { "" };
        lines.push(format!(
            "Columns {first} to {last}. Each # is a cart's number, left to right.{crash}"
        ));
        f.write_str(&lines.join("\n"))
    }
}
