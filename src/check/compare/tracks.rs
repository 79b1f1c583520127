//! Works out what the carts of a log do in the ticks after it stops matching.
//!
//! The true run can no longer say which cell is which cart's, or where a tick ends. So each cart is
//! followed by itself, from the last tick that agreed. A cell of the log goes to the first of these:
//!
//! 1. A cart that this tick has not shown yet, and that the rules move there.
//! 2. Nobody, if it is a wreck, a repeat, or noise that the tick before had too.
//! 3. A cart that this tick has shown, and that the rules move there next. This begins a new tick.
//! 4. The nearest cart within two cells that this tick has not shown. This is a slip, and the cart
//!    is played on from where the log has it.
//!
//! Say that a cart on the curve at 5,0 should go to 5,1, and the log has 6,0, 7,0 and 8,0 in the next
//! ticks. The first of them is a slip, and the other two are where the rules take that cart.

use std::collections::{BTreeMap, BTreeSet};

use super::cursor::{Cursor, Kind};
use super::sighting::Sighting;
use crate::geometry::{Cart, Heading, Piece, Position};
use crate::map::Map;

/// How many ticks are followed. A cart that is absent for so long is not just badly printed.
pub const TICKS: usize = 6;
/// A cart that moves twice gets this far, and carts this close can be thought to crash.
pub const REACH: u32 = 2;

/// One cart, as the log has it.
#[derive(Clone, Debug)]
pub struct Track {
    /// The cart in the last tick that agreed.
    pub start: Cart,
    /// Its cell in each tick, from the first that did not match.
    pub cells: [Option<Position>; TICKS],
    /// For each tick, whether the cart moved as one does after a slip.
    pub is_steady: [bool; TICKS],
    /// For each tick, its place in the log.
    pub places: [usize; TICKS],
    cart: Cart,
    came_from: Position,
    due: Option<Position>,
}

#[derive(Debug)]
pub struct Tracks {
    /// One for each cart of the true tick, in the same order.
    pub tracks: Vec<Track>,

    /// Where each tick but the first starts in the log.
    pub starts: Vec<usize>,
    /// Where the last tick ends.
    pub end: usize,
    /// Whether the log prints each cart more than once in a tick.
    pub repeats: bool,
    /// The cells that went to no cart, wrecks included, each with its place in the log.
    pub unclaimed: Vec<(usize, Position)>,
    /// Those that are neither wrecks nor known noise, each with its tick.
    pub strays: Vec<(usize, Position)>,
}

impl Tracks {
    /// `noise` has the pairs of numbers that were no carts in the tick before, and `had_repeats` says
    /// whether the ticks before had repeats.
    pub fn follow(
        map: &Map,
        cursor: &Cursor,
        noise: &BTreeSet<Position>,
        had_repeats: bool,
        log: &[Sighting],
    ) -> Self {
        let is_no_cart =
            |cell| matches!(cursor.kind(cell), Kind::Wreck(_)) || noise.contains(&cell);
        let repeats = had_repeats
            || has_many_repeats(
                log.iter().map(|next| next.cell).filter(|&at| !is_no_cart(at)),
                map.cart_count(),
            );

        let track = |now: &Cart| {
            let cart = cursor.past.front().and_then(|before| before.cart(now.id)).unwrap_or(*now);
            let (cells, is_steady) = ([None; TICKS], [false; TICKS]);
            let (came_from, due) = (cart.position, Some(now.position));
            Track { start: cart, cells, is_steady, places: [0; TICKS], cart, came_from, due }
        };
        let mut tracks: Vec<Track> = cursor.now.carts().iter().map(track).collect();
        let mut places: BTreeSet<(Position, usize)> =
            tracks.iter().map(|track| track.cart.position).zip(0..).collect();
        let (mut tick, mut starts, mut end) = (0, Vec::new(), log.len());
        let (mut unclaimed, mut strays) = (Vec::new(), Vec::new());

        for (count, &Sighting { cell, .. }) in log.iter().enumerate() {
            // A cart that has been absent for two ticks must not take the cells of one that passes.
            let is_present = |&index: &usize| {
                tick < 2 || tracks[index].cells[tick - 2..].iter().any(Option::is_some)
            };
            let (shown, waiting): (Vec<usize>, Vec<usize>) = near(&places, cell)
                .filter(is_present)
                .partition(|&index| tracks[index].cells[tick].is_some());
            let is_due = |index: &&usize| tracks[**index].due == Some(cell);
            let stands_there = |&index: &usize| tracks[index].cart.position == cell;
            let has_left = |&index: &usize| tracks[index].came_from == cell;
            let last_place = |index: &&usize| tracks[**index].places.into_iter().max();
            let distance = |index: &&usize| tracks[**index].cart.position.distance(cell);

            let index = if let Some(&index) = waiting.iter().filter(is_due).max_by_key(last_place) {
                index
            } else if is_no_cart(cell) {
                unclaimed.push((count, cell));
                continue;
            } else if shown.iter().any(stands_there)
                || (repeats && (waiting.iter().any(stands_there) || shown.iter().any(has_left)))
            {
                continue;
            } else if let Some(&index) = shown.iter().find(is_due) {
                if tick + 1 == TICKS {
                    end = count;
                    break;
                }
                tick += 1;
                starts.push(count);
                index
            } else if let Some(&index) = waiting.iter().min_by_key(distance) {
                index
            } else {
                unclaimed.push((count, cell));
                // A log of moves also shows where the carts of a crash have come from.
                if !repeats || cursor.kind(cell) != Kind::Repeat {
                    strays.push((tick, cell));
                }
                continue;
            };
            places.remove(&(tracks[index].cart.position, index));
            places.insert((cell, index));
            tracks[index].move_to(map, tick, cell);
            tracks[index].places[tick] = count;
        }
        // A pair that comes in tick after tick is a wreck that lies where we did not expect one.
        let mut met = BTreeSet::new();
        strays.retain(|&stray| met.insert(stray));
        let mut counts: BTreeMap<Position, usize> = BTreeMap::new();
        strays.iter().for_each(|&(_, cell)| *counts.entry(cell).or_default() += 1);
        strays.retain(|(_, cell)| counts[cell] < TICKS - 1);
        Self { tracks, starts, end, repeats, unclaimed, strays }
    }
}

