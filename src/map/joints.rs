//! Finds the places where rails fail to join.
//!
//! A straight or a junction needs a rail on each of its sides. A curve has two arcs and needs only
//! one, so an arc counts as a rail only if a straight or a junction leads to it.

use std::iter;

use crate::geometry::{Heading, Piece, Position, Turn};

/// A rail that leads nowhere: a cart that left `position` towards `side` would derail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LooseEnd {
    /// The last cell of the rail.
    pub position: Position,
    /// The side of that cell on which nothing joins it.
    pub side: Heading,
}

/// Pieces by cell. A closure can show a map as it would be after a repair, without copying it.
pub(crate) trait Rails: Fn(Position) -> Option<Piece> + Copy {}
impl<F: Fn(Position) -> Option<Piece> + Copy> Rails for F {}

/// The loose ends in a rectangle that starts at the top left cell, in reading order.
pub(crate) fn loose_ends(
    rails: impl Rails,
    width: u32,
    height: u32,
) -> impl Iterator<Item = LooseEnd> {
    let cells = (0..height).flat_map(move |y| (0..width).map(move |x| Position { x, y }));
    cells.flat_map(move |position| loose_ends_at(rails, position))
}

pub(crate) fn loose_ends_at(
    rails: impl Rails,
    position: Position,
) -> impl Iterator<Item = LooseEnd> {
    let piece = rails(position);
    let is_open = move |side: Heading| enter(rails, position, side).is_none();
    let is_loose = move |&side: &Heading| {
        let Some(piece) = piece else { return false };
        let Some(other_side) = way_through(piece, side.reversed()) else { return false };
        if !piece.is_curve() {
            return is_open(side);
        }
        // An arc with an open side is on no loop, so following it comes to an end.
        let leads_to_straight =
            || follow(rails, position, other_side).any(|(_, piece)| !piece.is_curve());
        let other_arc_is_open = || is_open(side.reversed()) || is_open(other_side.reversed());
        is_open(side) && (leads_to_straight() || other_arc_is_open())
    };
    Heading::ALL.into_iter().filter(is_loose).map(move |side| LooseEnd { position, side })
}

/// The cells and pieces along the rail that leaves `start` towards `heading`, going straight over
/// junctions. It never ends on a closed loop.
pub(crate) fn follow(
    rails: impl Rails,
    start: Position,
    heading: Heading,
) -> impl Iterator<Item = (Position, Piece)> {
    let next = move |&(at, _, leaving): &(Position, Piece, Heading)| enter(rails, at, leaving);
    iter::successors(enter(rails, start, heading), next).map(|(at, piece, _)| (at, piece))
}

/// The next cell, its piece and the heading that leaves it, if the rail goes on that way.
/// It is inlined because the reader calls it for each curve of a zigzag.
#[inline(always)]
fn enter(
    rails: impl Rails,
    from: Position,
    heading: Heading,
) -> Option<(Position, Piece, Heading)> {
    let position = from.neighbour(heading)?;
    let piece = rails(position)?;
    Some((position, piece, way_through(piece, heading)?))
}

/// The heading on leaving a piece, going straight over a junction.
fn way_through(piece: Piece, heading: Heading) -> Option<Heading> {
    piece.steer(heading, Turn::Straight).map(|(leaving, _)| leaving)
}
