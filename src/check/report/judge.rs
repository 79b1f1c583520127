//! The report on a solver.

use std::fmt;

use serde_json::{Value, json};

use super::{Context, Finding, Report, Scene, Tone, name_parts};
use crate::check::judge::{Exit, Judgement, Lead, Trial, Verdict};
use crate::check::mistakes::Theory;
use crate::map::Size;
use crate::outcome::Part;
use crate::words::count;

/// Of a solver's output, this many of the last lines are shown, cut to fit a terminal.
const OUTPUT_LINES: usize = 6;
const OUTPUT_WIDTH: usize = 74;

impl Judgement {
    /// The judgement in words.
    pub fn report(&self, context: &Context) -> Report {
        let (json, maps) = (self.json(context), count(self.maps_tried(), "map"));
        let mut report = match &self.failure {
            None => {
                let passed = if let [part] = self.parts[..] {
                    format!("Passed part {part}")
                } else {
                    "Passed".into()
                };
                let right =
                    format!("your solver is right in {} on {maps}", name_parts(&self.parts));
                Report::new(Tone::Good, format!("{passed}: {right}."), json)
            }
            Some(failure) if self.is_set_up_badly => {
                return self.not_judged(failure, context, json);
            }
            Some(failure) => Report::new(Tone::Bad, self.failed(failure), json),
        };
        for part in Part::BOTH.into_iter().filter(|part| !self.parts.contains(part)) {
            report.headline += &format!(" Part {part} was not judged.");
        }
        self.add_input(&mut report, context);
        if let Some(failure) = self.failure.as_ref().filter(|_| !self.is_input_at_fault) {
            self.add_causes(&mut report);
            self.add_failure(&mut report, failure, context);
            self.add_next_step(&mut report, failure);
        }
        report
    }

    fn failed(&self, failure: &Trial) -> String {
        let with = |verdict: Verdict| -> Vec<Part> {
            Part::BOTH.into_iter().filter(|&part| self.verdict(part) == Some(verdict)).collect()
        };
        let mut verdicts: Vec<Verdict> =
            self.parts.iter().filter_map(|&part| self.verdict(part)).collect();
        verdicts.dedup();
        verdicts.retain(|&verdict| verdict != Verdict::Right);
        let fault = |&verdict: &Verdict| {
            format!("{} in {}", what_it_does(verdict, failure), name_parts(&with(verdict)))
        };
        let faults: Vec<String> = verdicts.iter().map(fault).collect();
        let mut headline = format!("Failed: your solver {}.", faults.join(", and "));
        for part in with(Verdict::Right) {
            headline += &format!(
                " Part {part} is right on the {} that we tried.",
                count(self.maps_tried(), "map")
            );
        }
        if self.is_unsure_of(Part::One) {
            headline += " Part 1 is right wherever we saw its answer.";
        }
        headline
    }

    fn not_judged(&self, failure: &Trial, context: &Context, json: Value) -> Report {
        let what = what_it_does(failure.verdict, failure);
        let mut report = Report::new(
            Tone::Unsure,
            format!("Not judged: on our simplest maps, your solver {what}."),
            json,
        );
        // A solver that ignores our map prints the answers to the person's own.
        if !(context.no_spoilers
            && (failure.verdict == Verdict::IgnoresMap || self.input.is_some()))
        {
            add_output(report.add("On the first of those maps:"), failure);
        }
        let advice = match failure.verdict {
            _ if self.input.is_some() => {
                "It works on your own input, so something in it may depend on that input. Look for \
                 an assert of your answer, a fixed number of carts, or a second file that you made \
                 from the input. Remove that, and judge it again."
            }
            Verdict::TimedOut => {
                "These maps need only a few ticks, so look for a loop that never ends. Print the \
                 carts after each tick to see where it gets stuck."
            }
            _ => "It must read the map that we give it, and print each answer as two numbers: X,Y.",
        };
        let next = report.add("What to do:").say(advice);
        next.sentences.extend(context.advice.clone().filter(|_| self.input.is_none()));
        report
    }

