//! A comparison with a log, as text and as JSON.

use minecart::check::{CartDifference, Comparison, Difference, Doubt, Slip, Stop};
use minecart::{Board, Map, Position};
use serde::Serialize;

use super::scene::{self, indent};

pub const UNREADABLE: &str = "\
Have your solver print all its running carts once after each tick, on this same map. For example:
  Python       print([(cart.x, cart.y) for cart in carts])
  JavaScript   console.log(carts.map(cart => `${cart.x},${cart.y}`).join(\" \"))
  Rust         println!(\"{:?}\", carts.iter().map(|cart| (cart.x, cart.y)).collect::<Vec<_>>());";

pub const STANDARD_ERROR: &str = "\
If your solver writes its log to standard error, send that here too:
  YOUR COMMAND 2>&1 | minecart compare MAP";

/// A longer list would push the rest of the report off the screen. The JSON has them all.
const MOST_CARTS_LISTED: usize = 20;
/// How many ticks to ask for after a doubtful one. Three confirm a fault, and more do no harm.
const TICKS_TO_ASK_FOR: u64 = 5;

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Agrees {
        same: bool,
        up_to: u64,
        complete: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<Partial>,
    },
    Differs {
        same: bool,
        tick: u64,
        cart: Option<u32>,
        kind: &'static str,
        right: Option<Position>,
        logged: Option<Position>,
        rule: String,
        carts: Vec<CartDifference>,
    },
    Unsure {
        error: &'static str,
        up_to: Option<u64>,
        stopped: &'static str,
        stopped_at: u64,
        carts: Vec<CartDifference>,
    },
    Unreadable {
        error: &'static str,
    },
}

/// For a log that does not have every tick.
#[derive(Serialize)]
struct Partial {
    from: u64,
    left_out: u64,
}

pub fn json(comparison: &Comparison, is_hidden: bool) -> impl Serialize {
    let shown = |carts: &[CartDifference]| if is_hidden { Vec::new() } else { carts.to_vec() };
    match comparison {
        &Comparison::Agrees { up_to, is_complete, from, left_out, .. } => {
            let partial = (from > 1 || left_out > 0).then_some(Partial { from, left_out });
            Record::Agrees { same: true, up_to, complete: is_complete, partial }
        }
        Comparison::Unsure(doubt) => Record::Unsure {
            error: "the log does not show whether the solver is right",
            up_to: doubt.up_to,
            stopped: doubt.stop.name(),
            stopped_at: doubt.tick,
            carts: shown(&doubt.carts),
        },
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
                carts: shown(&found.carts),
            }
        }
        _ => Record::Unreadable { error: "the carts of the first ticks are not in the log" },
    }
}

pub fn agreement(from: u64, up_to: u64, left_out: u64, is_complete: bool) -> String {
    let mut text = if is_complete {
        format!("The log agrees with the true run to its end, in tick {up_to}.")
    } else {
        format!("The log agrees so far: its last whole tick is {up_to}, and the run goes on.")
    };
    if from > 1 {
        text +=
            &format!("\nIt starts with tick {from}, so the ticks before that were not checked.");
    }
    if left_out > 0 {
        text += &format!(
            "\nIt leaves out {left_out} of the ticks on the way, so they were not checked."
        );
    }
    text
}

/// If it `is_hidden`, with no cell.
pub fn doubt(&Doubt { up_to, tick, stop, ref carts, .. }: &Doubt, is_hidden: bool) -> String {
    let agreed = up_to.map(|up_to| format!(" It agrees up to tick {up_to}.")).unwrap_or_default();
    let (first, last) = (up_to.unwrap_or(0), tick + TICKS_TO_ASK_FOR);
    let why = match stop {
        Stop::LogEnds => format!(
            "Tick {tick} does not match, but the log stops too soon after it to confirm a fault."
        ),
        Stop::WreckListed => format!(
            "Two carts crash in tick {tick}, and the log ends with a cart still there. That may be a wreck, or a missed crash."
        ),
        Stop::AgreesAgain => format!(
            "Tick {tick} does not match, but the ticks after it do. A line may be missing or printed twice."
        ),
        Stop::AfterGap => format!(
            "Tick {tick} does not match, but the tick before it is not in the log, so the fault may be earlier."
        ),
        Stop::FewCarts => format!(
            "From tick {tick} on, only some of the carts were found in the log. Your solver may have lost the others, or may not print them."
        ),
        Stop::Lost => format!(
            "Tick {tick} should come next, but it was not found. The log may leave out some ticks."
        ),
        _ => format!("Tick {tick} does not match, but the ticks after it do not confirm a fault."),
    };
    let mut paragraphs =
        vec![format!("This log does not show whether your solver is right.{agreed}\n{why}")];
    if !is_hidden && !carts.is_empty() {
        paragraphs.push(list(carts));
    }
    paragraphs.push(format!(
        "To find out, print one line after each tick from {first} to {last}, with the number of the tick and all running carts:\n  print(\"tick\", tick, [(cart.x, cart.y) for cart in carts])"
    ));
    paragraphs.join("\n\n")
}

fn list(carts: &[CartDifference]) -> String {
    let line = |other: &CartDifference| {
        let who = other.cart.map_or("A cart".into(), |id| format!("Cart {id}"));
        match (other.right, other.logged) {
            (Some(right), Some(logged)) if right == logged => {
                format!("  {who} is at {right}, but the log has it with a wrong heading.")
            }
            (Some(right), Some(logged)) => {
                format!("  {who} should be at {right}, but the log has it at {logged}.")
            }
            (Some(right), None) => {
                format!("  {who} should be at {right}, but was not found there.")
            }
            (None, Some(logged)) => {
                format!("  {who} is at {logged} in the log, but not in the true run.")
            }
            (None, None) => format!("  {who} should be gone."),
        }
    };
    let mut lines: Vec<String> = carts.iter().take(MOST_CARTS_LISTED).map(line).collect();
    if carts.len() > MOST_CARTS_LISTED {
        lines.push(format!("  {} more carts differ.", carts.len() - MOST_CARTS_LISTED));
    }
    lines.join("\n")
}

/// If it `is_hidden`, with no cell and no picture.
pub fn difference(map: &Map, found: &Difference, is_hidden: bool) -> String {
    let Difference { cart, slip, scene, before, right, logged, carts, .. } = found;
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
        if carts.len() > 1 || matches!(slip, Slip::CrashMissed(_)) {
            paragraphs.push(format!("The carts that differ:\n{}", list(carts)));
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
