//! `minecart diagnose`: which known mistakes lead to a rejected answer.

use std::path::PathBuf;

use anyhow::Result;
use minecart::check::{self, Tone};
use minecart::{Ending, Part, Position};

use crate::io::{Input, Output, progress};
use crate::report::spoilers::Spoilers;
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
    let mut context = check::Context::default();
    context.no_spoilers = args.spoilers.are_hidden();
    let mut report = diagnosis.report(&context);
    let is_correct = report.tone == Tone::Good;
    if let Ending::Derailed(derailment) = diagnosis.outcome.ending
        && !is_correct
        && parts.iter().any(|&part| diagnosis.outcome.answer(part).is_none())
    {
        return Err(input.derailed(derailment));
    }
    if diagnosis.right_for.is_empty() {
        let mut commands = "minecart judge -- YOUR COMMAND".to_owned();
        if let Some((tick, cart)) = report.moment {
            let watch = args.spoilers.watch_command(&input.argument(), tick, cart);
            commands += &format!("\n{}", watch.lines().last().unwrap_or_default().trim());
        }
        report.add("To test your solver itself:").list(&commands);
    }
    if args.json {
        Output::json(&report)?;
    } else {
        Output::print(&report)?;
    }
    Ok(if is_correct { Status::Success } else { Status::No })
}
