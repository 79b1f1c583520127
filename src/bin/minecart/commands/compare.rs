//! `minecart compare`: the first tick in which a solver's log leaves the true run.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anstream::adapter::StripBytes;
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use minecart::Map;
use minecart::check::{Comparer, Comparison};

use crate::io::{Input, Output, progress};
use crate::report::compare::{self, STANDARD_ERROR, UNREADABLE};
use crate::report::spoilers::Spoilers;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Have your solver print its carts after each tick, in any way: a list of pairs, \
objects, a line for each cart, CSV, or the map itself. With the number of each tick, a few ticks are enough.

Examples:
  python3 day13.py | minecart compare input.txt
  minecart compare input.txt log.txt"
)]
pub struct Args {
    /// The map's file; - for standard input
    map: PathBuf,
    /// What your solver printed; - or nothing for standard input
    log: Option<PathBuf>,
    #[command(flatten)]
    spoilers: Spoilers,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let path = args.log.as_deref().unwrap_or(Input::STDIN.as_ref());
    let name = Input::name_of(path);
    let log: Box<dyn Read> = if Input::is_stdin(path) {
        ensure!(!Input::is_stdin(&args.map), "standard input (-) can be read only once");
        ensure!(
            args.log.is_some() || !io::stdin().is_terminal(),
            "no log given: name its file or pipe it in"
        );
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
    };
    let input = Input::open(&args.map)?;
    progress::describe("reading the log");
    let (comparison, is_empty) =
        read_log(&input.map, log).with_context(|| format!("cannot read {name}"))?;

    let tick = match &comparison {
        Comparison::Differs(found) => Some(found.tick()),
        Comparison::Unsure(doubt) => Some(doubt.tick),
        _ => None,
    };
    let is_hidden = args.spoilers.are_hidden()
        && tick.is_some_and(|tick| input.crashes().outcome().gives_answer_away(tick));
    if args.json {
        Output::json(&compare::json(&comparison, is_hidden))?;
    }
    let (text, status) = match &comparison {
        &Comparison::Agrees { up_to, is_complete, from, left_out, .. } => {
            (compare::agreement(from, up_to, left_out, is_complete), Status::Success)
        }
        Comparison::Unsure(doubt) => (compare::doubt(doubt, is_hidden), Status::Failure),
        Comparison::Differs(found) => {
            let hint = args.spoilers.watch_command(&input.argument(), found.tick(), found.cart);
            (format!("{}\n\n{hint}", compare::difference(&input.map, found, is_hidden)), Status::No)
        }
        _ if is_empty => {
            crate::io::complain(&anyhow::anyhow!("{name} is empty: expected your solver's log"));
            crate::io::tell(format!("{STANDARD_ERROR}\n{UNREADABLE}"));
            return Ok(Status::Failure);
        }
        _ => {
            crate::io::complain(&anyhow::anyhow!(
                "{name} is unreadable: the carts of the first ticks are not in it"
            ));
            crate::io::tell(format!("{UNREADABLE}\n{STANDARD_ERROR}"));
            return Ok(Status::Failure);
        }
    };
    if !args.json {
        Output::print(text)?;
    }
    Ok(status)
}

/// The result, and whether the log is empty.
fn read_log(map: &Map, log: impl Read) -> io::Result<(Comparison, bool)> {
    let (mut log, mut colours) = (DecodeReaderBytes::new(log), StripBytes::new());
    let (mut comparer, mut buffer, mut plain) = (Comparer::new(map), vec![0; 1 << 16], Vec::new());
    let mut is_empty = true;
    while let length @ 1.. = log.read(&mut buffer)? {
        plain.clear();
        colours.strip_next(&buffer[..length]).for_each(|text| plain.extend_from_slice(text));
        is_empty &= plain.trim_ascii().is_empty();
        if !comparer.feed(&plain) {
            break;
        }
    }
    Ok((comparer.finish(), is_empty))
}
