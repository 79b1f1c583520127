//! The report on a rejected answer.

use serde_json::{Value, json};

use super::{Context, Report, Scene, Tone};
use crate::check::diagnose::{Diagnosis, Explanation, NearMiss, Telltale};
use crate::check::mistakes::Theory;
use crate::geometry::Position;
use crate::outcome::Part;

impl Diagnosis {
    /// The diagnosis in words.
    pub fn report(&self, context: &Context) -> Report {
        let (answer, json) = (self.answer, self.json(context));
        if let Some(part) = self.right_part() {
            return Report::new(Tone::Good, format!("{answer} is right for part {part}."), json);
        }
        let asked =
            if let [part] = self.parts[..] { format!(" for part {part}") } else { String::new() };
        let mut report = Report::new(Tone::Bad, format!("{answer} is wrong{asked}."), json);
        for &part in &self.parts {
            report.details.push(match self.outcome.answer(part) {
                Some(_) if context.no_spoilers => continue,
                Some(right) => format!("The right answer to part {part} is {right}."),
                None => format!("Part {part} has no answer: {}.", self.outcome.explain(part)),
            });
        }
        if let Some(part) = self.right_for.first() {
            report.add(format!("{answer} is the answer to the other part, part {part}."));
            return report;
        }
        if let Some(NearMiss { cell, part, theory }) = self.near_miss(context) {
            report.details.push(format!("Your answer is one cell, or one move, away from {cell}."));
            let lead = format!("You get {cell} for part {part} if you make this mistake:");
            report.add_theory(&lead, theory);
        }
        for (index, found) in self.explanations.iter().enumerate() {
            let part =
                if asked.is_empty() { format!(" for part {}", found.part) } else { String::new() };
            let lead = match (found.is_guess, index) {
                (true, _) => {
                    format!("This rare mistake gives your answer{part}, but that may be chance:")
                }
                (false, 0) => {
                    format!("You get exactly this answer{part} if you make this mistake:")
                }
                (false, _) => format!("You also get your answer{part} if you make this mistake:"),
            };
            report.add_theory(&lead, &found.theory);
        }
        if let Some(Explanation { theory, divergence: Some(found), .. }) = self.explanations.first()
        {
            let title = format!("What \"{}\" does on your input:", theory.name());
            report.add_scene(title, Scene::of_divergence(&self.map, found, theory), context);
            report.moment = Some((found.right.tick(), found.cart()));
        }
        if let Some(test) = &self.telltale {
            self.add_test_map(&mut report, test);
        }
        if self.explanations.iter().all(|found| found.is_guess) {
            let title = if self.is_too_long {
                "This run is so long that we could not try most of the mistakes that we know."
            } else {
                "We found no common mistake that gives this answer."
            };
            report
                .add(title)
                .say("Next step: let us judge your solver itself. That finds far more.");
        }
        report
    }

    fn add_test_map(&self, report: &mut Report, test: &Telltale) {
        let Telltale { case, part, .. } = test;
        let finding = report.add(
            "We cannot be sure yet that this is your mistake. To check, \
            give your solver the map below as its input.",
        );
        finding.list(&case.text());
        if let Some(right) = case.outcome.answer(*part) {
            finding.say(format!("A correct solver prints {right} for part {part}."));
        }
        for (index, found) in self.explanations.iter().enumerate() {
            let result = match &test_answers(test, index)[..] {
                [] => "stops with an error, never ends, or prints some other cell".into(),
                cells if test.may_fail[index] => {
                    format!("prints {} or stops with an error", cells.join(" or "))
                }
                cells => format!("prints {}", cells.join(" or ")),
            };
            finding.say(format!(
                "With the mistake \"{}\", it {result}.",
                found.theory.name().replace(" with ", " and ")
            ));
        }
    }

    /// The part that was asked about, if the answer is right for it.
    fn right_part(&self) -> Option<Part> {
        self.right_for.iter().copied().find(|part| self.parts.contains(part))
    }

    /// Being one cell from the right answer all but gives that away.
    fn near_miss(&self, context: &Context) -> Option<&NearMiss> {
        self.near_miss
            .as_ref()
            .filter(|near| !context.no_spoilers || !near.theory.forms().is_empty())
    }

    fn json(&self, context: &Context) -> Value {
        let (guesses, firm): (Vec<&Explanation>, Vec<&Explanation>) =
            self.explanations.iter().partition(|found| found.is_guess);
        let mut mistakes = Theory::names(firm.iter().map(|found| &found.theory));
        if self.right_part().is_none() && !self.right_for.is_empty() {
            mistakes.push("other-part");
        }
        let record = |found: &Explanation| {
            let tick = found.divergence.as_ref().map(|found| found.right.tick());
            let (part, mistakes) = (found.part.number(), Theory::names([&found.theory]));
            json!({ "part": part, "mistakes": mistakes, "tick": tick })
        };
        let near = |NearMiss { cell, part, theory }: &NearMiss| {
            let mistakes = Theory::names([theory]);
            json!({ "part": part.number(), "answer": cell.to_string(), "mistakes": mistakes })
        };
        let test_map = |test: &Telltale| {
            let answers = (0..test.answers.len()).map(|index| test_answers(test, index));
            json!({
                "map": test.case.text(),
                "part": test.part.number(),
                "expected": test.case.outcome.answer(test.part).map(|cell| cell.to_string()),
                "answers": Vec::from_iter(answers),
            })
        };
        let right = |part: Part| {
            if context.no_spoilers {
                None
            } else {
                self.outcome.answer(part).map(|cell| cell.to_string())
            }
        };
        json!({
            "correct": self.right_part().is_some(),
            "mistakes": mistakes,
            "explanations": Value::from_iter(firm.into_iter().map(record)),
            "guesses": Value::from_iter(guesses.into_iter().map(record)),
            "test_map": self.telltale.as_ref().map(test_map),
            "near": self.near_miss(context).map(near),
            "cut_short": Theory::names(&self.cut_short),
            "part1": right(Part::One),
            "part2": right(Part::Two),
        })
    }
}

/// The cells that one of the explanations may give on the test map.
fn test_answers(test: &Telltale, index: usize) -> Vec<String> {
    test.answers[index].iter().chain(&test.other_answers[index]).map(Position::to_string).collect()
}
