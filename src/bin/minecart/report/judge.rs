//! A judgement as text and as JSON.

use std::collections::BTreeMap;

use minecart::check::{Cause, Difference, Exit, Judgement, Lead, Theory, Trial, Verdict};
use minecart::{Board, Part, Position, Size, count};
use serde::Serialize;

use super::compare;
use super::scene::{self, indent};
use super::spoilers::Spoilers;

const MOST_TICKS_SHOWN: u64 = 14;

/// A judgement, with what only the command knows.
#[derive(Debug)]
pub struct Report<'a> {
    pub judgement: &'a Judgement,
    /// The name of the person's input, if it was found or given.
    pub input: Option<String>,
    /// How the solver was given our maps.
    pub feeding: String,
    /// If the solver could not be judged: why, and what to do.
    pub advice: Option<String>,
    /// The command that repeats the failure.
    pub repeat: Option<String>,
    /// The failing map's file, quoted for a shell.
    pub saved_map: Option<String>,
    pub spoilers: Spoilers,
}

#[derive(Serialize)]
struct Record<'a> {
    passed: bool,
    maps: usize,
    parts: Vec<u8>,
    input: Option<InputRecord<'a>>,
    #[serde(flatten)]
    failure: Option<FailureRecord<'a>>,
}

#[derive(Serialize)]
struct InputRecord<'a> {
    file: &'a str,
    /// `None` if the run was stopped.
    right: Option<bool>,
}

#[derive(Serialize)]
struct FailureRecord<'a> {
    failure: &'static str,
    map: String,
    expected: BTreeMap<String, Option<String>>,
    given: BTreeMap<String, Option<String>>,
    mistakes: Vec<&'static str>,
    /// The first tick in which the solver's own log goes wrong.
    tick: Option<u64>,
    encounter: Option<&'a str>,
    advice: Option<&'a str>,
    repeat: Option<&'a str>,
}

fn name_parts(parts: &[Part]) -> String {
    match parts {
        [part] => format!("part {part}"),
        _ => "both parts".into(),
    }
}

