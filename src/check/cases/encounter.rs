//! What happens on a map, told as the cells in which carts meet.

use std::collections::BTreeMap;
use std::fmt;

use crate::board::Board;
use crate::geometry::{Cart, Heading, Piece, Position};

/// One thing that happens in a cell during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A cart comes in from this side, and finds the cell free.
    Enters(Heading),
    /// A cart comes in from this side, and crashes.
    Hits(Heading),
    /// The cart that began the tick here moves on.
    Leaves,
    /// The cart that began the tick here would have its turn now, but has been hit.
    LosesTurn,
}

/// All that happens in one cell in one tick, if that is more than one thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Encounter {
    /// `straight`, `curve` or `junction`.
    pub ground: &'static str,
    pub events: Vec<Event>,
}

/// An encounter in a run.
#[derive(Clone, Debug)]
#[cfg_attr(not(test), expect(dead_code, reason = "the search for the pack looks closer"))]
pub struct Sighting {
    pub encounter: Encounter,
    pub cell: Position,
    /// The cart of each event, as the tick found it.
    pub carts: Vec<Cart>,
}

pub fn ground(piece: Option<Piece>) -> &'static str {
    match piece {
        Some(Piece::Junction) => "junction",
        Some(Piece::Slash | Piece::Backslash) => "curve",
        _ => "straight",
    }
}

/// The encounters of the tick that leads from `before` to `after`.
pub fn sightings(before: &Board, after: &Board) -> Vec<Sighting> {
    let mut in_order = before.carts().to_vec();
    in_order.sort_unstable_by_key(|cart| cart.position);
    let mut cells: BTreeMap<Position, Vec<(Event, Cart)>> = BTreeMap::new();
    for cart in in_order {
        let crash = after.crashes().iter().find(|crash| crash.carts.contains(&cart.id));
        let mut note =
            |cell: Position, event: Event| cells.entry(cell).or_default().push((event, cart));
        if crash.is_some_and(|crash| crash.position == cart.position) {
            note(cart.position, Event::LosesTurn);
        } else if let Some(ahead) = cart.position.neighbour(cart.heading) {
            let (side, hits) =
                (cart.heading.reversed(), crash.is_some_and(|crash| crash.mover == cart.id));
            note(cart.position, Event::Leaves);
            note(ahead, if hits { Event::Hits(side) } else { Event::Enters(side) });
        }
    }
    let sighting = |(cell, events): (Position, Vec<(Event, Cart)>)| {
        let (events, carts) = events.into_iter().unzip();
        let encounter = Encounter { ground: ground(before.track.piece_at(cell)), events };
        Sighting { encounter, cell, carts }
    };
    cells.into_iter().filter(|(_, events)| events.len() > 1).map(sighting).collect()
}

impl Encounter {
    /// Ever more general things that can be said of it.
    pub fn kinds(&self) -> Vec<String> {
        let mut after_crash =
            self.events.iter().skip_while(|event| !matches!(event, Event::Hits(_)));
        let has_newcomer = after_crash.any(|event| matches!(event, Event::Enters(_)));
        let general = [
            (has_newcomer, "a cart enters the cell of a crash in the same tick"),
            (
                self.events.contains(&Event::LosesTurn),
                "a cart is hit before it has moved in that tick",
            ),
        ];
        let general = general.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.into());
        [self.describe(true), self.describe(false)].into_iter().chain(general).collect()
    }

    /// The same in words, with or without the sides and the piece.
    fn describe(&self, in_detail: bool) -> String {
        let side =
            |side: Heading| if in_detail { format!(" from the {side}") } else { String::new() };
        let mut has_crashed = false;
        let clause = |(index, event): (usize, &Event)| match *event {
            Event::Enters(from) if has_crashed => {
                format!("another cart enters the scene{}", side(from))
            }
            Event::Enters(from) if index > 0 => format!("another enters{}", side(from)),
            Event::Enters(from) => format!("a cart enters{}", side(from)),
            Event::Hits(from) => {
                has_crashed = true;
                match index {
                    0 => format!("a cart that has not yet moved is hit{}", side(from)),
                    _ => format!("that one is hit{}", side(from)),
                }
            }
            Event::Leaves => "a cart leaves".into(),
            Event::LosesTurn => "the wreck's turn comes and it stays".into(),
        };
        // A lost turn at the end goes without saying.
        let told = self.events.strip_suffix(&[Event::LosesTurn]).filter(|rest| rest.len() == 1);
        let clauses: Vec<String> =
            told.unwrap_or(&self.events).iter().enumerate().map(clause).collect();
        format!(
            "within one tick {}, {}",
            if in_detail { format!("on a {}", self.ground) } else { "in one cell".into() },
            clauses.join(", then ")
        )
    }
}

impl fmt::Display for Encounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(true))
    }
}
