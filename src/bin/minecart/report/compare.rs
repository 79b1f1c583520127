//! A comparison with a log, as text and as JSON.

use minecart::check::{Comparison, Difference, Slip};
use minecart::{Board, Map, Position};
use serde::Serialize;

use super::scene::{self, indent};

pub const UNREADABLE: &str = "\
Have your solver print all its running carts once after each tick, on this same map. For example:
  Python       print([(cart.x, cart.y) for cart in carts])
  JavaScript   console.log(carts.map(cart => `${cart.x},${cart.y}`).join(\" \"))
  Rust         println!(\"{:?}\", carts.iter().map(|cart| (cart.x, cart.y)).collect::<Vec<_>>());";

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Agrees {
        same: bool,
        up_to: u64,
        complete: bool,
    },
    Differs {
        same: bool,
        tick: u64,
        cart: Option<u32>,
        kind: &'static str,
        right: Option<Position>,
        logged: Option<Position>,
        rule: String,
    },
    Unreadable {
        error: &'static str,
    },
}

pub fn json(comparison: &Comparison, is_hidden: bool) -> impl Serialize {
    match comparison {
        &Comparison::Agrees { up_to, is_complete, .. } => {
            Record::Agrees { same: true, up_to, complete: is_complete }
        }
        Comparison::Differs(found) => {
            let cell =
                |board: &Board| Some(board.cart(found.cart?)?.position).filter(|_| !is_hidden);
            Record::Differs {
                same: false,
                tick: found.tick(),
                cart: found.cart,
                kind: found.slip.name(),
                right: cell(&found.right),
                logged: cell(&found.logged),
                rule: found.rule(),
            }
        }
        _ => Record::Unreadable { error: "the carts of the first ticks are not in the log" },
    }
}

pub fn agreement(up_to: u64, is_complete: bool) -> String {
    if is_complete {
        format!("The log agrees with the true run to its end, in tick {up_to}.")
    } else {
        format!("The log agrees so far: it ends after tick {up_to}, and the run goes on.")
    }
}

/// If it `is_hidden`, with no cell and no picture.
pub fn difference(map: &Map, found: &Difference, is_hidden: bool) -> String {
    let Difference { cart, slip, scene, before, right, logged, .. } = found;
    let mut paragraphs = vec![found.to_string()];
    if is_hidden {
        paragraphs.push("The cells and a picture would give an answer away.".into());
    } else {
        let state = |board: &Board| match cart.and_then(|id| board.cart(id)) {
            Some(cart) => format!("at {}, heading {}", cart.position, cart.heading),
            None => "gone".into(),
        };
        match slip {
            Slip::CrashMissed(_) => paragraphs.push(format!(
                "  Right:  both vanish at {scene}\n  Logged: a cart runs on from there"
            )),
            Slip::Extra => paragraphs.push(format!("  Right:  no cart at {scene}\n  Logged: one")),
            _ => {
                paragraphs.push(format!("  Right:  {}\n  Logged: {}", state(right), state(logged)))
            }
        }
        let boards = before
            .iter()
            .map(|board| (board, ""))
            .chain([(right, ", right"), (logged, ", logged")]);
        paragraphs.push(scene::boards_round(map, *scene, boards));
    }
    paragraphs.push(format!("The rule:\n{}", indent(&found.rule(), "  ")));
    paragraphs.join("\n\n")
}
