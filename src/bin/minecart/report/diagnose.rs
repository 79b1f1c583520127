//! A diagnosis as text and as JSON.

use minecart::check::{Diagnosis, Explanation, NearMiss, Telltale, Theory};
use minecart::{Part, Position};
use serde::Serialize;

use super::scene::{self, indent};
use super::spoilers::Spoilers;
use crate::io::Input;

/// A diagnosis, with what was asked.
#[derive(Debug)]
pub struct Report<'a> {
    pub diagnosis: &'a Diagnosis,
    pub input: &'a Input,
    pub answer: Position,
    pub parts: &'a [Part],
    pub spoilers: Spoilers,
}

#[derive(Serialize)]
struct Record {
    correct: bool,
    mistakes: Vec<&'static str>,
    explanations: Vec<ExplanationRecord>,
    guesses: Vec<ExplanationRecord>,
    test_map: Option<TestMapRecord>,
    near: Option<NearRecord>,
    cut_short: Vec<&'static str>,
    part1: Option<String>,
    part2: Option<String>,
}

#[derive(Serialize)]
struct ExplanationRecord {
    part: u8,
    mistakes: Vec<&'static str>,
    tick: Option<u64>,
}

#[derive(Serialize)]
struct TestMapRecord {
    map: String,
    part: u8,
    expected: Option<String>,
    /// For each explanation or guess, the cells that it may give.
    answers: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct NearRecord {
    part: u8,
    answer: String,
    mistakes: Vec<&'static str>,
}

impl Report<'_> {
    /// The part that was asked about, if the answer is right for it.
    pub fn right_part(&self) -> Option<Part> {
        self.diagnosis.right_for.iter().copied().find(|part| self.parts.contains(part))
    }

    /// Being one cell from the right answer all but gives that away.
    fn near_miss(&self) -> Option<&NearMiss> {
        let is_safe =
            |near: &&NearMiss| !self.spoilers.are_hidden() || !near.theory.forms().is_empty();
        self.diagnosis.near_miss.as_ref().filter(is_safe)
    }

    pub fn json(&self) -> impl Serialize {
        let Diagnosis { outcome, right_for, explanations, telltale, cut_short, .. } =
            self.diagnosis;
        let correct = self.right_part().is_some();
        let (guesses, firm): (Vec<&Explanation>, Vec<&Explanation>) =
            explanations.iter().partition(|found| found.is_guess);
        let mut mistakes = Theory::names(firm.iter().map(|found| &found.theory));
        mistakes.extend((!correct && !right_for.is_empty()).then_some("other-part"));
        let record = |found: &Explanation| ExplanationRecord {
            part: found.part.number(),
            mistakes: Theory::names([&found.theory]),
            tick: found.divergence.as_ref().map(|tick| tick.right.tick()),
        };
        let near = |near: &NearMiss| NearRecord {
            part: near.part.number(),
            answer: near.cell.to_string(),
            mistakes: Theory::names([&near.theory]),
        };
        let test_map = |check: &Telltale| TestMapRecord {
            map: check.case.text(),
            part: check.part.number(),
            expected: check.case.outcome.answer(check.part).map(|at| at.to_string()),
            answers: (0..explanations.len()).map(|index| cells(check, index)).collect(),
        };
        let right = |part: Part| outcome.answer(part).filter(|_| !self.spoilers.are_hidden());
        let [part1, part2] = Part::BOTH.map(|part| right(part).map(|at| at.to_string()));
        Record {
            correct,
            mistakes,
            explanations: firm.into_iter().map(record).collect(),
            guesses: guesses.into_iter().map(record).collect(),
            test_map: telltale.as_ref().map(test_map),
            near: self.near_miss().map(near),
            cut_short: Theory::names(cut_short),
            part1,
            part2,
        }
    }