    /// Whether the fault matters to the person.
    fn add_input(&self, report: &mut Report, context: &Context) {
        let Some(trial) = &self.input else { return };
        let name = context
            .input_name
            .as_ref()
            .map_or("your input".into(), |name| format!("your input ({name})"));
        report.details.push(match (trial.verdict, &self.failure) {
            (Verdict::Right, None) => format!("It is also right on {name}."),
            (Verdict::Right, Some(_)) => {
                format!("On {name} it is right: that map does not trigger this bug.")
            }
            (Verdict::TimedOut, _) => format!(
                "On {name} we stopped it after {} seconds. It may only be slow.",
                trial.run.time.as_secs()
            ),
            _ => format!("On {name}: {}", self.answers(trial, context).join(" ")),
        });
        if self.is_input_at_fault {
            let finding = report.add(
                "Cause: your solver is right on a clean copy of your input, but not on your file.",
            );
            finding
                .sentences
                .extend(trial.case.map.notes().iter().map(|note| format!("In your file, {note}.")));
            finding.say(
                "Fix: Download the input again, and save it with no changes. If you paste it into \
                 your code, keep every space and every backslash.",
            );
        }
    }

    fn add_causes(&self, report: &mut Report) {
        for cause in &self.causes {
            let scope = if self.causes.len() > 1 {
                format!(" in {}", name_parts(&cause.parts))
            } else {
                String::new()
            };
            report.add_theory(
                &format!("Cause{scope}, confirmed on {}", count(cause.fresh_maps, "new map")),
                &cause.theory,
            );
            let mut others = cause.lookalikes.iter().flat_map(Theory::forms);
            if let Some(other) = others.find(|form| !cause.theory.forms().contains(form)) {
                let name = other.mistake.name;
                report.add(format!(
                    "We could not rule out this mistake: {} ({name}).",
                    other.symptom
                ));
            }
        }
    }

    fn add_failure(&self, report: &mut Report, failure: &Trial, context: &Context) {
        let (case, part) = (&failure.case, failure.faulty_part(&self.parts));
        let cause = self.cause_of_failure();
        let scene = match (&self.difference, &self.divergence, cause) {
            (_, Some(found), Some(cause)) => Scene::of_divergence(&case.map, found, &cause.theory),
            (Some(found), ..) => Scene::of_log(&case.map, found),
            _ => {
                let (tick, focus) =
                    self.lead.as_ref().and_then(|lead| lead.place_in(case, part)).unwrap_or((
                        case.deciding_tick(part),
                        case.outcome.answer(part).unwrap_or_default(),
                    ));
                Scene::of_tick(&case.map, tick, focus)
            }
        };
        report.moment = Some((scene.expected.tick(), None));
        let (width, height, carts) =
            (case.map.width(), case.map.height(), count(case.map.cart_count(), "cart"));
        let finding =
            report.add(format!("A small map where your solver fails ({width}x{height}, {carts}):"));
        finding.sentences = self.answers(failure, context);
        if is_hidden(failure, context) {
            return;
        }
        if cause.is_none() {
            add_output(finding, failure);
        }
        if !self.is_never_answered(part) {
            let has_output = finding.listing.is_some();
            let finding =
                if has_output { report.add("How the carts move on that map:") } else { finding };
            finding.say(scene.caption());
            finding.scene = Some(scene);
        }
    }

    fn is_never_answered(&self, part: Part) -> bool {
        self.trials.iter().all(|trial| trial.printed(part).is_none())
    }

    fn add_next_step(&self, report: &mut Report, failure: &Trial) {
        let part = failure.faulty_part(&self.parts);
        if self.is_never_answered(part) {
            report
                .add(format!("We found no answer to part {part} on any map."))
                .say(format!("Print it as two numbers, like this: Part {part}: 7,3"));
        } else if self.cause_of_failure().is_none() {
            let finding = report.add("None of the mistakes that we know explains this.");
            if let Some(Lead { encounter, failing, passing_with, passing, .. }) = &self.lead {
                finding.say(format!(
                    "This happens on all {failing} small maps that it fails, but on only \
                     {passing_with} of the {passing} that it passes. {encounter}"
                ));
            }
            finding.say(match &self.difference {
                Some(found) => format!("Next step: check this rule in your code. {}", found.rule()),
                None => "Next step: print all carts after each tick, and judge it again. Then we \
                         can compare your log with the right moves, and show the first wrong tick."
                    .into(),
            });
        } else if let Some(part) = self.unexplained_part() {
            report.add(format!(
                "Part {part} may have another bug. Fix this one first, and judge it again."
            ));
        }
    }

