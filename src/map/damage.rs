//! Tells a damaged copy of a map from a drawing whose ends are loose on purpose.
//!
//! A puzzle input has no loose end. So the more a map with one looks like a puzzle input, the surer
//! it is that something happened to it on its way here.

use std::fmt;

use super::joints::{self, LooseEnd, Rails};
use super::size::Size;
use super::track::Track;
use crate::geometry::{Heading, Piece, Position};

/// The most rows or columns that are taken for something stray beside the track.
const THICKEST_STRAY: u32 = 8;
/// Up to this many loose ends could be an edit of two cells, made to see a cart derail.
const MOST_DELIBERATE: usize = 8;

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
            Self::DoubleSpaced => "delete the empty lines, or download the input again",
            Self::DoubledBackslashes => r"write \ for each \\, or download the input again",
            Self::CollapsedSpaces => {
                "save the input as plain text, not through a web page or a chat"
            }
            Self::TrimmedLines => {
                "download the input again, and save it without trimming its lines"
            }
            Self::FirstLineAdrift => {
                "if its indent was trimmed away, put it back or download the input again"
            }
            Self::HiddenRail(_) => {
                "move it to a straight that runs its way, or use the map as it is before tick 1"
            }
            Self::CutOff(_) => "copy the whole map, or download the input again",
            Self::Other => "join the rails there, or download the input again",
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoubleSpaced => f.write_str("every other line is empty"),
            Self::DoubledBackslashes => f.write_str("every backslash is doubled"),
            Self::CollapsedSpaces => f.write_str("runs of spaces have shrunk to one"),
            Self::TrimmedLines => f.write_str("the lines have lost their indents"),
            Self::FirstLineAdrift => f.write_str("the place of line 1 is in doubt"),
            Self::HiddenRail(at) => write!(f, "the cart at {at} hides the rail that belongs there"),
            Self::CutOff(side) => {
                let side = ["top", "right", "bottom", "left"][*side as usize];
                write!(f, "rails run off the {side} of the map")
            }
            Self::Other => f.write_str("a puzzle input has no loose ends"),
        }
    }
}

/// What a map with loose ends is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Drawing,
    /// Closed track, with something above it that is no part of it.
    StrayRow,
    /// The same, with something on its left.
    StrayColumn,
    /// Probably a damaged copy, but somebody may have meant it.
    Doubtful(Damage),
    Damaged(Damage),
}

/// A map under examination.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub track: &'a Track,
}

impl Examiner<'_> {
    pub fn verdict(self, first: LooseEnd) -> Verdict {
        if self.is_in_stray_row(first) {
            return Verdict::StrayRow;
        }
        if self.is_in_stray_column(first) {
            return Verdict::StrayColumn;
        }
        let census = Census::of(self.track);
        let damage = self.damage_given(first, &census);
        let could_be_meant = || {
            matches!(damage, Damage::Other | Damage::HiddenRail(_))
                && self.track.loose_ends().nth(MOST_DELIBERATE).is_none()
        };
        if census.is_like_a_puzzle() && !could_be_meant() {
            Verdict::Damaged(damage)
        } else if census.is_made_of_loops()
            || matches!(damage, Damage::DoubleSpaced | Damage::DoubledBackslashes)
        {
            Verdict::Doubtful(damage)
        } else {
            Verdict::Drawing
        }
    }

    /// The likeliest reason for a loose end.
    pub fn damage_at(self, end: LooseEnd) -> Damage {
        self.damage_given(end, &Census::of(self.track))
    }

    fn damage_given(self, end: LooseEnd, census: &Census) -> Damage {
        let track = self.track;
        let beyond = end.position.neighbour(end.side);
        let is_off_the_map =
            beyond.is_none_or(|at| at.x >= track.width() || at.y >= track.height());
        // In a small drawing, the signs further down turn up by chance.
        let is_made_of_loops = census.is_made_of_loops();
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

    fn has_cart(self, at: Position) -> bool {
        self.track.piece_at(at).is_some()
            && self
                .track
                .carts()
                .binary_search_by_key(&self.track.cell(at), |cart| cart.cell)
                .is_ok()
    }

    fn is_closed(self, repaired: impl Rails) -> bool {
        joints::loose_ends(repaired, self.track.width(), self.track.height()).next().is_none()
    }

    /// Rows with a cart may be a test of their own, and rows with a curve the remains of a loop.
    fn is_in_stray_row(self, first: LooseEnd) -> bool {
        let first_cart =
            self.track.carts().first().map_or(0, |cart| self.track.position(cart.cell).y);
        let is_plain = |&y: &u32| !self.row(y).flatten().any(Piece::is_curve);
        let rows = (0..first_cart.min(THICKEST_STRAY)).take_while(is_plain).count() as u32;
        let below = |at: Position| self.piece(at.x, at.y + rows);
        first.position.y < rows && self.is_closed(below)
    }

    /// No closed track has the same piece at the top and at the bottom of a column on its left.
    fn is_in_stray_column(self, first: LooseEnd) -> bool {
        let track = self.track;
        let is_uniform =
            |&x: &u32| (1..track.height()).all(|y| self.piece(x, y) == self.piece(x, 0));
        let columns = (0..THICKEST_STRAY).take_while(is_uniform).count() as u32;
        let beside = |at: Position| self.piece(at.x + columns, at.y);
        let has_carts_beside =
            self.track.carts().iter().any(|cart| track.position(cart.cell).x >= columns);
        first.position.x < columns && has_carts_beside && self.is_closed(beside)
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
        let corner = track.curves_in_row(0).next()?.x;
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

/// How many pieces of each sort a map has.
struct Census {
    size: Size,
    straights: usize,
    curves: usize,
    junctions: usize,
}

impl Census {
    fn of(track: &Track) -> Self {
        Self {
            size: Size::of(track.width(), track.height()),
            straights: track.count(Piece::Horizontal) + track.count(Piece::Vertical),
            curves: track.count(Piece::Slash) + track.count(Piece::Backslash),
            junctions: track.count(Piece::Junction),
        }
    }

    /// Whether it is mostly long loops that cross, and larger than people draw to test one rule.
    fn is_made_of_loops(&self) -> bool {
        self.junctions >= 2
            && self.curves >= 4
            && self.straights >= (self.junctions + 3 * self.curves).max(60)
    }

    fn is_like_a_puzzle(&self) -> bool {
        /// A puzzle input has about 4,000 junctions. A few wide loops, drawn by hand, have far fewer.
        const LEAST_JUNCTIONS: usize = 100;
        self.size == Size::Puzzle && self.is_made_of_loops() && self.junctions >= LEAST_JUNCTIONS
    }
}
