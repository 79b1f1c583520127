//! `minecart judge`: tests somebody's solver.

use std::ffi::OsString;
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use minecart::check::{self, Case, Settings, Trial};
use minecart::{Ending, Part};
use rustc_hash::FxBuildHasher;

use crate::args;
use crate::io::{self, Input, Output, printable, progress};
use crate::report::judge as report;
use crate::solver::Solver;
use crate::status::Status;
use crate::workers;

#[derive(Debug, clap::Args)]
#[command(after_help = "The map goes to the solver on standard input, and as a path wherever {} \
stands. No shell is involved.

Examples:
  minecart judge -- python3 day13.py \"{}\"
  minecart judge --input-name input.txt -- node day13.js
  minecart judge --part 2 --map input.txt -- cargo run --release")]
pub struct Args {
    /// The solver does only this part
    #[arg(long, value_parser = args::part())]
    part: Option<Part>,
    /// Try this map too, such as your own input; may be repeated
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Try only the maps given with --map
    #[arg(long, requires = "maps")]
    only: bool,
    /// The solver opens this name, so put the map there in the copy of your project
    #[arg(long, value_name = "NAME")]
    input_name: Option<PathBuf>,
    /// The seed of the random maps
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The time for each run [default: set by the solver's speed and the size of the map]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The command that runs the solver
    #[arg(trailing_var_arg = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 86400")
}

pub fn run(args: &Args) -> Result<Status> {
    let parts = args.part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
    let own: Vec<Case> = args
        .maps
        .iter()
        .map(|path| own_case(&Input::open(path)?, &parts))
        .collect::<Result<_>>()?;
    let solver = Solver::new(&args.command, args.input_name.as_deref())?;
    let settings = Settings {
        part: args.part,
        cases: own,
        only: args.only,
        seed: args.seed,
        limit: args.timeout,
        workers: workers::all_cores(),
    };
    let mut runs = 0;
    let judgement = check::judge(settings).finish(|request| {
        runs += 1;
        progress::describe(format!("run {runs} of the solver"));
        solver.run(&request.map, request.limit)
    })?;

    if judgement.is_set_up_badly {
        solver.ensure_copy_is_whole()?;
    }
    let repeat = judgement.failure.as_ref().map(|failure| repeat_command(args, failure));
    let repeat = repeat.transpose()?.unwrap_or_default();
    if args.json {
        Output::print(report::json(&judgement, &parts, &repeat))?;
    } else {
        Output::print(report::text(&judgement, &parts, &repeat, args.input_name.is_some()))?;
    }
    Ok(if judgement.failure.is_some() { Status::No } else { Status::Success })
}

fn own_case(input: &Input, parts: &[Part]) -> Result<Case> {
    let case = Case::new(input.map.clone());
    match (parts.iter().find(|&&part| case.outcome.answer(part).is_none()), case.outcome.ending) {
        (None, _) => Ok(case),
        (_, Ending::Derailed(derailment)) => Err(input.derailed(derailment)),
        (Some(&part), _) => {
            bail!(
                "{} is no test of part {}: {}",
                input.name,
                part.number(),
                case.outcome.explain(part)
            )
        }
    }
}

/// Saves the map among the temporary files, under a name that only its text decides.
fn repeat_command(args: &Args, failure: &Trial) -> Result<String> {
    let (map, timeout) = (&failure.case.text, args.timeout.or(report::exceeded_limit(failure)));
    let path =
        env::temp_dir().join(format!("minecart-{:08x}.txt", FxBuildHasher.hash_one(map) as u32));
    // If it is there already it may be another user's, which cannot be replaced.
    if !(path.is_file() && fs::read(&path).is_ok_and(|saved| saved == map.as_bytes())) {
        io::write_whole(&path, map.as_bytes()).context("cannot save the failing map")?;
    }

    let options = [
        ("--map", Some(path.into_os_string())),
        ("--part", args.part.map(|part| part.number().to_string().into())),
        ("--input-name", args.input_name.clone().map(OsString::from)),
        ("--timeout", timeout.map(|limit| limit.as_secs_f64().to_string().into())),
    ];
    let options =
        options.into_iter().filter_map(|(name, value)| Some([name.into(), value?])).flatten();
    let words = options.chain([OsString::from("--")]).chain(args.command.clone());
    let quoted: Vec<String> = words.map(|word| quote(&word.to_string_lossy())).collect();
    Ok(format!("minecart judge --only {}", quoted.join(" ")))
}

fn quote(word: &str) -> String {
    // PowerShell takes bare braces for a script block, though the Windows rules leave them alone.
    let quoted = match shell_escape::escape(word.into()) {
        bare if bare == word && word.contains('{') => format!("\"{word}\"").into(),
        quoted => quoted,
    };
    // A script given with -c keeps its line breaks, which are safe between quotes.
    quoted.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