    /// A sentence for each part that is not right.
    fn answers(&self, trial: &Trial, context: &Context) -> Vec<String> {
        let sentence = |&part: &Part| {
            let (verdict, expected) = (trial.verdict_on(part), trial.case.outcome.answer(part)?);
            let but = match trial.printed(part) {
                _ if verdict == Verdict::Right => return None,
                _ if is_hidden(trial, context) => {
                    return Some(format!("Part {part} is not right."));
                }
                Some(printed) => format!("printed {printed}"),
                None if trial.run.exit == Exit::Succeeded => "printed no answer".into(),
                None if trial.run.has_ended() => "stopped with an error".into(),
                None => "did not finish".into(),
            };
            let mut sentence = format!("Part {part}: expected {expected}, but your solver {but}.");
            if verdict == Verdict::Varies {
                let other = trial.other_reading?[part as usize]
                    .map_or("no answer".into(), |it| it.to_string());
                sentence += &format!(" In another run on the same map it printed {other}.");
            }
            Some(sentence)
        };
        self.parts.iter().filter_map(sentence).collect()
    }

    fn json(&self, context: &Context) -> Value {
        let verdict = |part: Part| match self.verdict(part) {
            Some(verdict) => verdict.name(),
            None if self.is_unsure_of(part) && !self.is_set_up_badly => "unsure",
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
            let expected = failure.case.outcome.answer(part).map(|cell| cell.to_string());
            let cells = if is_hidden(failure, context) {
                [None, None]
            } else {
                [expected, failure.printed(part)]
            };
            for (key, cell) in ["expected", "given"].into_iter().zip(cells) {
                json[key][format!("part{part}")] = cell.into();
            }
        }
        json["mistakes"] = Theory::names(self.causes.iter().map(|cause| &cause.theory)).into();
        json["tick"] = self.difference.as_ref().map(|found| found.tick()).into();
        json["encounter"] = self.lead.as_ref().map(|lead| lead.encounter.clone()).into();
        json["advice"] = context.advice.clone().into();
        json["repeat"] = context.repeat.clone().into();
        json
    }
}

impl Trial {
    /// A failure that is not yet confirmed, for those who wait.
    pub(crate) fn as_news(&self, parts: &[Part]) -> String {
        let part = self.faulty_part(parts);
        let what = what_it_does(self.verdict_on(part), self);
        format!(
            "on one map, your solver {what} in part {part}. We are checking that, and looking for the cause."
        )
    }
}

/// Whether the right answers may be those to the person's own input, and are to be kept back.
fn is_hidden(trial: &Trial, context: &Context) -> bool {
    context.no_spoilers && trial.case.map.size() != Size::Example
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
    let lines =
        trial.run.stdout.lines().chain(errors.lines()).filter(|line| !is_noise(line.trim()));
    let mut lines: Vec<&str> = lines.rev().take(OUTPUT_LINES).collect();
    lines.reverse();
    if lines.is_empty() {
        finding.say("It printed nothing.");
        return;
    }
    // An error's last line says the most, so that one may be as long as it needs.
    let last = lines.len() - 1;
    let quote = |(index, line): (usize, &&str)| {
        let width = if index == last { 4 * OUTPUT_WIDTH } else { OUTPUT_WIDTH };
        format!("| {}\n", String::from_iter(line.chars().take(width)))
    };
    finding
        .say("Its output ends with:")
        .list(&String::from_iter(lines.iter().enumerate().map(quote)));
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report(&Context::default()).fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Judgement {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(&Context::default()).serialize(serializer)
    }
}
