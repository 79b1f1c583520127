//! `minecart [MAP]...`: both answers.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Result, ensure};
use minecart::{Crash, Ending, Outcome, Part};
use serde::Serialize;

use crate::args;
use crate::io::{self, Input, Output};
use crate::status::Status;

pub const EXAMPLES: &str = "\
Examples:
  minecart input.txt                   Print both answers
  minecart --part 2 input.txt          Print only the answer to part 2
  minecart watch input.txt             Watch the carts move
  minecart diagnose input.txt 93,8     Why was this answer rejected?
  minecart judge -- python3 day13.py   What does my solver get wrong?

Exit status:
  0  Success
  1  The answer that you asked for does not exist, or your answer or solver is wrong
  2  The command or the map has an error, or a cart leaves the track";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The files with the maps; without a file, or with -, standard input is read
    #[arg(value_name = "MAP")]
    pub maps: Vec<PathBuf>,
    /// Print only the answer to this part, as X,Y
    #[arg(long, value_parser = args::part())]
    part: Option<Part>,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Record {
    map: String,
    #[serde(flatten)]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

enum Solution {
    /// Only part 1 was wanted, so the run stopped here.
    FirstCrash(Crash),
    Whole(Outcome),
}

pub fn run(mut args: Args) -> Result<Status> {
    if args.maps.is_empty() {
        args.maps.push(Input::STDIN.into());
    }
    let stdin_count = args.maps.iter().filter(|path| Input::is_stdin(path)).count();
    ensure!(stdin_count < 2, "standard input can be read only once; give - only once");

    let stop_early = args.part == Some(Part::One) && !args.json;
    if let [path] = &args.maps[..] {
        return print(&args, path, solve(path, stop_early));
    }
    let mut pending = Vec::new();
    for path in args.maps.clone() {
        let (sender, receiver) = mpsc::sync_channel(1);
        rayon::spawn_fifo(move || drop(sender.send(solve(&path, stop_early))));
        pending.push(receiver);
    }
    args.maps.iter().zip(pending).try_fold(Status::Success, |worst, (path, receiver)| {
        Ok(worst.max(print(&args, path, receiver.recv()?)?))
    })
}

/// What is to be printed about a map. It does not hold the map, as many may wait their turn.
struct Solved {
    solution: Solution,
    notes: Vec<String>,
    derailment: Option<anyhow::Error>,
}

fn solve(path: &Path, stop_early: bool) -> Result<Solved> {
    let input = Input::read(path)?;
    let mut crashes = input.crashes();
    let solution = match crashes.next() {
        Some(crash) if stop_early => Solution::FirstCrash(crash),
        _ => Solution::Whole(crashes.outcome()),
    };
    let derailment = match solution {
        Solution::Whole(Outcome { ending: Ending::Derailed(off), .. }) => Some(input.derailed(off)),
        _ => None,
    };
    Ok(Solved { solution, notes: input.notes(), derailment })
}

fn print(args: &Args, path: &Path, solved: Result<Solved>) -> Result<Status> {
    let record = |outcome: Option<Outcome>, error: Option<String>| Record {
        map: path.to_string_lossy().into(),
        outcome,
        error,
    };
    let Solved { solution, notes, derailment } = match solved {
        Ok(solved) => solved,
        Err(error) => {
            if args.json {
                Output::json(&record(None, Some(format!("{error:#}"))))?;
            }
            io::complain(&error);
            return Ok(Status::Failure);
        }
    };
    notes.iter().for_each(io::note);
    let outcome = match solution {
        Solution::FirstCrash(crash) => {
            return Output::print(crash.position).map(|()| Status::Success);
        }
        Solution::Whole(outcome) => outcome,
    };

    let name = Input::name_of(path);
    let answer = args.part.and_then(|part| outcome.answer(part));
    match (args.json, args.part, answer) {
        (true, ..) => Output::json(&record(Some(outcome), None))?,
        (_, None, _) if args.maps.len() > 1 => {
            Output::print(describe(&format!("{name}: "), &outcome))?
        }
        (_, None, _) => Output::print(describe("", &outcome))?,
        (_, _, Some(answer)) => Output::print(answer)?,
        (_, _, None) => {}
    }
    Ok(match (answer, derailment, args.part) {
        (None, Some(error), _) => {
            io::complain(&error);
            Status::Failure
        }
        (None, None, Some(part)) => {
            let (number, why) = (part.number(), outcome.explain(part));
            io::note(format_args!("{name}: part {number} has no answer: {why}"));
            Status::No
        }
        _ => Status::Success,
    })
}

fn describe(prefix: &str, outcome: &Outcome) -> String {
    let line = |part: Part| {
        let answer = outcome.answer(part).map_or("none".into(), |answer| answer.to_string());
        format!("{prefix}Part {}: {answer:<7}  ({})", part.number(), outcome.explain(part))
    };
    format!("{}\n{}", line(Part::One), line(Part::Two))
}
