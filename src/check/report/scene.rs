//! One tick as it should go and as it went, drawn side by side and told in words.

use std::fmt;

use super::WIDTH;
use crate::board::Board;
use crate::check::compare::Difference;
use crate::check::mistakes::{Divergence, Theory};
use crate::geometry::{Cart, Position};
use crate::map::Map;
use crate::rules::Crash;
use crate::window::Window;

/// A map with no longer side is drawn whole. Of a larger one, this many cells round the focus are.
const WHOLE_UP_TO: u32 = 12;
const RADIUS: u32 = 3;
/// Two carts that are this far apart can meet in one tick.
const NEAR: u32 = 2;
/// More events than this make a sentence too long to follow.
const MOST_EVENTS: usize = 3;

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

    fn is_whole_map(&self) -> bool {
        self.map.width().max(self.map.height()) <= WHOLE_UP_TO
    }

    fn window(&self) -> Window {
        if self.is_whole_map() {
            Window::whole(&self.map)
        } else {
            Window::around(&self.map, self.focus, RADIUS)
        }
    }

    /// What should happen, and what happens instead.
    pub(super) fn caption(&self) -> String {
        let when = match self.expected.tick() {
            0 => "at the start".into(),
            tick => format!("in tick {tick}"),
        };
        let expected =
            format!("Expected {when}: {}.", self.events(&self.expected, self.actual.as_ref()));
        match (&self.actual, &self.theory) {
            (Some(actual), _) => {
                format!(
                    "{expected} {}: {}.",
                    self.other_run(),
                    self.events(actual, Some(&self.expected))
                )
            }
            (None, Some(_)) => {
                format!("{expected} With the mistake, it goes wrong at {}.", self.focus)
            }
            (None, None) => expected,
        }
    }

    /// What happens in view on one board, less what happens on the `other` too.
    fn events(&self, board: &Board, other: Option<&Board>) -> String {
        let window = self.window();
        let is_shared = |crash: &Crash| {
            let is_same = |it: &Crash| (it.carts, it.position) == (crash.carts, crash.position);
            other.is_some_and(|other| other.crashes().iter().any(is_same))
        };
        let differs = |cart: &Cart| match other {
            Some(other) => other
                .cart(cart.id)
                .is_none_or(|it| (it.position, it.heading) != (cart.position, cart.heading)),
            None => cart.position.distance(self.focus) <= 1 || board.carts().len() == 1,
        };
        let mut carts: Vec<&Cart> = board
            .carts()
            .iter()
            .filter(|cart| window.contains(cart.position) && differs(cart))
            .collect();
        carts.sort_by_key(|cart| cart.position.distance(self.focus));
        // A crash that both runs have is told once, for the true run, and only if it is close.
        let is_true_run = std::ptr::eq(board, &self.expected);
        let matters = |crash: &&Crash| {
            window.contains(crash.position)
                && (!is_shared(crash)
                    || (is_true_run && crash.position.distance(self.focus) <= NEAR))
        };
        let crashes = board.crashes().iter().filter(matters);
        let mut events: Vec<String> = crashes
            .map(|crash| {
                format!("cart {} hits cart {} at {} (X)", crash.mover, crash.hit(), crash.position)
            })
            .collect();
        events.extend(carts.iter().map(|cart| {
            let (name, Cart { position, heading, .. }) = (name(cart), cart);
            if board.crashes().iter().any(|crash| crash.position == *position) {
                format!("{name} is safe in the same cell")
            } else {
                format!("{name} is at {position} facing {heading}")
            }
        }));
        let crashed =
            |cart: &Cart| board.crashes().iter().any(|crash| crash.carts.contains(&cart.id));
        let lost = other.map_or(&[][..], Board::carts).iter().filter(|cart| {
            window.contains(cart.position) && board.cart(cart.id).is_none() && !crashed(cart)
        });
        events.extend(lost.map(|cart| format!("{} is gone", name(cart))));
        events.truncate(MOST_EVENTS);
        if events.is_empty() { "nothing else happens here".into() } else { events.join("; ") }
    }

    /// A title, the last digit of each column's number, and the rows, each with its carts' numbers.
    fn picture(&self, title: String, board: &Board) -> Vec<String> {
        let Window { columns, rows } = self.window();
        let ruler: String = columns.clone().map(|x| (x % 10).to_string()).collect();
        let mut lines = vec![title, format!("{ruler} carts")];
        for (y, row) in rows.clone().zip(board.rows(columns.clone(), rows)) {
            let mut row: Vec<char> =
                format!("{row:width$}", width = columns.len()).chars().collect();
            let is_here = |at: Position| at.y == y && columns.contains(&at.x);
            // A cart that has entered the cell of a crash would hide it.
            for crash in board.crashes().iter().filter(|crash| is_here(crash.position)) {
                row[(crash.position.x - columns.start) as usize] = 'X';
            }
            let mut carts: Vec<&Cart> =
                board.carts().iter().filter(|cart| is_here(cart.position)).collect();
            carts.sort_by_key(|cart| cart.position);
            let numbers: Vec<String> =
                carts.iter().map(|cart| name(cart).replace("cart ", "")).collect();
            lines.push(format!("{} {}", String::from_iter(row), numbers.join(" ")));
        }
        lines
    }
}

/// A log may have a cart that the true run has not, and that one has no number.
fn name(cart: &Cart) -> String {
    if cart.id == u32::MAX { "cart ?".into() } else { format!("cart {}", cart.id) }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_spoiler {
            return Ok(());
        }
        let (tick, window, mut timeline) =
            (self.expected.tick(), self.window(), self.map.timeline());
        let mut pictures = Vec::new();
        if tick == 1 || (tick > 1 && self.is_whole_map()) {
            pictures.push(self.picture("At the start".into(), &timeline.board_at(0)));
        }
        if tick > 1 {
            pictures.push(
                self.picture(format!("After tick {}", tick - 1), &timeline.board_at(tick - 1)),
            );
        }
        pictures.push(self.picture("Expected".into(), &self.expected));
        pictures
            .extend(self.actual.iter().map(|board| self.picture(self.other_run().into(), board)));

        let row_numbers =
            ["".into(), "".into()].into_iter().chain(window.rows.map(|y| y.to_string()));
        let first_column: Vec<String> = row_numbers.collect();
        let width = |lines: &[String]| lines.iter().map(String::len).max().unwrap_or(0);
        let margin: Vec<String> = first_column
            .iter()
            .map(|y| format!("{y:>digits$}", digits = width(&first_column)))
            .collect();
        let mut lines = margin.clone();
        for picture in pictures {
            // The report indents a scene by 4, and 2 spaces stand between pictures.
            if 4 + width(&lines) + 2 + width(&picture) > WIDTH {
                writeln!(f, "{}", std::mem::replace(&mut lines, margin.clone()).join("\n"))?;
            }
            for (line, part) in lines.iter_mut().zip(&picture) {
                *line += &format!("  {part:own$}", own = width(&picture));
            }
        }
        f.write_str(&lines.join("\n"))?;
        if window.columns.start > 0 {
            write!(f, "\nThe first column is X = {}.", window.columns.start)?;
        }
        Ok(())
    }
}
