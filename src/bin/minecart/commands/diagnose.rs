//! `minecart diagnose`: which known mistakes lead to a rejected answer.

use std::path::PathBuf;

use anyhow::Result;
use minecart::check::{self, Tone};
use minecart::{Ending, Part, Position};

use crate::args::Spoilers;
use crate::io::{Input, Output, progress};
use crate::status::Status;
use crate::{args, workers};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minecart diagnose input.txt 93,8 --part 2")]
pub struct Args {
    /// The file with your input; - for standard input
    map: PathBuf,
    /// The answer that was not accepted
    #[arg(value_name = "X,Y")]
    answer: Position,
    /// The part that it was for [default: either]
    #[arg(long, value_parser = args::part())]
    part: Option<Part>,
    #[command(flatten)]
    spoilers: Spoilers,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = Input::open(&args.map)?;
    let parts = args.part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
    progress::describe("replaying the known mistakes");
    let diagnosis = check::diagnose(&input.map, args.answer, &parts, workers::all_cores()).finish();
    let mut report = diagnosis.report(&args.spoilers.context());
    let is_correct = report.tone == Tone::Good;
    if let Ending::Derailed(derailment) = diagnosis.outcome.ending
        && !is_correct
        && parts.iter().any(|&part| diagnosis.outcome.answer(part).is_none())
    {
        return Err(input.derailed(derailment));
    }
    if let Some(watch) = args.spoilers.watch_command(&input.argument(), &report) {
        report.add("To watch that tick:").list(&watch);
    }
    if diagnosis.right_for.is_empty() {
        let title =
            "To let us test your solver itself, give us the command that runs it. For example:";
        report.add(title).list("minecart judge -- python3 day13.py");
    }
    Output::report(&report, args.json)?;
    Ok(if is_correct { Status::Success } else { Status::No })
}
