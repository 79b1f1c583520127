//! The report on a solver.

use std::fmt;

use serde_json::{Value, json};

use super::{Context, Finding, Report, Scene, Tone, name_parts};
use crate::check::cases::Case;
use crate::check::compare::Difference;
use crate::check::judge::{Cause, Exit, Judgement, Lead, Run, Trial, Verdict};
use crate::check::mistakes::{Form, Theory};
use crate::map::Size;
use crate::outcome::Part;
use crate::words::{count, printable};

/// Of a solver's output, this many of the last lines are shown, and of each no more than fills two
/// lines of a terminal.
const OUTPUT_LINES: usize = 6;
const OUTPUT_WIDTH: usize = 150;

const NEEDS_ITS_INPUT: &str = "It works on your own input, so something in it may depend on that \
    input. Look for an assert of your answer, a fixed number of carts, or a second file that you \
    made from the input. Remove that, and start the judge again.";
const NEVER_ENDS: &str = "These maps need only a few ticks, so look for a loop that never ends. \
    Print the carts after each tick to see where it gets stuck.";
const SAVE_AGAIN: &str = "Fix: Download the input again, and save it with no changes. If you \
    paste it into your code, keep every space and every backslash: write r before the quotes in \
    Python, or String.raw in JavaScript.";
const PRINT_A_LOG: &str = "Next step: after each tick, print the x and y of all carts, in any form. \
    Keep your other output. Then start the judge again, and we will find the first wrong tick.";

impl Judgement {
    /// The judgement in words.
    pub fn report(&self, context: &Context) -> Report {
        let (tone, headline) = self.headline();
        let mut report = Report::new(tone, headline, self.json(context));
        if let Some(failure) = &self.failure
            && self.is_set_up_badly
        {
            self.add_advice(&mut report, failure, context);
            return report;
        }
        self.add_input(&mut report, context);
        let ends_in_error = |trial: &Trial| matches!(trial.run.exit, Exit::Failed(_));
        if self.failure.is_none() && self.trials.iter().all(ends_in_error) {
            report.details.push("Note: your solver ends with an error on every map.".into());
        }
        if !context.replaced_examples.is_empty() {
            report.details.push(format!(
                "Note: it reads a small example ({}). To solve the puzzle, let it read your input.",
                printable(&context.replaced_examples.join(" or "))
            ));
        }
        if let Some(failure) = &self.failure
            && !self.is_input_at_fault
        {
            self.add_causes(&mut report);
            self.add_failure(&mut report, failure, context);
            self.add_next_step(&mut report, failure);
        }
        report
    }

    fn headline(&self) -> (Tone, String) {
        let (maps, parts) = (count(self.maps_tried(), "map"), name_parts(&self.parts));
        let (tone, headline) = match &self.failure {
            None => (Tone::Good, format!("Passed: your solver is right in {parts} on {maps}.")),
            Some(failure) if self.is_set_up_badly => {
                let what = what_it_does(failure.verdict, failure);
                let headline = format!("Not judged: on our simplest maps, your solver {what}.");
                return (Tone::Unsure, headline);
            }
            Some(_) => (Tone::Bad, "Failed.".into()),
        };
        let sentence = |part: Part| match (self.verdict(part), &self.failure) {
            _ if self.is_unsure_of(part) => " Part 1 is right each time it is printed.".into(),
            (None, _) if self.are_parts_named => format!(" Part {part} was not judged."),
            (None, _) => format!(" Part {part} was not judged: we found no answer to it."),
            (_, None) => String::new(),
            (Some(Verdict::Right), _) => format!(" Part {part} is right on all {maps} we tried."),
            (Some(worst), Some(failure)) => {
                let verdict = if failure.is_right(part) { worst } else { failure.verdict_on(part) };
                format!(" In part {part}, your solver {}.", what_it_does(verdict, failure))
            }
        };
        let [first, second] = Part::BOTH.map(sentence);
        if first.replace("part 1", "part 2") == second {
            return (tone, headline + &first.replace("part 1", "both parts"));
        }
        (tone, headline + &first + &second)
    }

    /// For a solver that could not be judged.
    fn add_advice(&self, report: &mut Report, failure: &Trial, context: &Context) {
        // A solver that ignores our map prints the answers to the person's own.
        let may_spoil = failure.verdict == Verdict::IgnoresMap || self.input.is_some();
        if !(context.no_spoilers && may_spoil) {
            add_output(report.add("On the first of those maps:"), failure);
        }
        let next = report.add("What to do:").say(match failure.verdict {
            _ if self.input.is_some() => NEEDS_ITS_INPUT,
            Verdict::TimedOut => NEVER_ENDS,
            _ => "It must read the map that we give it, and print each answer as X,Y.",
        });
        if self.input.is_none() {
            next.sentences.extend(context.advice.clone());
        }
    }

