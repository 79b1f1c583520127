//! The JSON forms of crashes and outcomes.

use minecart::{Cart, Crash, Ending, Outcome};
use serde_json::{Value, json};

pub fn crash(Crash { tick, position, carts }: Crash) -> Value {
    json!({ "tick": tick, "x": position.x, "y": position.y, "carts": carts })
}

pub fn outcome(map: &str, outcome: &Outcome) -> Value {
    let cart = |tick: u64, Cart { id, position, .. }: Cart| json!({ "tick": tick, "x": position.x, "y": position.y, "cart": id });
    let mut object = json!({
        "map": map,
        "ending": outcome.ending.name(),
        "crashes": outcome.crashes,
        "first_crash": outcome.first_crash.map(crash),
        "last_cart": null,
    });
    match outcome.ending {
        Ending::LastCart { tick, cart: last } => object["last_cart"] = cart(tick, last),
        Ending::Derailed(off) => object["derailment"] = cart(off.tick, off.cart),
        Ending::Endless { carts } => object["carts_left"] = carts.into(),
        Ending::NoCarts => {}
    }
    object
}
