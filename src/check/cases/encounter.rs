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
pub struct Sighting {
    pub encounter: Encounter,
    pub cell: Position,
    /// The cart of each event, as the tick found it.
    #[cfg_attr(not(test), expect(dead_code, reason = "the search for the pack looks closer"))]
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
            (has_newcomer, "Two carts crash, and a third cart enters that cell in the same tick."),
            (
                self.events.contains(&Event::LosesTurn),
                "A cart is hit before it has moved in that tick.",
            ),
        ];
        let general = general.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.into());
        [self.describe(true), self.describe(false)].into_iter().chain(general).collect()
    }

    /// A sentence for each event, with or without the sides and the piece. The carts get letters,
    /// as their numbers differ from map to map.
    fn describe(&self, in_detail: bool) -> String {
        let from =
            |side: Heading| if in_detail { format!(" from the {side}") } else { String::new() };
        let place = if in_detail { self.ground } else { "cell" };
        let starts_here =
            self.events.iter().any(|it| matches!(it, Event::Leaves | Event::LosesTurn));
        let mut sentences = vec![if starts_here {
            format!("At the start of a tick, cart A is on a {place}.")
        } else {
            format!("At the start of a tick, a {place} is free.")
        }];
        let (mut occupant, mut letters) = ('A', ('A'..='Z').skip(usize::from(starts_here)));
        for event in &self.events {
            let mut newcomer = || letters.next().unwrap_or('Z');
            sentences.push(match *event {
                Event::Enters(side) => {
                    occupant = newcomer();
                    format!("Cart {occupant} enters it{}.", from(side))
                }
                Event::Hits(side) => {
                    format!("Cart {} hits cart {occupant}{}.", newcomer(), from(side))
                }
                Event::Leaves => "Cart A leaves.".into(),
                Event::LosesTurn => "Cart A has crashed, so it does not move.".into(),
            });
        }
        sentences.join(" ")
    }
}

impl fmt::Display for Encounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(true))
    }
}
