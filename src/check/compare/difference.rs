//! Where a log leaves the true run, and the rule that applies there.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::Board;
use crate::geometry::{Cart, Heading, Piece, Position, Turn};
use crate::rules::Crash;
use crate::snapshot::Snapshot;
use crate::window::Window;

/// The first place where a log and the true run differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The number of the cart, unless the log has one that the run has not.
    pub cart: Option<u32>,
    /// What went wrong.
    pub slip: Slip,
    /// Where.
    pub scene: Position,
    /// The end of the tick before, if there is one.
    pub before: Option<Board>,
    /// The tick by the rules.
    pub right: Board,
    /// The same, with the differences of the log. A heading that the log lacks is taken from the move.
    pub logged: Board,
    /// How many cells of the log were right before it.
    pub cells_agreed: usize,
}

/// What a log has wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// The cart, as it entered this piece, was steered the wrong way.
    #[non_exhaustive]
    Steering {
        /// The piece.
        piece: Piece,
        /// The cart before it entered, unless that is before the run.
        arriving: Option<Cart>,
        /// The way that it went.
        taken: Heading,
    },
    /// Two carts crash, and run on in the log.
    CrashMissed(Crash),
    /// The cart and this other one pass safely, and vanish from the log.
    CrashMadeUp(u32),
    /// The cart enters the cell of a crash, and vanishes from the log.
    JoinedCrash,
    /// The cart stays where it was.
    TurnSkipped,
    /// The cart moves twice, or to a cell that is not next to its own.
    Leap,
    /// The cart is not in the log.
    Missing,
    /// The log has a cart too many.
    Extra,
}

impl Slip {
    /// As JSON output has it, such as `crash_missed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Steering { piece: Piece::Junction, .. } => "junction",
            Self::Steering { piece, .. } if piece.is_curve() => "curve",
            Self::Steering { .. } => "straight",
            Self::CrashMissed(_) => "crash_missed",
            Self::CrashMadeUp(_) => "crash_made_up",
            Self::JoinedCrash => "joined_crash",
            Self::TurnSkipped => "turn_skipped",
            Self::Leap => "leap",
            Self::Missing => "missing",
            Self::Extra => "extra",
        }
    }
}

impl Difference {
    /// The first tick that differs.
    pub fn tick(&self) -> u64 {
        self.right.tick()
    }

    /// The rule that applies, in words that name no cell.
    pub fn rule(&self) -> String {
        let order = "Carts move one at a time: top row first, then left to right, by where the tick finds them.";
        match self.slip {
            Slip::Steering { piece, arriving: Some(Cart { heading, next_turn, .. }), taken } => {
                let leaves =
                    piece.steer(heading, next_turn).map_or(heading, |(leaving, _)| leaving);
                let why = match piece {
                    Piece::Junction => format!(
                        "Each cart goes left, straight, right at its own junctions, and for this one it is {next_turn}."
                    ),
                    _ if piece.is_curve() => "A curve is a mirror from every side.".into(),
                    _ => "A straight never turns a cart.".into(),
                };
                format!(
                    "{why}\nIt enters the {piece} heading {heading}, so it leaves heading {leaves}, not {taken}."
                )
            }
            Slip::Steering { .. } => {
                "A cart starts with the heading of its character: ^ north, v south, < west, > east."
                    .into()
            }
            Slip::CrashMissed(crash) => format!(
                "{order}\nCart {} enters the cell in which cart {} then stands, so both vanish at once.",
                crash.mover,
                crash.hit()
            ),
            Slip::CrashMadeUp(_) => format!(
                "{order}\nA cell is free as soon as its cart has moved on, so these two never share one."
            ),
            Slip::JoinedCrash => {
                "Two crashed carts vanish at once, so a third can enter the cell safely.".into()
            }
            Slip::TurnSkipped | Slip::Leap => {
                "Every cart that has not crashed moves exactly one cell in a tick.".into()
            }
            Slip::Missing if self.before.is_none() => {
                "Each of ^ v < > on the map is a cart, and spaces count towards X.".into()
            }
            Slip::Missing => {
                "A cart vanishes only when it shares a cell with another running cart.".into()
            }
            Slip::Extra => {
                "Carts come only from the map, and a crashed one never comes back.".into()
            }
        }
    }
}

/// One sentence, which names no cell.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cart, slip, .. } = self;
        let who = cart.map_or("a cart".into(), |id| format!("cart {id}"));
        let what = match slip {
            Slip::Steering { .. } => format!("{who} goes the wrong way from a {}", slip.name()),
            Slip::CrashMissed(crash) => {
                format!("it misses the crash of carts {} and {}", crash.carts[0], crash.carts[1])
            }
            Slip::CrashMadeUp(other) => {
                format!("{who} and cart {other} vanish, though they do not crash")
            }
            Slip::JoinedCrash => format!("{who} vanishes where two others crash"),
            Slip::TurnSkipped => format!("{who} does not move"),
            Slip::Leap => format!("{who} moves more than one cell"),
            Slip::Missing => format!("{who} is not where it should be"),
            Slip::Extra => "it has a cart too many".into(),
        };
        write!(f, "The log leaves the true run in tick {}: {what}.", self.tick())
    }
}

/// A tick of the log that does not match.
#[derive(Debug)]
pub struct Mismatch<'a> {
    /// The ticks up to it, the latest last: three, or fewer at the start.
    pub ticks: &'a [Snapshot],
    /// The carts that the log has not got in their cells.
    pub missing: Vec<Cart>,
    pub cells_agreed: usize,
    /// Its cells that hold no cart.
    pub extra: BTreeSet<Position>,
    /// A cart whose heading the log had wrong in the tick before, with that heading.
    pub turned_wrongly: Option<(u32, Heading)>,
}