impl Report<'_> {
    fn parts(&self) -> &[Part] {
        if self.judgement.parts.is_empty() { &Part::BOTH } else { &self.judgement.parts }
    }

    /// Whether this trial's right answers are the person's own, and to be kept from them.
    fn is_hidden(&self, trial: &Trial) -> bool {
        self.spoilers.are_hidden() && trial.case.map.size() != Size::Example
    }

    pub fn json(&self) -> impl Serialize {
        let Judgement { failure, causes, lead, input, parts, .. } = self.judgement;
        let failure = failure.as_ref().map(|failure| {
            let by_part = |answer: &dyn Fn(Part) -> Option<Position>| {
                let shown = |part: Part| {
                    answer(part).filter(|_| !self.is_hidden(failure)).map(|at| at.to_string())
                };
                self.parts().iter().map(|&part| (format!("part{part}"), shown(part))).collect()
            };
            FailureRecord {
                failure: failure.verdict.name(),
                map: failure.case.text(),
                expected: by_part(&|part| failure.case.outcome.answer(part)),
                given: by_part(&|part| failure.given(part)),
                mistakes: Theory::names(causes.iter().map(|cause| &cause.theory)),
                tick: self.judgement.difference.as_ref().map(Difference::tick),
                encounter: lead.as_ref().map(|lead| &*lead.encounter),
                advice: self.advice.as_deref(),
                repeat: self.repeat.as_deref(),
            }
        });
        let right = input
            .as_ref()
            .filter(|trial| !trial.was_stopped())
            .map(|trial| trial.verdict == Verdict::Right);
        Record {
            passed: failure.is_none(),
            maps: self.judgement.maps_tried(),
            parts: parts.iter().map(|part| part.number()).collect(),
            input: self.input.as_deref().map(|file| InputRecord { file, right }),
            failure,
        }
    }

    pub fn text(&self) -> String {
        let (judgement, parts) = (self.judgement, name_parts(self.parts()));
        let mut paragraphs = match &judgement.failure {
            None => vec![format!(
                "Passed: the solver is right in {parts} on {}.",
                count(judgement.maps_tried(), "map")
            )],
            Some(failure) if judgement.is_set_up_badly => self.set_up_failure(failure),
            Some(failure) => [self.failure(failure), self.explanation(failure)].concat(),
        };
        paragraphs.extend(self.own_input());
        if !judgement.is_set_up_badly {
            paragraphs.push(format!("{}\nIts output was read for {parts}.", self.feeding));
            paragraphs
                .extend(self.repeat.iter().map(|repeat| format!("To repeat it:\n  {repeat}")));
            let watch = |(failure, map): (&Trial, &String)| {
                self.spoilers.watch_command(map, self.deciding_tick(failure), None)
            };
            paragraphs.extend(judgement.failure.iter().zip(&self.saved_map).map(watch));
        }
        paragraphs.join("\n\n")
    }

    fn set_up_failure(&self, failure: &Trial) -> Vec<String> {
        let what = match (failure.verdict, &failure.run.exit) {
            (Verdict::IgnoresMap, _) => {
                "It seems not to read our map: it answers the same to every one.".into()
            }
            (_, Exit::TimedOut(_)) => "It timed out on the simplest maps.".into(),
            (_, Exit::Flooded) => {
                "It was stopped for printing without end on the simplest maps.".into()
            }
            (_, Exit::Failed(status)) => format!("It crashed ({status}) on the simplest maps."),
            (_, Exit::Succeeded) => {
                "Its output is unreadable: no place in it holds the answers to the simplest maps."
                    .into()
            }
        };
        let mut paragraphs = vec![format!("The solver could not be judged. {what}")];
        // A solver that ignores our map prints the answers to the person's own.
        if !(self.spoilers.are_hidden() && failure.verdict == Verdict::IgnoresMap) {
            paragraphs.extend(output_tails(failure));
        }
        paragraphs.push(self.feeding.clone());
        paragraphs.extend(self.advice.clone());
        paragraphs.extend(
            self.saved_map.iter().map(|map| format!("The first of those maps is saved as {map}.")),
        );
        paragraphs
    }

    fn failure(&self, failure: &Trial) -> Vec<String> {
        let map = &failure.case.map;
        let what = match (failure.verdict, &failure.run.exit) {
            (Verdict::Varies, _) => "The solver's answers vary from run to run".into(),
            (Verdict::Wrong, _) => "The solver gives a wrong answer".into(),
            (_, Exit::TimedOut(_)) => "The solver timed out".into(),
            (_, Exit::Flooded) => "The solver was stopped for printing without end".into(),
            (_, Exit::Failed(status)) => format!("The solver crashed ({status})"),
            (_, Exit::Succeeded) => "An answer is not where the solver usually prints it".into(),
        };
        let carts = count(map.cart_count(), "cart");
        let mut paragraphs =
            vec![format!("{what} on this {}x{} map with {carts}:", map.width(), map.height())];
        // A larger map is left to its file.
        if map.size() == Size::Example {
            paragraphs.push(indent(&failure.case.text(), "  "));
        }
        paragraphs.push(self.answers(failure));
        if !self.is_hidden(failure) {
            paragraphs.extend(output_tails(failure));
        }
        paragraphs
    }

    fn answers(&self, trial: &Trial) -> String {
        let show = |answer: Option<Position>| answer.map_or("nothing".into(), |at| at.to_string());
        let line = |&part: &Part| {
            let given = trial.given(part);
            if self.is_hidden(trial) {
                return format!(
                    "  Part {part}: {}",
                    if trial.is_right(part) { "right" } else { "not right" }
                );
            }
            let other = trial
                .other_reading
                .map(|other| other[part as usize])
                .filter(|&other| other != given);
            let other = other.map(|other| format!(", and in another run {}", show(other)));
            let right = show(trial.case.outcome.answer(part));
            format!(
                "  Part {part}: right is {right}; read {}{}",
                show(given),
                other.unwrap_or_default()
            )
        };
        self.parts().iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn deciding_tick(&self, failure: &Trial) -> u64 {
        let Judgement { difference, divergence, .. } = self.judgement;
        (difference.as_ref().map(Difference::tick))
            .or(divergence.as_ref().map(|found| found.right.tick()))
            .unwrap_or_else(|| failure.case.deciding_tick(failure.faulty_part(self.parts())))
    }

    fn explanation(&self, failure: &Trial) -> Vec<String> {
        let (judgement, map) = (self.judgement, &failure.case.map);
        let mut paragraphs = Vec::new();
        let (tick, is_shown) = (self.deciding_tick(failure), !self.is_hidden(failure));
        if let Some(difference) = &judgement.difference {
            paragraphs.push(compare::difference(map, difference, !is_shown));
        } else if let Some(divergence) = judgement.divergence.as_ref().filter(|_| is_shown) {
            paragraphs.push(format!("The deciding tick:\n{}", scene::divergence(map, divergence)));
        } else if is_shown {
            let (mut timeline, first) = (map.timeline(), tick.saturating_sub(MOST_TICKS_SHOWN - 1));
            let boards: Vec<Board> = (first..=tick).map(|tick| timeline.board_at(tick)).collect();
            let scene =
                boards.last().and_then(|board| board.crashes().first()).map(|crash| crash.position);
            let boards = boards.iter().map(|board| (board, ""));
            paragraphs.push(format!(
                "By the rules it runs so:\n{}",
                scene::boards_round(map, scene.unwrap_or_default(), boards)
            ));
        }
        paragraphs.extend(judgement.causes.iter().map(|cause| self.cause(cause)));
        if judgement.cause_of_failure().is_none() {
            paragraphs.push(unknown_cause(judgement.lead.as_ref()));
        } else if let Some(part) = judgement.unexplained_part() {
            paragraphs.push(format!(
                "It also goes wrong in part {part}, in a way that no known mistake predicts."
            ));
        }
        paragraphs
    }

    fn cause(&self, Cause { theory, parts, lookalikes, fresh_maps, .. }: &Cause) -> String {
        let (parts, fresh) = (name_parts(parts), count(*fresh_maps, "fresh map"));
        let mut text = format!(
            "This predicts what it does in {parts}, also on {fresh} made to test that:\n{}",
            scene::describe(theory)
        );
        if let Some(other) = lookalikes.first() {
            text += &format!("\n  No map was found that tells this from {}.", other.name());
        }
        text
    }

    /// Whether the fault matters to the person.
    fn own_input(&self) -> Option<String> {
        let (trial, name) = (self.judgement.input.as_ref()?, self.input.as_ref()?);
        let what = match (trial.verdict, &trial.run.exit, self.judgement.failure.is_some()) {
            (Verdict::Right, _, false) => "it is right too".into(),
            (Verdict::Right, _, true) => {
                "it is right all the same: the fault does not change your answer".into()
            }
            (Verdict::TimedOut, Exit::TimedOut(limit), _) => {
                format!(
                    "it had not finished after {} s. If it needs longer, --timeout allows that",
                    limit.as_secs()
                )
            }
            (Verdict::Wrong, ..) => "it is wrong".into(),
            _ => "it does not give an answer".into(),
        };
        Some(format!("On your input, {name}, {what}.\n{}", self.answers(trial)))
    }
}

