//! `minecart diagnose`: which known mistakes lead to a rejected answer.

use std::path::PathBuf;

use anyhow::Result;
use minecart::{Ending, Map, Outcome, Position};
use rayon::prelude::*;
use serde_json::json;

use super::solve::detail;
use crate::Status;
use crate::args::{Part, position};
use crate::io::{Input, Output, progress};
use crate::mistakes::{self, Replay, Theory};

/// A mistaken run may never end. It gets this many times the true run's work, within these bounds.
const PATIENCE: u64 = 4;
const LEAST_WORK: u64 = 3_000_000;
const MOST_WORK: u64 = 100_000_000;
/// There are twenty times as many pairs, so they get less.
const MOST_WORK_FOR_PAIRS: u64 = 6_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minecart diagnose input.txt 93,8 --part 2")]
pub struct Args {
    /// The map's file; - for standard input
    map: PathBuf,
    /// The answer that you gave
    #[arg(value_name = "X,Y", value_parser = position)]
    answer: Position,
    /// The part that it was for [default: either]
    #[arg(long)]
    part: Option<Part>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A theory that gives the answer.
struct Finding {
    theory: Theory,
    part: Part,
    /// The first tick in which it leaves the true run, if it does.
    tick: Option<u64>,
    picture: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = Input::open(&args.map)?;
    let (outcome, parts) = (input.crashes().outcome(), Part::selection(args.part));
    let right_for =
        Part::selection(None).into_iter().filter(|part| part.answer(&outcome) == Some(args.answer));
    let (asked, other): (Vec<Part>, Vec<Part>) = right_for.partition(|part| parts.contains(part));
    let is_correct = !asked.is_empty();
    if let Ending::Derailed(derailment) = outcome.ending
        && !is_correct
        && parts.iter().any(|part| part.answer(&outcome).is_none())
    {
        return Err(input.derailed(derailment));
    }

    progress::describe("replaying the known mistakes");
    let is_explained = is_correct || !other.is_empty();
    let (findings, is_complete) = if is_explained {
        (Vec::new(), true)
    } else {
        search(&input.map, &outcome, &parts, args.answer)
    };
    if args.json {
        let names = if is_explained && !is_correct {
            vec!["other-part"]
        } else {
            mistakes::names(findings.iter().flat_map(|finding| &finding.theory))
        };
        let explanations = findings.iter().map(|Finding { theory, part, tick, .. }| {
            json!({ "part": part.number(), "mistakes": mistakes::names(theory), "tick": tick })
        });
        let right = |part: Part| part.answer(&outcome).map(|answer| answer.to_string());
        Output::print(json!({
            "correct": is_correct,
            "mistakes": names,
            "explanations": explanations.collect::<Vec<_>>(),
            "part1": right(Part::One),
            "part2": right(Part::Two),
        }))?;
    } else if let Some(part) = asked.first() {
        Output::print(format_args!("{} is right for part {}.", args.answer, part.number()))?;
    } else {
        let mut paragraphs = vec![verdict(args.answer, &parts, &outcome)];
        paragraphs.extend(
            other
                .iter()
                .map(|part| format!("other-part: it is the answer to part {}.", part.number())),
        );
        if !is_explained {
            paragraphs.extend(explain(&findings, is_complete));
        }
        Output::print(paragraphs.join("\n\n"))?;
    }
    Ok(if is_correct { Status::Success } else { Status::No })
}

/// The single mistakes that give `answer`, or else the pairs, and whether the true run was short
/// enough for the replays to be trusted to find them all.
fn search(map: &Map, outcome: &Outcome, parts: &[Part], answer: Position) -> (Vec<Finding>, bool) {
    let true_work = mistakes::work_of(map);
    let last_part = parts[parts.len() - 1];
    let try_all = |theories: Vec<Theory>, most_work: u64| -> Vec<Finding> {
        let work = true_work.saturating_mul(PATIENCE).clamp(LEAST_WORK, most_work);
        let attempt = |theory: Theory| {
            let prediction = Replay::new(map, &theory).predict(last_part, work);
            let part = *parts.iter().find(|&&part| prediction.answers(part).contains(&answer))?;
            let (tick, picture) = mistakes::deciding_ticks(map, &theory, prediction.tick_of(part));
            Some(Finding { theory, part, tick, picture })
        };
        theories.into_par_iter().filter_map(attempt).collect()
    };
    // These need no replay, so they are found however long the run is.
    let misprint = |theory: Theory| {
        let gives_it = |part: &&Part| {
            part.answer(outcome).map(|right| mistakes::misprint(&theory, right)) == Some(answer)
        };
        Some(Finding {
            part: *parts.iter().find(gives_it)?,
            theory,
            tick: None,
            picture: String::new(),
        })
    };
    let mut findings: Vec<Finding> =
        mistakes::single_theories().into_iter().filter_map(misprint).collect();
    if findings.is_empty() {
        findings = try_all(mistakes::single_theories(), MOST_WORK);
    }
    if findings.is_empty() && Replay::tick_work(map.cart_count()) < MOST_WORK_FOR_PAIRS {
        findings = try_all(mistakes::paired_theories(), MOST_WORK_FOR_PAIRS);
    }
    (findings, true_work <= MOST_WORK_FOR_PAIRS)
}

fn verdict(answer: Position, parts: &[Part], outcome: &Outcome) -> String {
    let right = parts.iter().map(|&part| match part.answer(outcome) {
        Some(right) => format!(" Part {} is {right}.", part.number()),
        None => format!(" Part {} has no answer: {}.", part.number(), detail(part, outcome)),
    });
    format!("{answer} is wrong.{}", right.collect::<String>())
}

fn explain(findings: &[Finding], is_complete: bool) -> Vec<String> {
    let judge = "run your solver on small maps:\n  minecart judge -- YOUR COMMAND";
    let mut paragraphs = Vec::new();
    for (index, Finding { theory, part, tick, picture }) in findings.iter().enumerate() {
        let lead = if index == 0 { "It is what this gives" } else { "Or this," };
        paragraphs.push(format!(
            "{lead} for part {}:\n{}",
            part.number(),
            mistakes::describe(theory)
        ));
        paragraphs.extend(
            tick.map(|tick| format!("That first leaves the true run in tick {tick}:\n{picture}")),
        );
    }
    match findings.first() {
        Some(finding) if finding.theory.len() == 1 => {}
        Some(_) => paragraphs.push(format!("Of so many pairs, one can fit by chance. To be sure, {judge}")),
        None if is_complete => paragraphs.push(format!("No known mistake gives it, alone or in a pair. To find the fault, {judge}")),
        None => paragraphs.push(format!("No known mistake was seen to give it, but this run is too long to replay in full. To find the fault, {judge}")),
    }
    paragraphs
}
