//! Tells a damaged copy of a map from a drawing whose ends are loose on purpose.
//!
//! A puzzle input has no loose end. So the more a map with one looks like a puzzle input, the surer
//! it is that something happened to it on its way here.

use std::fmt;

use super::joints::{self, LooseEnd, Rails};
use super::size::Size;
use super::track::Track;
use crate::geometry::{Heading, Piece, Position};

/// What seems to have happened to a map whose rails do not join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Damage {
    /// The rails join once every other line, which is empty, is taken out.
    DoubleSpaced,
    /// Every backslash is one of a pair.
    DoubledBackslashes,
    /// No two spaces stand together.
    CollapsedSpaces,
    /// No line begins with a space.
    TrimmedLines,
    /// The first line does not join the second, and cannot be put back for certain.
    FirstLineAdrift,
    /// The rails would join if the cart in this cell stood on another piece than its straight.
    HiddenRail(Position),
    /// Rails run off this side of the map.
    CutOff(Heading),
    /// None of the above.
    Other,
}

impl Damage {
    /// What the author of the text can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::DoubleSpaced => "delete the empty lines, or download your input again",
            Self::DoubledBackslashes => r"replace each \\ with \, or download your input again",
            Self::CollapsedSpaces => "download your input as a file; do not copy it from a chat",
            Self::TrimmedLines => "download your input again, and keep all the spaces",
            Self::FirstLineAdrift => {
                "put back any spaces that the first line started with, or download your input again"
            }
            Self::HiddenRail(_) => {
                "start each < or > on a - track and each ^ or v on a | track, or use your original input"
            }
            Self::CutOff(_) => "copy the whole map, or download your input again",
            Self::Other => "repair the track, or download your input again",
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoubleSpaced => f.write_str("every second line is empty"),
            Self::DoubledBackslashes => f.write_str(r"every \ is written twice"),
            Self::CollapsedSpaces => f.write_str("each group of spaces became one space"),
            Self::TrimmedLines => f.write_str("the lines lost the spaces at their start"),
            Self::FirstLineAdrift => f.write_str("the first line has the wrong indent"),
            Self::HiddenRail(at) => write!(f, "the cart at {at} starts on the wrong kind of track"),
            Self::CutOff(side) => {
                let side = ["top", "right", "bottom", "left"][*side as usize];
                write!(f, "the {side} part of the map is missing")
            }
            Self::Other => f.write_str("a line or character is missing, extra or wrong"),
        }
    }
}

/// What a map looks like, which decides how much a loose end in it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// Any loose end is damage.
    PuzzleInput,
    /// Long loops that cross. A loose end is probably damage, but somebody may have meant it.
    Loops,
    /// Anything else, such as a few rails that test one rule. Loose ends are usual.
    Drawing,
}

/// A map under examination.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub track: &'a Track,
}