    pub fn text(&self) -> String {
        let Diagnosis { right_for, explanations, telltale, .. } = self.diagnosis;
        if let Some(part) = self.right_part() {
            return format!("{} is right for part {part}.", self.answer);
        }
        let mut paragraphs = vec![self.verdict()];
        if let Some(part) = right_for.first() {
            paragraphs.push(format!("other-part: it is the answer to part {part}."));
            return paragraphs.join("\n\n");
        }
        paragraphs.extend(self.near_miss().map(near_miss));
        for (index, found) in explanations.iter().enumerate() {
            paragraphs.extend(self.explanation(index, found));
        }
        paragraphs.extend(telltale.iter().map(|check| self.telltale(check)));
        paragraphs.extend(self.nothing_found().map(String::from));
        paragraphs.push(self.next_steps());
        let first = explanations.first().and_then(|found| found.divergence.as_ref());
        paragraphs.extend(first.map(|found| {
            self.spoilers.watch_command(&self.input.argument(), found.right.tick(), found.cart())
        }));
        paragraphs.join("\n\n")
    }

    fn verdict(&self) -> String {
        let outcome = &self.diagnosis.outcome;
        let right = self.parts.iter().map(|&part| match outcome.answer(part) {
            Some(_) if self.spoilers.are_hidden() => String::new(),
            Some(right) => format!(" Part {part} is {right}."),
            None => format!(" Part {part} has no answer: {}.", outcome.explain(part)),
        });
        format!("{} is wrong.{}", self.answer, right.collect::<String>())
    }

    fn explanation(
        &self,
        index: usize,
        Explanation { theory, part, is_guess, divergence, .. }: &Explanation,
    ) -> Vec<String> {
        let mistakes =
            if theory.forms().len() == 1 { "this mistake" } else { "these two mistakes" };
        let lead = match (is_guess, index) {
            (true, _) => format!(
                "You get this answer for part {part} with {mistakes}, but that may be chance:"
            ),
            (false, 0) => {
                format!("You get exactly this answer for part {part} if you make {mistakes}:")
            }
            (false, _) => format!("You also get it for part {part} if you make {mistakes}:"),
        };
        let mut paragraphs = vec![format!("{lead}\n{}", scene::describe(theory))];
        if let Some(divergence) = divergence.as_ref().filter(|_| index == 0) {
            let tick = divergence.right.tick();
            paragraphs.push(match self.spoilers.would_spoil(&self.diagnosis.outcome, tick) {
                true => format!(
                    "The first wrong tick would be {tick}. A picture of it would show an answer."
                ),
                false => format!(
                    "The first wrong tick would be {tick}:\n{}",
                    scene::divergence(&self.input.map, divergence)
                ),
            });
        }
        paragraphs
    }

    fn telltale(&self, check: &Telltale) -> String {
        let Telltale { case, part, .. } = check;
        let mut text = format!(
            "One answer does not prove what your solver does. To find out, run it on this map:\n\n{}\n",
            indent(&case.text(), "  ")
        );
        if let Some(right) = case.outcome.answer(*part) {
            text += &format!("\nThe right answer to part {part} is {right}.");
        }
        for (index, found) in self.diagnosis.explanations.iter().enumerate() {
            let mut results = cells(check, index);
            if results.is_empty() {
                results.push("no proper answer".into());
            } else if check.may_fail[index] {
                results.push("an error".into());
            }
            text += &format!("\n  {}: you get {}", found.theory.name(), results.join(" or "));
        }
        text
    }

    fn nothing_found(&self) -> Option<&'static str> {
        if self.diagnosis.is_too_long {
            Some("This run is too long to replay in full, so most mistakes were not tried.")
        } else if self.diagnosis.explanations.is_empty() {
            Some("We found no known mistake that gives this answer.")
        } else {
            None
        }
    }

    fn next_steps(&self) -> String {
        format!(
            "To test your solver itself, use one of these:\n  minecart judge -- YOUR COMMAND\n  YOUR COMMAND | minecart compare {}",
            self.input.argument()
        )
    }
}

/// The cells that one of the explanations may give on the small map.
fn cells(check: &Telltale, index: usize) -> Vec<String> {
    check.answers[index]
        .iter()
        .chain(&check.other_answers[index])
        .map(Position::to_string)
        .collect()
}

fn near_miss(NearMiss { cell, part, theory, .. }: &NearMiss) -> String {
    match theory.forms() {
        [] => format!(
            "It is one cell from the right answer to part {part}. A cart moves that far in one tick."
        ),
        _ => format!(
            "It is one cell from {cell}. You get {cell} for part {part} if you make this mistake:\n{}",
            scene::describe(theory)
        ),
    }
}
