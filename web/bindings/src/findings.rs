//! The debugger's results, in words for the page, with the scenes that the player can open.

use minecart::check::{
    Comparison, Diagnosis, Difference, Divergence, Exit, Judgement, MistakenRun, Theory, Trial,
    Verdict,
};
use minecart::{Map, Part, Position, Size};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::json;
use crate::viewer::{Beside, Viewer};

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Good,
    Bad,
    Unsure,
}

#[derive(Default, Serialize, Tsify)]
pub struct Finding {
    title: String,
    paragraphs: Vec<String>,
    /// A map, or what the solver printed.
    listing: Option<String>,
    scene: Option<SceneInfo>,
}

#[derive(Serialize, Tsify)]
pub struct SceneInfo {
    index: usize,
    tick: String,
    cell: [u32; 2],
    /// What the run beside the true one is, if there is one.
    beside: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
pub struct Summary {
    tone: Tone,
    headline: String,
    findings: Vec<Finding>,
}

/// No report gives the answers to the person's own map.
#[wasm_bindgen]
pub struct Report {
    summary: Summary,
    scenes: Vec<(Map, Option<Beside>)>,
}

#[wasm_bindgen]
impl Report {
    pub fn summary(&self) -> String {
        json(&self.summary)
    }

    pub fn open(&self, scene: usize) -> Option<Viewer> {
        self.scenes.get(scene).map(|(map, beside)| Viewer::of(map, beside.clone()))
    }
}

impl Report {
    fn new(tone: Tone, headline: impl ToString) -> Self {
        Self {
            summary: Summary { tone, headline: headline.to_string(), findings: Vec::new() },
            scenes: Vec::new(),
        }
    }

    fn add(&mut self, title: impl ToString, paragraphs: Vec<String>) -> &mut Finding {
        let findings = &mut self.summary.findings;
        findings.push(Finding { title: title.to_string(), paragraphs, ..Finding::default() });
        findings.last_mut().expect("one was just added")
    }

    fn scene(
        &mut self,
        map: &Map,
        tick: u64,
        at: Position,
        beside: Option<Beside>,
    ) -> Option<SceneInfo> {
        let name = beside.as_ref().map(|beside| {
            if matches!(beside, Beside::Log(_)) { "Your log" } else { "With the mistake" }
        });
        self.scenes.push((map.clone(), beside));
        Some(SceneInfo {
            index: self.scenes.len() - 1,
            tick: tick.to_string(),
            cell: [at.x, at.y],
            beside: name,
        })
    }

    fn add_theory(
        &mut self,
        lead: String,
        theory: &Theory,
        map: &Map,
        divergence: Option<&Divergence>,
    ) {
        let forms = theory.forms().iter().map(|form| {
            format!("{}. {} Fix: {}", capital(form.symptom), form.mistake.rule, form.mistake.fix)
        });
        let beside = || Some(Beside::Run(MistakenRun::new(map, theory).into()));
        let scene =
            divergence.and_then(|found| self.scene(map, found.right.tick(), found.scene, beside()));
        self.add(theory.name(), [lead].into_iter().chain(forms).collect()).scene = scene;
    }

    fn add_difference(&mut self, map: &Map, found: &Difference) {
        let scene =
            self.scene(map, found.tick(), found.scene, Some(Beside::Log(found.logged.clone())));
        self.add(found, vec![found.rule()]).scene = scene;
    }

    pub fn of_diagnosis(map: &Map, answer: Position, part: Part, diagnosis: &Diagnosis) -> Self {
        let Diagnosis { right_for, explanations, near_miss, cut_short, telltale, .. } = diagnosis;
        match right_for.first() {
            _ if right_for.contains(&part) => {
                return Self::new(Tone::Good, format!("{answer} is right for part {part}."));
            }
            Some(other) => {
                return Self::new(
                    Tone::Bad,
                    format!("{answer} is the answer to part {other}, not part {part}."),
                );
            }
            None => {}
        }
        let mut report = Self::new(Tone::Bad, format!("{answer} is wrong for part {part}."));
        for (index, found) in explanations.iter().enumerate() {
            let lead = match (found.is_guess, index) {
                (true, _) => {
                    "This gives your answer, but is rare enough to do so by chance: take it as a guess."
                }
                (_, 0) => "This mistake gives exactly your answer.",
                _ => "This gives it too, and is less common.",
            };
            report.add_theory(lead.into(), &found.theory, map, found.divergence.as_ref());
        }
        if let Some(check) = telltale {
            let gives = |(cell, found): (&Option<Position>, &minecart::check::Explanation)| {
                format!("{}: {}", found.theory.name(), show(*cell))
            };
            let lead = format!(
                "Run your solver on this map, where part {part} is {}.",
                show(check.case.outcome.answer(part))
            );
            let lines = [lead].into_iter().chain(check.answers.iter().zip(explanations).map(gives));
            report.add("To tell which", lines.collect()).listing = Some(check.case.text());
        }
        if let Some(near) = near_miss.as_ref().filter(|near| !near.theory.forms().is_empty()) {
            report.add_theory(
                format!("Your answer is one cell from {}, which this gives.", near.cell),
                &near.theory,
                map,
                None,
            );
        }
        if explanations.iter().all(|found| found.is_guess) {
            let untried = (!cut_short.is_empty()).then(|| {
                format!("Not replayed to the end: {}.", Theory::names(cut_short).join(", "))
            });
            report.add(
                "No known mistake was shown to give it",
                ["Paste your solver or its log to find the fault.".into()]
                    .into_iter()
                    .chain(untried)
                    .collect(),
            );
        }
        report
    }