fn unknown_cause(lead: Option<&Lead>) -> String {
    let mut text = String::from("No known mistake predicts its answers, so no cause is named.");
    if let Some(Lead { encounter, failing, passing_with, passing, .. }) = lead {
        text += &format!(
            " This happens on all {failing} small maps\nthat it fails, and on {passing_with} of the {passing} that it passes:\n  {encounter}"
        );
    }
    text
}

/// The last lines of its output, less a stack trace's frames.
fn output_tails(trial: &Trial) -> Vec<String> {
    let tail = |stream: &str, text: &str| {
        let is_noise = |line: &str| line.is_empty() || line.starts_with("at ");
        let lines = text.lines().rev().filter(|line| !is_noise(line.trim())).take(8);
        let mut lines: Vec<String> = lines.map(|line| line.chars().take(160).collect()).collect();
        lines.reverse();
        (!lines.is_empty())
            .then(|| format!("Its {stream} ends:\n{}", indent(&lines.join("\n"), "  | ")))
    };
    let has_answered =
        matches!(trial.verdict, Verdict::Wrong | Verdict::Varies) && !trial.run.stdout.is_empty();
    let errors = tail("standard error", &trial.run.stderr).filter(|_| !has_answered);
    tail("output", &trial.run.stdout).into_iter().chain(errors).collect()
}