impl Mismatch<'_> {
    /// The snapshot so many ticks before the one that does not match.
    fn back(&self, ticks: usize) -> Option<&Snapshot> {
        self.ticks.iter().rev().nth(ticks)
    }

    fn was(&self, cart: &Cart) -> Cart {
        self.back(1).and_then(|before| before.cart(cart.id)).unwrap_or(*cart)
    }

    fn extra_near(&self, centre: Position, reach: u32) -> impl Iterator<Item = Position> {
        let span = |middle: u32| middle.saturating_sub(reach)..middle + reach + 1;
        let square = Window { columns: span(centre.x), rows: span(centre.y) };
        square
            .cells()
            .filter(move |cell| cell.distance(centre) <= reach && self.extra.contains(cell))
    }

    /// The cell of the log that is most likely this missing cart's.
    fn whereabouts(&self, cart: &Cart) -> Option<Position> {
        let from = self.was(cart).position;
        self.extra_near(from, 2).min_by_key(|&cell| cell.distance(from))
    }

    pub fn explain(&self) -> Option<Difference> {
        self.missed_crash().or_else(|| self.missing_cart()).or_else(|| {
            let scene = *self.extra.first()?;
            self.difference(0, None, Slip::Extra, scene, |carts| {
                carts.push(stranger(u32::MAX, scene, Heading::North))
            })
        })
    }

    /// A log may list wrecks, so carts that pass through each other may show only a tick later.
    pub fn missed_crash(&self) -> Option<Difference> {
        let accounted_for: BTreeSet<Position> =
            self.missing.iter().filter_map(|cart| self.whereabouts(cart)).collect();
        let (ago, crash) = [1, 0].into_iter().find_map(|ago| {
            let is_near = |crash: &&Crash| {
                self.extra_near(crash.position, 1 + ago as u32)
                    .any(|cell| !accounted_for.contains(&cell))
            };
            Some((ago, *self.back(ago)?.crashes().iter().find(is_near)?))
        })?;
        let before = self.back(ago + 1)?;
        let moved_on = crash.carts.into_iter().filter_map(|id| {
            let cart = before.cart(id)?;
            let position = cart.position.neighbour(cart.heading)?;
            let steered = before
                .0
                .track
                .piece_at(position)
                .and_then(|piece| piece.steer(cart.heading, cart.next_turn));
            Some(stranger(id, position, steered.map_or(cart.heading, |(heading, _)| heading)))
        });
        self.difference(ago, Some(crash.mover), Slip::CrashMissed(crash), crash.position, |carts| {
            carts.extend(moved_on)
        })
    }

    fn missing_cart(&self) -> Option<Difference> {
        let cart = self.missing.iter().min_by_key(|cart| self.was(cart).position)?;
        let (was, id) = (self.was(cart), cart.id);
        let Some(cell) = self.whereabouts(cart) else { return self.vanished(cart) };
        let way = Heading::ALL.into_iter().find(|&way| was.position.neighbour(way) == Some(cell));
        let slip = match (way, self.back(1)) {
            (_, None) => Slip::Missing,
            (Some(taken), Some(before)) => Slip::Steering {
                piece: before.0.track.piece_at(was.position)?,
                arriving: self.back(2).and_then(|earlier| earlier.cart(id)),
                taken,
            },
            (None, _) if cell == was.position => Slip::TurnSkipped,
            (None, _) => Slip::Leap,
        };
        let shows_in_heading = way.is_some_and(|way| self.turned_wrongly == Some((id, way)));
        let (ago, cell) = if shows_in_heading { (1, was.position) } else { (0, cell) };
        self.difference(ago, Some(id), slip, was.position, |carts| {
            carts.retain(|other| other.id != id);
            carts.push(stranger(id, cell, way.unwrap_or(was.heading)));
        })
    }

    pub fn vanished(&self, cart: &Cart) -> Option<Difference> {
        let is_partner =
            |other: &&Cart| other.id != cart.id && other.position.distance(cart.position) <= 2;
        let partner = self.missing.iter().find(is_partner).map(|other| other.id);
        let is_at_crash =
            self.back(0)?.crashes().iter().any(|crash| crash.position == cart.position);
        let slip = match partner {
            _ if is_at_crash => Slip::JoinedCrash,
            Some(other) if self.back(1).is_some() => Slip::CrashMadeUp(other),
            _ => Slip::Missing,
        };
        self.difference(0, Some(cart.id), slip, cart.position, |carts| {
            carts.retain(|other| other.id != cart.id && Some(other.id) != partner)
        })
    }

    fn difference(
        &self,
        ago: usize,
        cart: Option<u32>,
        slip: Slip,
        scene: Position,
        edit: impl FnOnce(&mut Vec<Cart>),
    ) -> Option<Difference> {
        let right = Board::from(self.back(ago)?.clone());
        let (mut carts, mut crashes) = (right.carts().to_vec(), right.crashes().to_vec());
        edit(&mut carts);
        crashes.retain(|&crash| slip != Slip::CrashMissed(crash));
        carts.retain(|cart| cart.position.x < right.track.width());
        let logged = Board::new(&right.track, right.tick(), carts, &crashes);
        Some(Difference {
            cart,
            slip,
            scene,
            before: self.back(ago + 1).cloned().map(Board::from),
            right,
            logged,
            cells_agreed: self.cells_agreed,
        })
    }
}

/// A cart of which only the log's word is known.
fn stranger(id: u32, position: Position, heading: Heading) -> Cart {
    Cart { id, position, heading, next_turn: Turn::Left }
}
