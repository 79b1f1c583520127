//! The serialised forms that are not simply a type's fields.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::geometry::{Cart, Position};
use crate::map::Map;
use crate::outcome::{Ending, Outcome};
use crate::rules::Crash;

#[derive(Serialize)]
struct BriefCrash {
    tick: u64,
    #[serde(flatten)]
    position: Position,
    carts: [u32; 2],
}

#[derive(Serialize)]
struct CartAtTick {
    tick: u64,
    #[serde(flatten)]
    position: Position,
    cart: u32,
}

#[derive(Serialize)]
struct Summary<C> {
    ending: &'static str,
    crashes: usize,
    first_crash: Option<C>,
    last_cart: Option<CartAtTick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    derailment: Option<CartAtTick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carts_left: Option<usize>,
}

impl Crash {
    /// The tick, the cell and the two carts, as an [`Outcome`] serialises its first crash.
    pub fn brief(self) -> impl Serialize {
        BriefCrash { tick: self.tick, position: self.position, carts: self.carts }
    }
}

/// As the command's `--json` has it.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let at = |tick: u64, cart: Cart| {
            Some(CartAtTick { tick, position: cart.position, cart: cart.id })
        };
        let mut summary = Summary {
            ending: self.ending.name(),
            crashes: self.crashes,
            first_crash: self.first_crash.map(Crash::brief),
            last_cart: None,
            derailment: None,
            carts_left: None,
        };
        match self.ending {
            Ending::LastCart { tick, cart } => summary.last_cart = at(tick, cart),
            Ending::Derailed(off) => summary.derailment = at(off.tick, off.cart),
            Ending::Endless { carts } => summary.carts_left = Some(carts),
            Ending::NoCarts => {}
        }
        summary.serialize(serializer)
    }
}

/// As its text.
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
