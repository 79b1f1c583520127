//! The report on a solver's log.

use serde_json::json;

use super::{Context, Finding, Report, Scene, Tone};
use crate::board::Board;
use crate::check::compare::{CartDifference, Comparison, Difference, Doubt, Stop};
use crate::map::Map;

const HOW_TO_PRINT: &str = r#"Python      print("tick", tick, [(cart.x, cart.y) for cart in carts])
JavaScript  console.log("tick", tick, JSON.stringify(carts))
Rust        println!("tick {tick} {carts:?}");"#;
/// A longer list would push the rest of the report off the screen. The JSON has them all.
const MOST_CARTS_LISTED: usize = 20;
/// How many ticks to ask for after a doubtful one. Three confirm a fault, and more do no harm.
const TICKS_TO_ASK_FOR: u64 = 5;

impl Comparison {
    /// The comparison in words. `map` is the map that the log was compared with.
    pub fn report(&self, map: &Map, context: &Context) -> Report {
        let is_hidden = |tick: u64| context.no_spoilers && map.solve().gives_answer_away(tick);
        match self {
            &Self::Agrees { up_to, is_complete, from, left_out, .. } => {
                let json = json!({ "same": true, "up_to": up_to, "complete": is_complete });
                let headline = format!("Every cart in your log is correct, until tick {up_to}.");
                let mut report = Report::new(Tone::Good, headline, json);
                let end = if is_complete { "That is the last tick" } else { "More ticks follow" };
                report.add(format!("{end}. We did not check your answers: the judge does that."));
                if from > 1 {
                    report.details.push(format!(
                        "It starts at tick {from}, so we did not check the ticks before that."
                    ));
                }
                if left_out > 0 {
                    report.details.push(format!(
                        "It leaves out {left_out} of the ticks, so we did not check those."
                    ));
                }
                if !report.details.is_empty() {
                    report.json["partial"] = json!({ "from": from, "left_out": left_out });
                }
                report
            }
            Self::Differs(found) => differs(map, found, context, is_hidden(found.tick())),
            Self::Unsure(doubt) => unsure(doubt, is_hidden(doubt.tick)),
            Self::Unreadable => {
                let json = json!({ "error": "the carts of the first ticks are not in the log" });
                let mut report = Report::new(
                    Tone::Unsure,
                    "We could not find the carts of this map in your log.",
                    json,
                );
                report
                    .add("What to do:")
                    .say(
                        "Run your solver on this same map. After each tick, print all carts that \
                        have not crashed. For example:",
                    )
                    .list(HOW_TO_PRINT);
                report
            }
        }
    }
}

fn differs(map: &Map, found: &Difference, context: &Context, is_hidden: bool) -> Report {
    let carts = if is_hidden { &[][..] } else { &found.carts };
    let cell =
        |board: &Board| if is_hidden { None } else { Some(board.cart(found.cart?)?.position) };
    let json = json!({
        "same": false,
        "tick": found.tick(),
        "cart": found.cart,
        "kind": found.slip.name(),
        "right": cell(&found.right),
        "logged": cell(&found.logged),
        "rule": found.rule(),
        "carts": carts,
    });
    let mut report = Report::new(Tone::Bad, found.to_string(), json);
    report.add("Fix: change your code so that it follows this rule.").say(found.rule());
    if !carts.is_empty() {
        list_carts(report.add("The carts that differ:"), carts);
    }
    report.add_scene(
        format!("What happens in tick {}:", found.tick()),
        Scene::of_log(map, found),
        context,
    );
    report.moment = Some((found.tick(), found.cart));
    report
}

fn unsure(&Doubt { up_to, tick, stop, ref carts, .. }: &Doubt, is_hidden: bool) -> Report {
    let carts = if is_hidden { &[][..] } else { carts };
    let json = json!({
        "error": "the log does not show whether the solver is right",
        "up_to": up_to,
        "stopped": stop.name(),
        "stopped_at": tick,
        "carts": carts,
    });
    let mut report =
        Report::new(Tone::Unsure, "Your log does not show whether your solver is right.", json);
    report.details.extend(up_to.map(|up_to| format!("It is right up to tick {up_to}.")));
    let why = match stop {
        Stop::LogEnds => "it looks wrong, but your log ends too soon after it to be sure",
        Stop::WreckListed => {
            "two carts crash in it, and your log ends with a cart still in that cell. That may be \
             a crashed cart that you still print, or a crash that your solver missed"
        }
        Stop::AgreesAgain => {
            "it looks wrong, but the next ticks are right. A line may be missing, or printed twice"
        }
        Stop::AfterGap => {
            "it looks wrong, but the tick before it is not in your log. The bug may be earlier"
        }
        Stop::FewCarts => {
            "from there on, we found only some of the carts. Your solver may have lost the \
             others, or it may not print them"
        }
        Stop::Lost => "we could not find it. Your log may leave out some ticks",
        Stop::Unconfirmed => "it looks wrong, but the next ticks do not confirm that",
    };
    list_carts(report.add(format!("We stopped at tick {tick}, because {why}.")), carts);
    let (first, last) = (up_to.unwrap_or(0), tick.saturating_add(TICKS_TO_ASK_FOR));
    report
        .add("Next step:")
        .say(format!(
            "After each tick from {first} to {last}, print its number and all carts that \
            have not crashed. The first tick is 1. For example:"
        ))
        .list(HOW_TO_PRINT);
    report
}

fn list_carts(finding: &mut Finding, carts: &[CartDifference]) {
    for other in carts.iter().take(MOST_CARTS_LISTED) {
        let who = other.cart.map_or("A cart".into(), |id| format!("Cart {id}"));
        finding.say(match (other.right, other.logged) {
            (Some(right), Some(logged)) if right == logged => {
                format!("{who} is at {right}, but in your log it faces the wrong way.")
            }
            (Some(right), Some(logged)) => {
                format!("{who}: expected at {right}, but your log has it at {logged}.")
            }
            (Some(right), None) => {
                format!("{who}: expected at {right}, but your log has no cart there.")
            }
            (None, Some(logged)) => {
                format!("{who} should be gone, but your log has it at {logged}.")
            }
            (None, None) => format!("{who} should be gone."),
        });
    }
    if carts.len() > MOST_CARTS_LISTED {
        finding.say(format!("{} more carts differ.", carts.len() - MOST_CARTS_LISTED));
    }
}
