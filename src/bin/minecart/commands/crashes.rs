//! `minecart crashes`: every crash, streamed.

use anyhow::Result;
use minecart::{Ending, Part};

use crate::io::{self, MapArg, Output};
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minecart crashes input.txt --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    /// Print one JSON object for each crash
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let input = args.map.open()?;
    let mut output = Output::new();
    let mut crashes = input.crashes();
    while let Some(new) = crashes.step() {
        for crash in new {
            output.line(if args.json {
                serde_json::to_string(&crash.brief())?
            } else {
                crash.to_string()
            })?;
        }
        // The next one may be a long time coming.
        if !new.is_empty() {
            output.flush()?;
        }
    }
    let outcome = crashes.outcome();
    match outcome.ending {
        Ending::Derailed(derailment) => return Err(input.derailed(derailment)),
        Ending::Endless { .. } => io::note(outcome.explain(Part::Two)),
        _ if outcome.crashes == 0 => io::note(outcome.explain(Part::One)),
        _ => {}
    }
    Ok(Status::Success)
}
