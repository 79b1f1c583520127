//! `minecart compare`: the first tick in which a solver's log leaves the true run.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anstream::adapter::StripBytes;
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use minecart::Map;
use minecart::check::{Comparer, Comparison, Tone};

use crate::args::Spoilers;
use crate::io::{Input, Output, progress, tell};
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Let your solver print all its carts after each tick. Most forms work: a list of pairs, \
objects, one line for each cart, CSV, or the map itself. If it also prints the number of each tick, a few ticks are enough.

Examples:
  python3 day13.py | minecart compare input.txt
  minecart compare input.txt log.txt"
)]
pub struct Args {
    /// The file with the map that your solver ran on; - for standard input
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
            "expected the log of your solver: give the name of its file, or send it through a pipe"
        );
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
    };
    let input = Input::open(&args.map)?;
    progress::describe("reading the log");
    let (comparison, is_empty) =
        read_log(&input.map, log).with_context(|| format!("cannot read {name}"))?;

    let mut report = comparison.report(&input.map, &args.spoilers.context());
    if let Some(watch) = args.spoilers.watch_command(&input.argument(), &report) {
        report.add("To watch that tick:").list(&watch);
    }
    if let Comparison::Unreadable = comparison {
        report.details.extend(is_empty.then(|| format!("The log ({name}) is empty.")));
        report
            .add("If your solver prints its log to standard error, add 2>&1. For example:")
            .list(&format!("python3 day13.py 2>&1 | minecart compare {}", input.argument()));
        // Like any file that we refuse, it gets its message on standard error.
        tell(&report);
    }
    if args.json || !matches!(comparison, Comparison::Unreadable) {
        Output::report(&report, args.json)?;
    }
    Ok(match report.tone {
        Tone::Good => Status::Success,
        Tone::Bad => Status::No,
        Tone::Unsure => Status::Failure,
    })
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
