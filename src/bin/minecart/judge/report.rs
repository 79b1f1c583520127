//! A judgement as text and as JSON.

use std::collections::HashSet;
use std::time::Duration;

use minecart::Position;
use serde_json::{Value, json};

use super::reading::Reading;
use super::{Judgement, Trial, Verdict};
use crate::args::Part;
use crate::io::{count, printable};
use crate::mistakes;
use crate::solver::{Exit, MOST_OUTPUT};

/// A larger map is left to its file.
const MOST_CELLS_SHOWN: u64 = 3_000;
const HOW_TO_FEED: &str = "\
The map is on its standard input. If it takes a path, put \"{}\" in the command where the path goes.
If it opens a fixed name, add --input-name with that name, such as --input-name input.txt.";

impl Judgement {
    fn maps_tried(&self) -> usize {
        self.trials.iter().map(Trial::map_text).collect::<HashSet<_>>().len()
    }
}

impl Trial {
    pub fn map_text(&self) -> &str {
        &self.case.text
    }

    /// The limit that it ran into, rounded up so that it seldom differs from one report to the next.
    pub fn exceeded_limit(&self) -> Option<Duration> {
        let Exit::TimedOut(limit) = self.run.exit else { return None };
        Some(Duration::from_secs((limit.as_secs() + 1).next_multiple_of(5)))
    }
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::IgnoresMap => "ignores_map",
            Self::Varies => "varies",
            Self::Wrong => "wrong_answer",
            Self::Crashed => "crash",
            Self::Unreadable => "unreadable",
            Self::TimedOut => "timeout",
            Self::Right => "right",
        }
    }
}

/// `repeat` is the command that repeats the failure.
pub fn json(judgement: &Judgement, parts: &[Part], repeat: &str) -> Value {
    let Some(failure) = &judgement.failure else {
        return json!({ "passed": true, "maps": judgement.maps_tried() });
    };
    let by_part = |answer: &dyn Fn(Part) -> Option<Position>| -> Value {
        let entry = |&part: &Part| {
            (format!("part{}", part.number()), answer(part).map(|at| at.to_string()))
        };
        parts.iter().map(entry).collect()
    };
    json!({
        "passed": false,
        "failure": failure.verdict.name(),
        "map": failure.case.text,
        "expected": by_part(&|part| part.answer(&failure.case.outcome)),
        "given": by_part(&|part| failure.reading[part as usize]),
        "mistakes": mistakes::names(judgement.fit.theories.iter().flatten()),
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
    let mut paragraphs = vec![match (verdict, failure.run.exit) {
        (Verdict::IgnoresMap, _) => format!(
            "The solver seems not to read our map: it answers the same to every one, as to {size}:"
        ),
        (Verdict::Varies, _) => format!("The solver's answers vary from run to run on {size}:"),
        (_, Exit::TimedOut(_)) => format!("The solver timed out on {size}:"),
        (_, Exit::Flooded) => {
            format!("The solver was stopped after printing {} MiB on {size}:", MOST_OUTPUT >> 20)
        }
        (Verdict::Crashed, Exit::Finished(status)) => {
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
        paragraphs.extend(cause(judgement, failure, parts));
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
        count(judgement.maps_tried(), "map"),
        detail.unwrap_or_default()
    )
}

fn answers(trial: &Trial, parts: &[Part]) -> String {
    let line = |&part: &Part| {
        let show = |answer: Option<Position>| answer.map_or("nothing".into(), |at| at.to_string());
        let given = |reading: Reading| show(reading[part as usize]);
        let other = trial.other_reading.map(given).filter(|other| *other != given(trial.reading));
        format!(
            "  Part {}: right is {}; read {}{}",
            part.number(),
            show(part.answer(&trial.case.outcome)),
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

fn cause(judgement: &Judgement, failure: &Trial, parts: &[Part]) -> Vec<String> {
    let outcome = &failure.case.outcome;
    let is_first_wrong = parts[0] == Part::One
        && failure.reading[0].is_some_and(|given| Some(given) != outcome.part1());
    let first_crash = outcome.first_crash.filter(|_| is_first_wrong || parts == [Part::One]);
    let end = first_crash.map_or(outcome.final_tick(), |crash| crash.tick);
    let theory = judgement.fit.theories.first().map_or(&[][..], Vec::as_slice);

    let mut paragraphs = Vec::new();
    if mistakes::work_of(&failure.case.map) <= super::fit::MOST_TRUE_WORK {
        paragraphs.push(format!(
            "The deciding ticks:\n{}",
            mistakes::deciding_ticks(&failure.case.map, theory, end).1
        ));
    }
    // Forms of one mistake that fit alike have the same rule and fix.
    let mut theories = judgement.fit.theories.clone();
    theories.dedup_by_key(|theory| mistakes::names(&*theory));
    for (index, theory) in theories.iter().enumerate() {
        let lead = match (index, judgement.fit.is_partial) {
            (0, false) => "This fits all of its answers:",
            (0, true) => "This fits here, though other maps show that there is a further fault:",
            _ => "So does this:",
        };
        paragraphs.push(format!("{lead}\n{}", mistakes::describe(theory)));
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