    pub fn of_comparison(map: &Map, comparison: &Comparison) -> Self {
        match comparison {
            Comparison::Agrees { up_to, is_complete: true, .. } => Self::new(
                Tone::Good,
                format!("The log agrees with the true run to its end, in tick {up_to}."),
            ),
            Comparison::Agrees { up_to, .. } => {
                Self::new(Tone::Good, format!("The log agrees so far: it ends after tick {up_to}."))
            }
            Comparison::Differs(found) => {
                let mut report =
                    Self::new(Tone::Bad, format!("The log goes wrong in tick {}.", found.tick()));
                report.add_difference(map, found);
                report
            }
            _ => {
                let mut report = Self::new(
                    Tone::Unsure,
                    "The carts of this map's first ticks are not in the log.",
                );
                let advice = "Check that the log is from the map that is loaded, and print all running carts once after each tick:";
                report.add("What to print", vec![advice.into()]).listing =
                    Some("print([(cart.x, cart.y) for cart in carts])".into());
                report
            }
        }
    }

    pub fn of_judgement(judgement: &Judgement) -> Self {
        let parts = if let [part] = judgement.parts[..] {
            format!("part {part}")
        } else {
            "both parts".into()
        };
        let mut report = match &judgement.failure {
            None => Self::new(
                Tone::Good,
                format!(
                    "Passed: the solver is right in {parts} on {} maps.",
                    judgement.maps_tried()
                ),
            ),
            Some(failure) if judgement.is_set_up_badly => {
                let mut report = Self::new(
                    Tone::Unsure,
                    format!(
                        "The solver could not be judged: it {} on the simplest maps.",
                        what_it_did(failure)
                    ),
                );
                let advice = "It must read the map from standard input or from a file, and print each answer as X and then Y.";
                report.add("What it printed", vec![advice.into()]).listing =
                    Some(output_tail(failure));
                report
            }
            Some(failure) => Self::of_failure(judgement, failure),
        };
        if let Some(trial) = &judgement.input {
            let what = match trial.verdict {
                Verdict::Right if judgement.failure.is_some() => {
                    "It is right all the same: the fault does not change your answer.".into()
                }
                Verdict::Right => "It is right there too.".into(),
                _ => format!("It {} there.", what_it_did(trial)),
            };
            report.add("On the map that is loaded", vec![what]);
        }
        report
    }

    fn of_failure(judgement: &Judgement, failure: &Trial) -> Self {
        let (case, map) = (&failure.case, &failure.case.map);
        let mut report = Self::new(
            Tone::Bad,
            format!(
                "The solver {} on a {}×{} map.",
                what_it_did(failure),
                map.width(),
                map.height()
            ),
        );
        for cause in &judgement.causes {
            let is_shown =
                judgement.cause_of_failure().is_some_and(|shown| shown.theory == cause.theory);
            let mut lead = format!(
                "This predicts what it does, also on {} fresh maps made to test that.",
                cause.fresh_maps
            );
            if let Some(other) = cause.lookalikes.first() {
                lead += &format!(" No map was found that tells it from {}.", other.name());
            }
            report.add_theory(
                lead,
                &cause.theory,
                map,
                judgement.divergence.as_ref().filter(|_| is_shown),
            );
        }
        if let Some(found) = &judgement.difference {
            report.add_difference(map, found);
        }
        if judgement.causes.is_empty() {
            let lead = judgement.lead.iter().map(|lead| {
                format!("On all {} small maps that it fails, {}.", lead.failing, lead.encounter)
            });
            report.add("No known mistake predicts its answers", lead.collect());
        }
        if map.size() == Size::Example {
            let line = |&part: &Part| {
                format!(
                    "Part {part} is {}; it gave {}.",
                    show(case.outcome.answer(part)),
                    show(failure.given(part))
                )
            };
            let part = failure.faulty_part(&judgement.parts);
            let scene = report.scene(
                map,
                case.deciding_tick(part),
                case.outcome.answer(part).unwrap_or_default(),
                None,
            );
            let finding = report
                .add("The smallest map that it fails", judgement.parts.iter().map(line).collect());
            (finding.listing, finding.scene) = (Some(case.text()), scene);
            report.add("What it printed there", Vec::new()).listing = Some(output_tail(failure));
        }
        report
    }
}

fn show(cell: Option<Position>) -> String {
    cell.map_or("nothing".into(), |cell| cell.to_string())
}

fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

fn what_it_did(trial: &Trial) -> &'static str {
    match (trial.verdict, &trial.run.exit) {
        (Verdict::IgnoresMap, _) => "gives the same answer",
        (Verdict::Varies, _) => "gives answers that vary",
        (Verdict::Wrong, _) => "gives a wrong answer",
        (_, Exit::TimedOut(_)) => "does not finish in time",
        (_, Exit::Flooded) => "prints without end",
        (_, Exit::Failed(_)) => "stops with an error",
        (_, Exit::Succeeded) => "prints no answer that can be read",
    }
}

fn output_tail(trial: &Trial) -> String {
    let lines: Vec<&str> = trial.run.stdout.lines().chain(trial.run.stderr.lines()).collect();
    let tail = lines[lines.len().saturating_sub(8)..]
        .iter()
        .map(|line| line.chars().take(200).collect::<String>() + "\n");
    Some(tail.collect::<String>()).filter(|text| !text.is_empty()).unwrap_or("(nothing)".into())
}
