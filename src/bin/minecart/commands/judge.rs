//! `minecart judge`: tests somebody's solver.

use std::ffi::OsString;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use minecart::check::{self, Case, Exit, Judgement, Settings, Tone, Trial};
use minecart::{Ending, Part};
use rustc_hash::FxBuildHasher;

use crate::args::Spoilers;
use crate::io::{self, Input, Output, progress, quote};
use crate::solver::{Pool, Solver, faster_command};
use crate::status::Status;
use crate::{args, workers};

/// If the report comes sooner than this, there is no need to tell of a failure before it.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// The search for a cause usually takes the time of this many runs.
const RUNS_FOR_A_CAUSE: u32 = 8;
/// Interpreters start in a fraction of this, so a slower start has a build in it.
const SLOW_START: Duration = Duration::from_millis(400);

#[derive(Debug, clap::Args)]
#[command(
    after_help = "After --, write the command that you always type to run your solver. We run it \
in a copy of your project, so your own files do not change. It gets our test maps in place of your \
input, and on standard input. If it takes the path of the input, write \"{}\" there. We do not use \
a shell, so | and < do not work in the command.

Examples:
  minecart judge -- python3 day13.py
  minecart judge -- cargo run --release --bin day13
  minecart judge --part 2 --input-name input.txt -- node day13.js"
)]
pub struct Args {
    /// A part that your solver must answer; may be repeated [default: those that it prints]
    #[arg(long = "part", value_name = "PART", value_parser = args::part())]
    parts: Vec<Part>,
    /// Also test this map, such as your input; may be repeated
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Judge only the maps that you give with --map
    #[arg(long, requires = "maps")]
    only: bool,
    /// The file that your solver reads the map from [default: wherever your input is]
    #[arg(long, value_name = "NAME")]
    input_name: Option<PathBuf>,
    /// Another number gives other random maps
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The time limit for each run [default: depends on your solver and the map]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    spoilers: Spoilers,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The command that runs your solver
    #[arg(trailing_var_arg = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400")
}

