//! `minecart diagnose`: which known mistakes lead to a rejected answer.

use std::path::PathBuf;

use anyhow::Result;
use minecart::check::{self, Diagnosis, Explanation};
use minecart::{Ending, Outcome, Part, Position};
use serde::Serialize;

use crate::io::{Input, Output, progress};
use crate::report::scene;
use crate::status::Status;
use crate::{args, workers};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minecart diagnose input.txt 93,8 --part 2")]
pub struct Args {
    /// The map's file; - for standard input
    map: PathBuf,
    /// The answer that you gave
    #[arg(value_name = "X,Y")]
    answer: Position,
    /// The part that it was for [default: either]
    #[arg(long, value_parser = args::part())]
    part: Option<Part>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record {
    correct: bool,
    mistakes: Vec<&'static str>,
    explanations: Vec<ExplanationRecord>,
    part1: Option<String>,
    part2: Option<String>,
}

#[derive(Serialize)]
struct ExplanationRecord {
    part: u8,
    mistakes: Vec<&'static str>,
    tick: Option<u64>,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = Input::open(&args.map)?;
    let parts = args.part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
    progress::describe("replaying the known mistakes");
    let Diagnosis { outcome, right_for, explanations, is_complete, .. } =
        check::diagnose(&input.map, args.answer, &parts, workers::all_cores()).finish();
    let (asked, other): (Vec<Part>, Vec<Part>) =
        right_for.iter().partition(|part| parts.contains(part));
    let is_correct = !asked.is_empty();
    if let Ending::Derailed(derailment) = outcome.ending
        && !is_correct
        && parts.iter().any(|&part| outcome.answer(part).is_none())
    {
        return Err(input.derailed(derailment));
    }

    if args.json {
        let mut mistakes = check::names(explanations.iter().flat_map(|found| &found.theory));
        mistakes.extend((!is_correct && !other.is_empty()).then_some("other-part"));
        let record = |found: &Explanation| ExplanationRecord {
            part: found.part.number(),
            mistakes: check::names(&found.theory),
            tick: found.divergence.as_ref().map(|tick| tick.right.tick()),
        };
        let explanations = explanations.iter().map(record).collect();
        let [part1, part2] = Part::BOTH.map(|part| outcome.answer(part).map(|at| at.to_string()));
        Output::json(&Record { correct: is_correct, mistakes, explanations, part1, part2 })?;
    } else if let Some(part) = asked.first() {
        Output::print(format_args!("{} is right for part {part}.", args.answer))?;
    } else {
        let mut paragraphs = vec![verdict(args.answer, &parts, &outcome)];
        paragraphs.extend(
            other.iter().map(|part| format!("other-part: it is the answer to part {part}.")),
        );
        if other.is_empty() {
            paragraphs.extend(explain(&explanations, is_complete));
        }
        Output::print(paragraphs.join("\n\n"))?;
    }
    Ok(if is_correct { Status::Success } else { Status::No })
}

fn verdict(answer: Position, parts: &[Part], outcome: &Outcome) -> String {
    let right = parts.iter().map(|&part| match outcome.answer(part) {
        Some(right) => format!(" Part {} is {right}.", part.number()),
        None => format!(" Part {} has no answer: {}.", part.number(), outcome.explain(part)),
    });
    format!("{answer} is wrong.{}", right.collect::<String>())
}

fn explain(findings: &[Explanation], is_complete: bool) -> Vec<String> {
    let judge = "run your solver on small maps:\n  minecart judge -- YOUR COMMAND";
    let mut paragraphs = Vec::new();
    for (index, Explanation { theory, part, divergence, .. }) in findings.iter().enumerate() {
        let lead = if index == 0 { "It is what this gives" } else { "Or this," };
        paragraphs.push(format!("{lead} for part {}:\n{}", part.number(), scene::describe(theory)));
        paragraphs.extend(divergence.iter().map(|tick| {
            format!(
                "That first leaves the true run in tick {}:\n{}",
                tick.right.tick(),
                scene::draw(tick)
            )
        }));
    }
    match findings.first() {
        Some(finding) if finding.theory.len() == 1 => {}
        Some(_) => paragraphs.push(format!("Of so many pairs, one can fit by chance. To be sure, {judge}")),
        None if is_complete => paragraphs.push(format!("No known mistake gives it, alone or in a pair. To find the fault, {judge}")),
        None => paragraphs.push(format!("No known mistake was seen to give it, but this run is too long to replay in full. To find the fault, {judge}")),
    }
    paragraphs
}
