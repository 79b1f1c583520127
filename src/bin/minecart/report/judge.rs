//! A judgement as text and as JSON.

use std::collections::HashSet;
use std::time::Duration;

use minecart::check::{self, Exit, Judgement, Trial, Verdict};
use minecart::{Part, Position, count};
use serde_json::{Value, json};

use super::scene;
use crate::io::printable;
use crate::solver::MOST_OUTPUT;

/// A larger map is left to its file.
const MOST_CELLS_SHOWN: u64 = 3_000;
const HOW_TO_FEED: &str = "\
The map is on its standard input. If it takes a path, put \"{}\" in the command where the path goes.
If it opens a fixed name, add --input-name with that name, such as --input-name input.txt.";

fn maps_tried(judgement: &Judgement) -> usize {
    judgement.trials.iter().map(|trial| &trial.case.text).collect::<HashSet<_>>().len()
}

/// The limit that a run met, rounded up so that it seldom differs from one report to the next.
pub fn exceeded_limit(trial: &Trial) -> Option<Duration> {
    let Exit::TimedOut(limit) = trial.run.exit else { return None };
    Some(Duration::from_secs((limit.as_secs() + 1).next_multiple_of(5)))
}

fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::IgnoresMap => "ignores_map",
        Verdict::Varies => "varies",
        Verdict::Wrong => "wrong_answer",
        Verdict::Crashed => "crash",
        Verdict::Unreadable => "unreadable",
        Verdict::TimedOut => "timeout",
        Verdict::Right => "right",
    }
}

/// `repeat` is the command that repeats the failure.
pub fn json(judgement: &Judgement, parts: &[Part], repeat: &str) -> Value {
    let Some(failure) = &judgement.failure else {
        return json!({ "passed": true, "maps": maps_tried(judgement) });
    };
    let by_part = |answer: &dyn Fn(Part) -> Option<Position>| -> Value {
        let entry = |&part: &Part| {
            (format!("part{}", part.number()), answer(part).map(|at| at.to_string()))
        };
        parts.iter().map(entry).collect()
    };
    json!({
        "passed": false,
        "failure": name(failure.verdict),
        "map": failure.case.text,
        "expected": by_part(&|part| failure.case.outcome.answer(part)),
        "given": by_part(&|part| failure.reading[part as usize]),
        "mistakes": check::names(judgement.theories.iter().flatten()),
        "repeat": repeat,
    })
}

pub fn text(judgement: &Judgement, parts: &[Part], repeat: &str, has_input_name: bool) -> String {
    let Some(failure) = &judgement.failure else { return passed(judgement, parts) };
    let (map, verdict) = (&failure.case.map, failure.verdict);
    let size = format!(
        "this {}x{} map with {}",
        map.width(),
        map.height(),
        count(map.cart_count(), "cart")
    );
    let mut paragraphs = vec![match (verdict, &failure.run.exit) {
        (Verdict::IgnoresMap, _) => format!(
            "The solver seems not to read our map: it answers the same to every one, as to {size}:"
        ),
        (Verdict::Varies, _) => format!("The solver's answers vary from run to run on {size}:"),
        (_, Exit::TimedOut(_)) => format!("The solver timed out on {size}:"),
        (_, Exit::Flooded) => {
            format!("The solver was stopped after printing {} MiB on {size}:", MOST_OUTPUT >> 20)
        }
        (Verdict::Crashed, Exit::Failed(status)) => {
            format!("The solver crashed ({status}) on {size}:")
        }
        (Verdict::Unreadable, _) => {
            format!("An answer could not be read from the solver's output on {size}:")
        }
        _ => format!("The solver gives a wrong answer on {size}:"),
    }];
    if failure.case.cells() <= MOST_CELLS_SHOWN {
        paragraphs.push(indent(&failure.case.text, "  "));
    }
    paragraphs.push(answers(failure, parts));
    for (stream, text) in [("output", &failure.run.stdout), ("standard error", &failure.run.stderr)]
    {
        if !text.is_empty()
            && (stream == "output" || !matches!(verdict, Verdict::Wrong | Verdict::Varies))
        {
            paragraphs.push(format!("Its {stream} ends:\n{}", indent(text, "  | ")));
        }
    }
    if judgement.is_set_up_badly {
        paragraphs.push(set_up_advice(failure, parts, has_input_name));
    } else {
        paragraphs.extend(cause(judgement));
    }
    paragraphs.push(format!("To repeat it:\n  {repeat}"));
    paragraphs.join("\n\n")
}