    /// Whether the fault matters to the person.
    fn add_input(&self, report: &mut Report, context: &Context) {
        let Some(trial) = &self.input else { return };
        let name = context.input_name.as_ref().map(|name| format!(" ({})", printable(name)));
        let input = format!("your input{}", name.unwrap_or_default());
        let seconds = trial.run.time.as_secs();
        report.details.push(match trial.verdict {
            Verdict::Right if self.failure.is_none() => {
                format!("Your answers for {input} are right too.")
            }
            Verdict::Right => format!("It fails only on other maps: on {input} it is right."),
            Verdict::TimedOut => format!("On {input} we stopped it after {seconds} seconds."),
            _ => format!("On {input}: {}", self.answers(trial, context).join(" ")),
        });
        if self.is_input_at_fault {
            let cause = report.add("Cause: your file. Your solver is right on a clean copy of it.");
            for note in trial.case.map.notes() {
                cause.say(format!("When we read your file, {note}."));
            }
            cause.say(SAVE_AGAIN);
        }
    }

    fn add_causes(&self, report: &mut Report) {
        for Cause { theory, parts, lookalikes, fresh_maps } in &self.causes {
            let (parts, maps) = (name_parts(parts), count(*fresh_maps, "new test map"));
            let mut others = lookalikes.iter().flat_map(Theory::forms);
            let other = others.find(|it| !theory.forms().contains(it));
            let lead = match other {
                None => format!("Cause in {parts}, confirmed on {maps}: in your solver,"),
                Some(_) => {
                    format!("In {parts}, on {maps}, you get the answers of a solver in which")
                }
            };
            report.add_theory(&lead, theory);
            if let Some(Form { symptom, .. }) = other {
                report.add(format!(
                    "Another mistake gives the same answers. Check it too: {symptom}."
                ));
            }
        }
    }

    fn add_failure(&self, report: &mut Report, failure: &Trial, context: &Context) {
        let (Case { map, outcome }, part) = (&failure.case, failure.faulty_part(&self.parts));
        let cause = self.cause_of_failure();
        let end = (failure.case.deciding_tick(part), outcome.answer(part).unwrap_or_default());
        let lead = self.lead.as_ref().and_then(|lead| lead.place_in(&failure.case, part));
        let scene = match (&self.divergence, cause, &self.difference, lead.unwrap_or(end)) {
            (Some(found), Some(cause), ..) => Scene::of_divergence(map, found, &cause.theory),
            (.., Some(found), _) => Scene::of_log(map, found),
            (.., (tick, focus)) => Scene::of_tick(map, tick, focus),
        };
        report.moment = Some((scene.expected.tick(), None));
        let size = format!("{}x{}, {}", map.width(), map.height(), count(map.cart_count(), "cart"));
        let mut finding = report.add(format!("A map where your solver fails ({size}):"));
        finding.sentences = self.answers(failure, context);
        if self.is_hidden(failure, context) {
            return;
        }
        if cause.is_none() {
            add_output(finding, failure);
            finding = report.add("How the carts move on that map:");
        }
        finding.say(scene.caption());
        finding.scene = Some(scene);
    }

    fn add_next_step(&self, report: &mut Report, failure: &Trial) {
        let part = failure.faulty_part(&self.parts);
        if self.trials.iter().all(|trial| trial.printed(part).is_none()) {
            let finding = report.add(format!("We found no answer to part {part} on any map."));
            finding.say(format!("Next step: print it as X,Y, like this: Part {part}: 7,3"));
        } else if self.cause_of_failure().is_none() {
            let which =
                if self.causes.is_empty() { String::new() } else { format!(" in part {part}") };
            let finding = report.add(format!(
                "We do not know the cause{which}: no known mistake fits your answers."
            ));
            if let Some(Lead { encounter, failing, passing_with, passing }) = &self.lead {
                finding.say(format!(
                    "A hint: the following happens on all {failing} small maps that it fails, but \
                     on only {passing_with} of the {passing} that it passes. {encounter}"
                ));
            }
            match &self.difference {
                Some(found) => finding.say(format!("Next step: check this rule. {}", found.rule())),
                None => finding.say(PRINT_A_LOG),
            };
        } else if let Some(part) = self.unexplained_part() {
            report.add(format!("After the fix, test again: part {part} may have a second bug."));
        }
    }

    /// A sentence for each part that is not right.
    fn answers(&self, trial: &Trial, context: &Context) -> Vec<String> {
        let mut sentences = Vec::new();
        for &part in self.parts.iter().filter(|&&part| trial.verdict_on(part) != Verdict::Right) {
            let mut but = match trial.printed(part) {
                Some(printed) => format!("printed {printed}"),
                None if trial.run.exit == Exit::Succeeded => "printed no answer".into(),
                None if trial.run.has_ended() => "stopped with an error".into(),
                None => "did not finish".into(),
            };
            if let Some(other) = trial.other_reading.and_then(|other| other[part as usize]) {
                but += &format!(". In another run on the same map it printed {other}");
            }
            sentences.push(match trial.case.outcome.answer(part) {
                Some(cell) if !self.is_hidden(trial, context) => {
                    format!("Part {part}: expected {cell}, but your solver {but}.")
                }
                _ => format!("Part {part} is not right."),
            });
        }
        sentences
    }