impl Examiner<'_> {
    pub fn look(self) -> Look {
        /// People draw fewer straights than this to test one rule.
        const LEAST_STRAIGHTS: usize = 60;
        /// A puzzle input has about 4,000 junctions, and a generated map of 50 × 50 cells about
        /// 170. A few wide loops that were drawn by hand have fewer than this.
        const LEAST_PUZZLE_JUNCTIONS: usize = 50;
        let count = |piece: Piece| self.track.count(piece);
        let straights = count(Piece::Horizontal) + count(Piece::Vertical);
        let curves = count(Piece::Slash) + count(Piece::Backslash);
        let junctions = count(Piece::Junction);
        // A loop has four curves, and two loops cross at least twice. Unlike lattices and zigzags,
        // long loops are mostly straights.
        let is_made_of_loops = curves >= 4
            && junctions >= 2
            && straights >= (junctions + 3 * curves).max(LEAST_STRAIGHTS);
        if !is_made_of_loops {
            Look::Drawing
        } else if self.track.size() == Size::Puzzle && junctions >= LEAST_PUZZLE_JUNCTIONS {
            Look::PuzzleInput
        } else {
            Look::Loops
        }
    }

    /// The likeliest reason for a loose end.
    pub fn damage_at(self, end: LooseEnd, look: Look) -> Damage {
        let track = self.track;
        let beyond = end.position.neighbour(end.side);
        let is_off_the_map =
            beyond.is_none_or(|at| at.x >= track.width() || at.y >= track.height());
        // In a small drawing, the signs further down turn up by chance.
        let is_made_of_loops = look != Look::Drawing;
        let mut around = [Some(end.position), beyond].into_iter().flatten();
        if self.is_double_spaced() {
            Damage::DoubleSpaced
        } else if self.has_doubled_backslashes() {
            Damage::DoubledBackslashes
        } else if let Some(cart) = around.find(|&at| self.hides_a_rail(at)) {
            Damage::HiddenRail(cart)
        } else if is_made_of_loops && self.row(0).any(|piece| piece == Some(Piece::Vertical)) {
            Damage::CutOff(Heading::North)
        } else if is_made_of_loops && self.has_collapsed_spaces() {
            Damage::CollapsedSpaces
        } else if is_made_of_loops && (0..track.height()).all(|y| self.piece(0, y).is_some()) {
            Damage::TrimmedLines
        } else if is_made_of_loops && self.is_doubled_curve(end.position) {
            Damage::Other
        } else if track.is_first_line_adrift && end.position.y <= 1 {
            Damage::FirstLineAdrift
        } else if is_made_of_loops && is_off_the_map {
            Damage::CutOff(end.side)
        } else {
            Damage::Other
        }
    }

    fn piece(self, x: u32, y: u32) -> Option<Piece> {
        self.track.piece_at(Position { x, y })
    }

    fn row(self, y: u32) -> impl Iterator<Item = Option<Piece>> {
        (0..self.track.width()).map(move |x| self.piece(x, y))
    }

    fn cart_heading(self, at: Position) -> Option<Heading> {
        // A position off the map has no cell.
        self.track.piece_at(at)?;
        let (carts, cell) = (self.track.carts(), self.track.cell(at));
        let index = carts.binary_search_by_key(&cell, |cart| cart.cell).ok()?;
        Some(carts[index].heading)
    }

    fn has_cart(self, at: Position) -> bool {
        self.cart_heading(at).is_some()
    }

    fn is_closed(self, repaired: impl Rails) -> bool {
        joints::loose_ends(repaired, self.track.width(), self.track.height()).next().is_none()
    }

    /// Whether the track would be closed without some rows on top.
    pub fn has_stray_rows(self, look: Look) -> bool {
        /// Each try may take a pass over the map, and what people put on top has fewer rows.
        const MOST_ROWS: u32 = 8;
        let mut rows_with_curves = 0;
        for y in 0..MOST_ROWS {
            rows_with_curves += u32::from(self.row(y).flatten().any(Piece::is_curve));
            // Curves in two rows may be the top and the bottom of a broken loop, which is track.
            if rows_with_curves == 2 {
                break;
            }
            if self.is_margin_stray(Position { x: 0, y: y + 1 }, look == Look::PuzzleInput) {
                return true;
            }
        }
        false
    }

    /// Whether the track would be closed without a mark that stands before every row. The mark
    /// ends where the rows first differ, as the left edge of a loop has two different curves.
    pub fn has_stray_columns(self, look: Look) -> bool {
        let (width, height) = (self.track.width(), self.track.height());
        let is_uniform = |&x: &u32| (1..height).all(|y| self.piece(x, y) == self.piece(x, 0));
        let columns = (0..width).take_while(is_uniform).count() as u32;
        // Mail and chats quote a text with `>` before each row, which reads as a column of carts.
        let is_quote_or_blank = |x: u32| {
            let is_quote = |y: u32| self.cart_heading(Position { x, y }) == Some(Heading::East);
            self.piece(x, 0).is_none() || (0..height).all(is_quote)
        };
        let may_hold_carts = look == Look::PuzzleInput || (0..columns).all(is_quote_or_blank);
        columns > 0 && self.is_margin_stray(Position { x: columns, y: 0 }, may_hold_carts)
    }

    /// Whether the map from `corner` on is a closed track with carts, so that what stands above
    /// or left of it only shifts the answers. A margin with a cart is a test of its own, and so is
    /// track, unless it `may_hold_carts`.
    fn is_margin_stray(self, corner: Position, may_hold_carts: bool) -> bool {
        let mut carts = self.track.carts().iter().map(|cart| self.track.position(cart.cell));
        let is_inside = |at: Position| at.x >= corner.x && at.y >= corner.y;
        carts.clone().any(is_inside)
            && (may_hold_carts || carts.all(is_inside))
            && self.is_closed(|at: Position| self.piece(at.x + corner.x, at.y + corner.y))
    }

    fn is_double_spaced(self) -> bool {
        let mut odd_rows = (1..self.track.height()).step_by(2);
        self.track.height() > 2
            && odd_rows.all(|y| self.row(y).all(|piece| piece.is_none()))
            && self.is_closed(|at: Position| self.piece(at.x, 2 * at.y))
    }

    fn has_doubled_backslashes(self) -> bool {
        let mut pairs = 0;
        for y in 0..self.track.height() {
            let mut row = self.row(y);
            while row.any(|piece| piece == Some(Piece::Backslash)) {
                if row.next() != Some(Some(Piece::Backslash)) {
                    return false;
                }
                pairs += 1;
            }
        }
        // A loop has two of each curve.
        pairs >= 2 && pairs == self.track.count(Piece::Slash)
    }

    /// A doubled line puts a curve on its copy, and the two can lead off a map that is not cut off.
    fn is_doubled_curve(self, at: Position) -> bool {
        let is_copy = |y: u32| y != at.y && self.row(y).eq(self.row(at.y));
        self.track.piece_at(at).is_some_and(Piece::is_curve)
            && (is_copy(at.y.saturating_sub(1)) || is_copy(at.y + 1))
    }

    fn has_collapsed_spaces(self) -> bool {
        (0..self.track.height()).all(|y| !self.track.row_text(y, 0..u32::MAX).contains("  "))
    }

    fn hides_a_rail(self, cart: Position) -> bool {
        let joins_up = |piece: Piece| {
            let repaired =
                move |at: Position| if at == cart { Some(piece) } else { self.track.piece_at(at) };
            let neighbours = Heading::ALL.into_iter().filter_map(|side| cart.neighbour(side));
            let mut cells = neighbours.chain([cart]);
            cells.all(|at| joints::loose_ends_at(repaired, at).next().is_none())
        };
        self.has_cart(cart) && Piece::ALL.into_iter().any(joins_up)
    }

    /// How many times the same track stands in the map, one below the other, if more than once.
    /// Carts may differ, as they do in the frames of a run.
    pub fn repeats(self) -> Option<usize> {
        /// Comparing takes a pass over the map, so only the first few candidates get one.
        const TRIES: usize = 3;
        let track = self.track;
        let corner = track.first_corner()?;
        let starts_again = |&y: &u32| self.piece(corner, y) == self.piece(corner, 0);
        let is_period = |&period: &u32| {
            let is_repeated = |x: u32, y: u32| {
                self.piece(x, y) == self.piece(x, y - period)
                    || [y, y - period].into_iter().any(|y| self.has_cart(Position { x, y }))
            };
            let is_blank = |y: u32| self.row(y).all(|piece| piece.is_none());
            // The last copy may lack the empty rows that stand between the others.
            let is_whole = || ((track.height() - 1) % period + 1..period).all(is_blank);
            (period..track.height()).all(|y| (0..track.width()).all(|x| is_repeated(x, y)))
                && is_whole()
        };
        let period = (2..track.height()).filter(starts_again).take(TRIES).find(is_period)?;
        // Plain rings are drawn again and again on purpose.
        (track.count(Piece::Junction) > 0).then_some(track.height().div_ceil(period) as usize)
    }
}