/// Whether a log prints each cart more than once in a tick. Then half of its cells or more have just
/// come, and otherwise only those of carts that follow each other closely.
fn has_many_repeats(cells: impl Iterator<Item = Position>, carts: usize) -> bool {
    let (mut last_places, mut repeats, mut count) = (BTreeMap::new(), 0, 0);
    for cell in cells {
        count += 1;
        let last_place = last_places.insert(cell, count);
        repeats += usize::from(last_place.is_some_and(|place| count - place <= 4 * carts));
    }
    5 * repeats > 2 * count
}

/// The tracks whose carts are within reach of a cell.
pub fn near(places: &BTreeSet<(Position, usize)>, cell: Position) -> impl Iterator<Item = usize> {
    let (left, right) = (cell.x.saturating_sub(REACH), cell.x.saturating_add(REACH));
    (cell.y.saturating_sub(REACH)..=cell.y.saturating_add(REACH))
        .flat_map(move |y| {
            places.range((Position { x: left, y }, 0)..=(Position { x: right, y }, usize::MAX))
        })
        .filter(move |(place, _)| place.distance(cell) <= REACH)
        .map(|&(_, index)| index)
}

impl Track {
    fn move_to(&mut self, map: &Map, tick: usize, cell: Position) {
        let from = self.cart.position;
        let two_steps = step(map, self.cart).and_then(|cart| step(map, cart));
        let leapt = two_steps.filter(|cart| cart.position == cell);
        let way = way_between(from, cell);
        // A solver that steers wrongly or moves a cart twice will do so again.
        let may_turn = !matches!(map.piece(from), Some(Piece::Horizontal | Piece::Vertical));
        self.is_steady[tick] =
            self.due == Some(cell) || (way.is_some() && may_turn) || leapt.is_some();

        let turned = way.and_then(|heading| step(map, Cart { heading, ..self.cart }));
        self.cart = turned.or(leapt).unwrap_or(Cart { position: cell, ..self.cart });
        (self.came_from, self.due) = (from, cell.neighbour(self.cart.heading));
        self.cells[tick] = Some(cell);
    }

    /// Whether the log leaves the cart out after the first tick, or lets it stand like a wreck.
    pub fn has_stopped(&self) -> bool {
        let place = self.cells[0].unwrap_or(self.start.position);
        self.cells.iter().flatten().all(|&cell| cell == place)
    }
}

/// The heading that leads from a cell to its neighbour.
pub fn way_between(from: Position, to: Position) -> Option<Heading> {
    Heading::ALL.into_iter().find(|&way| from.neighbour(way) == Some(to))
}

/// One move of a cart that meets no other. Off the rails it goes straight on, as in most solvers.
pub fn step(map: &Map, cart: Cart) -> Option<Cart> {
    let position = cart.position.neighbour(cart.heading)?;
    let steered = map.piece(position).and_then(|piece| piece.steer(cart.heading, cart.next_turn));
    let (heading, next_turn) = steered.unwrap_or((cart.heading, cart.next_turn));
    Some(Cart { id: cart.id, position, heading, next_turn })
}
