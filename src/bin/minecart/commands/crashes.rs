//! `minecart crashes`: every crash, streamed.

use anyhow::Result;
use minecart::{Crash, Ending};

use super::solve::detail;
use crate::Status;
use crate::args::Part;
use crate::io::{self, MapArg, Output, json};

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
    while let Some(crash @ Crash { tick, position, carts: [a, b] }) = crashes.next() {
        if args.json {
            output.line(json::crash(crash))?;
        } else {
            output.line(format_args!("tick {tick}: carts {a} and {b} crash at {position}"))?;
        }
        // The next one may be a long time coming.
        if crashes.size_hint().0 == 0 {
            output.flush()?;
        }
    }
    let outcome = crashes.outcome();
    match outcome.ending {
        Ending::Derailed(derailment) => return Err(input.derailed(derailment)),
        Ending::Endless { .. } => io::note(detail(Part::Two, &outcome)),
        _ if outcome.crashes == 0 => io::note(detail(Part::One, &outcome)),
        _ => {}
    }
    Ok(Status::Success)
}
