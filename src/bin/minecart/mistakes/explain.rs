//! A theory in words, and in pictures of the tick where it parts from the rules.

use minecart::{Cart, Map, Piece, Position};

use super::{Form, Replay};
use crate::args::Window;

/// Maps up to this size are drawn whole, and larger ones round the place that matters.
const WHOLE_UP_TO: u32 = 24;
const RADIUS: u32 = 4;

/// The names of the mistakes that some forms belong to, each once.
pub fn names<'a>(forms: impl IntoIterator<Item = &'a Form>) -> Vec<&'static str> {
    let mut names = Vec::new();
    for form in forms {
        if !names.contains(&form.mistake.name) {
            names.push(form.mistake.name);
        }
    }
    names
}

pub fn describe(theory: &[Form]) -> String {
    let paragraph = |Form { mistake, symptom, .. }: &Form| {
        format!("{}: {symptom}.\n  Rule: {}\n  Fix:  {}", mistake.name, mistake.rule, mistake.fix)
    };
    theory.iter().map(paragraph).collect::<Vec<_>>().join("\nTogether with ")
}

/// The first tick, up to `end`, in which a theory's run leaves the true run, and that tick drawn
/// both ways. If it never does, no tick, and the true run's tick `end`.
pub fn deciding_ticks(map: &Map, theory: &[Form], end: u64) -> (Option<u64>, String) {
    let (mut right, mut wrong) = (Replay::new(map, &[]), Replay::new(map, theory));
    let mut before = right.clone();
    let mut stray = first_difference(&right, &wrong);
    let mut doubt = None;
    // Once the replay is a guess, it gets one more tick to show a difference.
    while stray.is_none() && doubt.is_none() && right.tick < end && !right.is_over() {
        doubt = wrong.unsure_at;
        before = right.clone();
        right.play_tick();
        wrong.play_tick();
        stray = first_difference(&right, &wrong);
    }

    let (tick, doubt) = (right.tick, wrong.unsure_at.filter(|_| stray.is_none()));
    let scene = stray.or(doubt).or(right.crashes.first().copied()).unwrap_or_default();
    let is_small = map.width().max(map.height()) <= WHOLE_UP_TO;
    let window = if is_small { Window::whole(map) } else { Window::around(map, scene, RADIUS) };
    let mut panels = Vec::new();
    if tick > 0 {
        panels.push(panel(format!("tick {}", tick - 1), &before, &window));
    }
    panels.push(panel(format!("tick {tick}, right"), &right, &window));
    if stray.is_some() {
        panels.push(panel(format!("tick {tick}, mistaken"), &wrong, &window));
    }
    let mut text = side_by_side(&panels);
    if !is_small {
        text +=
            &format!("\n  (the top left cell is {},{})", window.columns.start, window.rows.start);
    }
    text.extend(doubt.map(|at| format!("\n  (the mistake catches the cart that enters {at})")));
    (stray.or(doubt).map(|_| tick), text)
}

/// The cell of a cart or a crash that differs between the two runs.
fn first_difference(right: &Replay<'_>, wrong: &Replay<'_>) -> Option<Position> {
    let outward = |cart: &Cart| (cart.id, cart.position, cart.heading);
    let missing = |from: &Replay<'_>, of: &Replay<'_>| {
        let is_missing =
            |cart: &&Cart| !from.running().any(|other| outward(other) == outward(cart));
        of.running().find(is_missing).map(|cart| cart.position)
    };
    let other_crash = right.crashes.iter().zip(&wrong.crashes).find(|(a, b)| a != b);
    missing(wrong, right).or_else(|| missing(right, wrong)).or(other_crash.map(|(&at, _)| at))
}

fn panel(title: String, replay: &Replay<'_>, window: &Window) -> Vec<String> {
    let symbol = |at: Position| match replay.running().find(|cart| cart.position == at) {
        Some(cart) => cart.heading.symbol(),
        None if replay.crashes.contains(&at) => 'X',
        None => replay.piece(at).map_or(' ', Piece::symbol),
    };
    let rows = window
        .rows
        .clone()
        .map(|y| window.columns.clone().map(|x| symbol(Position { x, y })).collect());
    [title].into_iter().chain(rows).collect()
}

fn side_by_side(panels: &[Vec<String>]) -> String {
    let line = |row: usize| {
        let cell = |panel: &Vec<String>| {
            format!("  {:1$}  ", panel[row], panel[0].len().max(panel[1].len()))
        };
        panels.iter().map(cell).collect::<String>().trim_end().to_owned()
    };
    (0..panels[0].len()).map(line).collect::<Vec<_>>().join("\n")
}
