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
        let Diagnosis { outcome, right_for, explanations, cut_short, .. } = self.diagnosis;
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
        let right = |part: Part| outcome.answer(part).filter(|_| !self.spoilers.are_hidden());
        let [part1, part2] = Part::BOTH.map(|part| right(part).map(|at| at.to_string()));
        Record {
            correct,
            mistakes,
            explanations: firm.into_iter().map(record).collect(),
            guesses: guesses.into_iter().map(record).collect(),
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
        if explanations.iter().all(|found| found.is_guess) {
            paragraphs.push(self.nothing_firm());
        }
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
        let lead = match (is_guess, index) {
            (true, _) => "A guess, as this is rare enough to fit by chance. It gives that answer",
            (false, 0) => "It is what this gives",
            (false, _) => "Less often it comes from this,",
        };
        let mut paragraphs = vec![format!("{lead} for part {part}:\n{}", scene::describe(theory))];
        if let Some(divergence) = divergence.as_ref().filter(|_| index == 0) {
            let tick = divergence.right.tick();
            paragraphs.push(match self.spoilers.would_spoil(&self.diagnosis.outcome, tick) {
                true => format!("That first leaves the true run in tick {tick}. A picture would give an answer away."),
                false => format!("That first leaves the true run in tick {tick}:\n{}", scene::divergence(&self.input.map, divergence)),
            });
        }
        paragraphs
    }

    fn telltale(&self, Telltale { case, part, answers, .. }: &Telltale) -> String {
        let show = |answer: Option<Position>| answer.map_or("none".into(), |at| at.to_string());
        let by_theory = answers.iter().zip(&self.diagnosis.explanations);
        let rows = by_theory
            .map(|(&answer, found)| format!("\n  {:6} {}", show(answer), found.theory.name()));
        format!(
            "To tell which, run your solver on this map, where part {part} is {}:\n\n{}\n{}",
            show(case.outcome.answer(*part)),
            indent(&case.text(), "  "),
            rows.collect::<String>()
        )
    }

    fn nothing_firm(&self) -> String {
        let Diagnosis { explanations, cut_short, cut_short_after, .. } = self.diagnosis;
        let mut text = String::new();
        if explanations.is_empty() {
            text += "No known mistake was seen to give it, alone or in a likely pair.\n";
        }
        match &Theory::names(cut_short)[..] {
            [] => {}
            names if names.len() > 8 => {
                text += &format!(
                    "This run is too long to replay in full: {} mistakes were not tried to the end.\n",
                    names.len()
                )
            }
            names => {
                text += &format!(
                    "Not tried to the end, as they were still running after {cut_short_after} ticks:\n  {}\n",
                    names.join("\n  ")
                )
            }
        }
        text + "To find the fault, run your solver on small maps, or have its log checked:\n  minecart judge -- YOUR COMMAND\n  YOUR COMMAND | minecart compare "
            + &self.input.argument()
    }
}

fn near_miss(NearMiss { cell, part, theory, .. }: &NearMiss) -> String {
    match theory.forms() {
        [] => format!(
            "It is one cell from the right answer to part {part}: as far as a cart moves in one tick."
        ),
        _ => format!(
            "It is one cell, or one tick, from {cell}. If you nudged that answer, it is what this gives for part {part}:\n{}",
            scene::describe(theory)
        ),
    }
}