impl Args {
    /// The one part to judge, if only one was named.
    fn only_part(&self) -> Option<Part> {
        self.parts.first().copied().filter(|&first| self.parts.iter().all(|&part| part == first))
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let given: Vec<Input> =
        args.maps.iter().map(|path| Input::open(path)).collect::<Result<_>>()?;
    let cases: Vec<Case> =
        given.iter().map(|input| own_case(input, args.only_part())).collect::<Result<_>>()?;
    progress::log_activity();
    let mut solver = Solver::new(&args.command, args.input_name.as_deref())?;
    let mut input_name = given.first().map(|input| input.name.clone());

    let mut settings = Settings::default();
    if let Some((map, name)) = solver.input() {
        map.notes().iter().for_each(|note| io::note(format_args!("{name}: {note}")));
        (settings.input, input_name) = (Some(Case::new(map.clone())), Some(name));
    }
    (settings.part, settings.cases, settings.only) = (args.only_part(), cases, args.only);
    settings.needs_both_parts = Part::BOTH.iter().all(|part| args.parts.contains(part));
    (settings.seed, settings.limit, settings.workers) =
        (args.seed, args.timeout, workers::all_cores());
    let mut pool = Pool::default();
    let mut judgement = judge(args, &mut solver, &mut pool, settings.clone())?;
    let mut examples = Vec::new();
    if judgement.is_set_up_badly && judgement.input.is_none() {
        // It may still be reading the example that its author tested it on.
        examples = solver.feed_examples_too();
        if !examples.is_empty() {
            let again = judge(args, &mut solver, &mut pool, settings)?;
            if !again.is_set_up_badly {
                judgement = again;
            }
        }
    }

    let has_read_a_map = pool.has_read_a_map;
    drop(pool);

    let mut context = args.spoilers.context();
    (context.input_name, context.replaced_examples) = (input_name, examples);
    let saved_map = judgement.failure.as_ref().map(save_map).transpose()?.map(quote);
    context.repeat = saved_map.as_ref().map(|map| repeat_command(args, map));
    if let Some(failure) = judgement.failure.as_ref().filter(|_| judgement.is_set_up_badly) {
        solver.ensure_copy_is_whole()?;
        // Once it has read the map, more time would not help with a map of a few ticks.
        let more_time_may_help = args.timeout.is_none() && !has_read_a_map;
        context.advice = Some(solver.advice(failure, more_time_may_help));
    }
    let mut report = judgement.report(&context);
    if report.tone != Tone::Bad {
        report.details.push(solver.how_it_got_our_maps());
    }
    let watch = saved_map.and_then(|map| args.spoilers.watch_command(&map, &report));
    if let (Some(watch), Some(repeat)) = (watch, &context.repeat) {
        let is_first_half =
            |trial: &Trial| trial.is_right(Part::One) && trial.printed(Part::Two).is_none();
        if args.parts.is_empty() && judgement.trials.iter().all(is_first_half) {
            report.add("If your solver is only for part 1, add --part 1.");
        }
        report
            .add("To watch that map, and to test only that map again:")
            .list(&format!("{watch}\n{repeat}"));
    }
    Output::report(&report, args.json)?;
    Ok(if report.tone == Tone::Good { Status::Success } else { Status::No })
}

/// Runs the solver until there is a verdict, and meanwhile tells what is going on.
fn judge(
    args: &Args,
    solver: &mut Solver,
    pool: &mut Pool,
    settings: Settings,
) -> Result<Judgement> {
    let (started, mut times, mut has_told_news) = (Instant::now(), Vec::new(), false);
    check::judge(settings).finish(|request| {
        progress::describe(format!("run {} of your solver", times.len() + 1));
        let expected_wait =
            started.elapsed() + times.last().copied().unwrap_or_default() * RUNS_FOR_A_CAUSE;
        if let Some(news) = &request.news
            && !has_told_news
            && expected_wait > LONG_WAIT
        {
            io::note(news);
            has_told_news = true;
        }
        let run = pool.run(solver, &request.job(), &request.upcoming)?;
        times.push(if matches!(run.exit, Exit::TimedOut(_)) { Duration::ZERO } else { run.time });
        // The first run may have built the solver. The next two are on maps of a few ticks.
        if let [_, second, third] = times[..]
            && second.min(third) > SLOW_START
        {
            io::note(format_args!(
                "your solver needs {:.1} s even for a very simple map, and we run it up to 40 \
                 times. {}",
                second.min(third).as_secs_f64(),
                faster_command(&args.command)
            ));
        }
        Ok(run)
    })
}

fn own_case(input: &Input, part: Option<Part>) -> Result<Case> {
    let parts = part.map_or(Part::BOTH.to_vec(), |part| vec![part]);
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
fn save_map(failure: &Trial) -> Result<PathBuf> {
    let map = failure.case.text();
    let name = format!("minecart-{:08x}.txt", FxBuildHasher.hash_one(&map) as u32);
    let path = env::temp_dir().join(name);
    // If it is there already it may be another user's, which cannot be replaced.
    if !(path.is_file() && fs::read(&path).is_ok_and(|saved| saved == map.as_bytes())) {
        // Anybody may have left a link under that name, and it must not be written through.
        let _ = fs::remove_file(&path);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(map.as_bytes()))
            .context("cannot save the failing map")?;
    }
    Ok(path)
}

fn repeat_command(args: &Args, saved_map: &str) -> String {
    let options = [
        args.input_name.as_ref().map(|name| format!("--input-name {}", quote(name))),
        args.timeout.map(|limit| format!("--timeout {}", limit.as_secs_f64())),
        (args.seed != 0).then(|| format!("--seed {}", args.seed)),
        args.spoilers.no_spoilers.then(|| "--no-spoilers".into()),
    ];
    let parts = args.parts.iter().map(|part| format!("--part {part}"));
    let words = parts
        .chain(options.into_iter().flatten())
        .chain(["--".into()])
        .chain(args.command.iter().map(quote));
    format!("minecart judge --only --map {saved_map} {}", words.collect::<Vec<_>>().join(" "))
}