fn passed(judgement: &Judgement, parts: &[Part]) -> String {
    let largest = judgement.trials.iter().max_by_key(|trial| trial.case.cells());
    let detail = largest.map(|trial| {
        format!(
            " On the largest, {}x{}:\n{}",
            trial.case.map.width(),
            trial.case.map.height(),
            answers(trial, parts)
        )
    });
    format!(
        "Passed: the solver is right on {}.{}",
        count(maps_tried(judgement), "map"),
        detail.unwrap_or_default()
    )
}

fn answers(trial: &Trial, parts: &[Part]) -> String {
    let line = |&part: &Part| {
        let show = |answer: Option<Position>| answer.map_or("nothing".into(), |at| at.to_string());
        let given = |reading: [Option<Position>; 2]| show(reading[part as usize]);
        let other = trial.other_reading.map(given).filter(|other| *other != given(trial.reading));
        format!(
            "  Part {}: right is {}; read {}{}",
            part.number(),
            show(trial.case.outcome.answer(part)),
            given(trial.reading),
            other.map(|other| format!(", and in another run {other}")).unwrap_or_default()
        )
    };
    parts.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn set_up_advice(failure: &Trial, parts: &[Part], has_input_name: bool) -> String {
    let how_to_feed = if has_input_name {
        "The map is on its standard input, and in the file that you named."
    } else {
        HOW_TO_FEED
    };
    let read = parts.iter().find(|&&part| failure.reading[part as usize].is_some());
    match (failure.verdict, read) {
        (Verdict::Unreadable, Some(_)) => {
            "It gives one answer only. If it solves one part, say which with --part 1 or --part 2."
                .into()
        }
        (Verdict::Unreadable, None) => format!(
            "It is so on every map. It must print each answer as X,Y, and not every frame.\n{how_to_feed}"
        ),
        (Verdict::TimedOut, _) => format!(
            "That was the first and simplest map. If it needs longer, add --timeout SECONDS.\n{how_to_feed}"
        ),
        (Verdict::Crashed, _) => format!("It is so on every map.\n{how_to_feed}"),
        _ => how_to_feed.into(),
    }
}

fn cause(judgement: &Judgement) -> Vec<String> {
    let ticks = judgement
        .divergence
        .iter()
        .map(|tick| format!("The deciding ticks:\n{}", scene::draw(tick)));
    let mut paragraphs: Vec<String> = ticks.collect();
    // Forms of one mistake that fit alike have the same rule and fix.
    let mut theories = judgement.theories.clone();
    theories.dedup_by_key(|theory| check::names(&*theory));
    for (index, theory) in theories.iter().enumerate() {
        let lead = match (index, judgement.is_partial) {
            (0, false) => "This fits all of its answers:",
            (0, true) => "This fits here, though other maps show that there is a further fault:",
            _ => "So does this:",
        };
        paragraphs.push(format!("{lead}\n{}", scene::describe(theory)));
    }
    if theories.is_empty() {
        paragraphs.push("No known mistake fits all of its answers. Compare its moves with `minecart trace` on this map.".into());
    }
    paragraphs
}

fn indent(text: &str, margin: &str) -> String {
    let line = |line: &str| format!("{margin}{}", printable(&line.replace('\t', "    ")));
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}