    /// Whether a run's answers are to be kept back, as they are those to one of the person's own maps.
    fn is_hidden(&self, trial: &Trial, context: &Context) -> bool {
        let mut answers = Part::BOTH.into_iter().filter_map(|part| trial.case.outcome.answer(part));
        context.no_spoilers
            && trial.case.map.size() != Size::Example
            && answers.any(|answer| self.own_answers.contains(&answer))
    }

    fn json(&self, context: &Context) -> Value {
        let verdict = |part: Part| match self.verdict(part) {
            Some(verdict) => verdict.name(),
            None if self.is_unsure_of(part) => "unsure",
            None => "not_judged",
        };
        let input = self.input.as_ref().map(|trial| {
            let right =
                if trial.was_stopped() { None } else { Some(trial.verdict == Verdict::Right) };
            json!({ "file": context.input_name, "right": right })
        });
        let mut json = json!({
            "passed": self.failure.is_none(),
            "maps": self.maps_tried(),
            "parts": Vec::from_iter(self.parts.iter().map(|part| part.number())),
            "verdicts": { "part1": verdict(Part::One), "part2": verdict(Part::Two) },
            "input": input,
        });
        let Some(failure) = &self.failure else { return json };
        json["failure"] = failure.verdict.name().into();
        json["map"] = failure.case.text().into();
        for &part in if self.parts.is_empty() { &Part::BOTH[..] } else { &self.parts } {
            let (key, is_shown) = (format!("part{part}"), !self.is_hidden(failure, context));
            let expected = failure.case.outcome.answer(part).map(|cell| cell.to_string());
            json["expected"][&key] = if is_shown { expected } else { None }.into();
            json["given"][&key] = if is_shown { failure.printed(part) } else { None }.into();
        }
        json["mistakes"] = Theory::names(self.causes.iter().map(|cause| &cause.theory)).into();
        json["tick"] = self.difference.as_ref().map(Difference::tick).into();
        json["encounter"] = self.lead.as_ref().map(|lead| lead.encounter.clone()).into();
        json["advice"] = context.advice.clone().into();
        json["repeat"] = context.repeat.clone().into();
        json
    }
}

impl Trial {
    /// What to do if the solver ended well, but printed nothing at all.
    pub fn advice_for_silence(&self) -> Option<&'static str> {
        let Run { exit, stdout, stderr, .. } = &self.run;
        (*exit == Exit::Succeeded && stdout.trim().is_empty() && stderr.trim().is_empty()).then_some(
            "If your file only defines functions, add a few lines that read the input, call the \
             functions and print the answers.",
        )
    }

    /// A failure that is not yet confirmed, for those who wait.
    pub(crate) fn as_news(&self, parts: &[Part]) -> String {
        let what = what_it_does(self.verdict_on(self.faulty_part(parts)), self);
        format!("on one map, your solver {what}. We are checking that, and looking for the cause.")
    }
}

fn what_it_does(verdict: Verdict, failure: &Trial) -> &'static str {
    match verdict {
        Verdict::IgnoresMap => "always prints the same answer",
        Verdict::Varies => "prints different answers for the same map",
        Verdict::Wrong => "prints a wrong answer",
        Verdict::Crashed => "stops with an error",
        Verdict::TimedOut => "does not finish in time",
        _ if failure.run.exit == Exit::Flooded => "prints and prints without end",
        _ => "prints no answer that we can read",
    }
}

/// Lists the end of the solver's output, less the frames of a stack trace.
fn add_output(finding: &mut Finding, trial: &Trial) {
    let has_answered = matches!(trial.verdict, Verdict::Wrong | Verdict::Varies);
    let errors = if has_answered && !trial.run.stdout.is_empty() { "" } else { &trial.run.stderr };
    let is_noise = |line: &str| line.is_empty() || line.starts_with("at ");
    let mut lines: Vec<&str> = trial.run.stdout.lines().chain(errors.lines()).collect();
    lines.retain(|line| !is_noise(line.trim()));
    let quote = |line: &&str| format!("    {line:.OUTPUT_WIDTH$}\n");
    let last: String =
        lines[lines.len().saturating_sub(OUTPUT_LINES)..].iter().map(quote).collect();
    if last.is_empty() {
        finding.say("It printed nothing.");
    } else {
        finding.say("Its output ends with:").list(&last);
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report(&Context::default()).fmt(f)
    }
}

impl serde::Serialize for Judgement {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(&Context::default()).serialize(serializer)
    }
}
