//! The command line. Each subcommand has a file, with its arguments and its `run`.

mod cases;
mod compare;
mod crashes;
mod diagnose;
mod generate;
mod judge;
mod manual;
mod render;
mod show;
mod solve;
mod trace;
mod watch;

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use crate::io::{Output, printable, tell};
use crate::status::Status;

/// Solve, watch and debug the mine carts of Advent of Code 2018, day 13
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
struct Cli {
    #[command(flatten)]
    solve: solve::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

// Deferred, so that a plain solve does not pay for building every subcommand's arguments.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// List every crash in order
    Crashes(crashes::Args),
    /// Print the map at a tick or a crash
    Show(show::Args),
    /// Print every cart at every tick, as CSV
    Trace(trace::Args),
    /// Watch the carts move in the terminal, forwards and backwards
    Watch(watch::Args),
    /// Save a picture of the map as SVG, PNG or animated GIF
    Render(render::Args),
    /// Print a new random map
    Generate(generate::Args),
    /// Run your own solver and find the smallest map that it gets wrong
    Judge(judge::Args),
    /// Explain an answer that was rejected
    Diagnose(diagnose::Args),
    /// Find the first tick in which your solver's log goes wrong
    Compare(compare::Args),
    /// Print small maps with their answers, for your own tests
    Cases(cases::Args),
    /// Print a script that lets your shell complete commands with Tab
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    Manual,
}

pub fn run() -> Result<Status> {
    let parsed = Cli::try_parse();
    if !parsed.as_ref().is_ok_and(|cli| cli.command.is_some()) {
        refuse_options_before_subcommand()?;
    }
    let cli = match parsed {
        Ok(cli) => cli,
        Err(error) => return print_usage(&error),
    };
    match cli.command {
        None if cli.solve.maps.is_empty() && io::stdin().is_terminal() => {
            print_help(&Cli::command().render_help())?;
            Ok(Status::Failure)
        }
        None => solve::run(cli.solve),
        Some(Command::Crashes(args)) => crashes::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Trace(args)) => trace::run(&args),
        Some(Command::Watch(args)) => watch::run(&args),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Judge(args)) => judge::run(&args),
        Some(Command::Diagnose(args)) => diagnose::run(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Cases(args)) => cases::run(&args),
        Some(Command::Completions(args)) => manual::completions(&args, Cli::command()),
        Some(Command::Manual) => manual::page(Cli::command()),
    }
}

/// After an option of its own, the main command takes a subcommand's name for a map's.
fn refuse_options_before_subcommand() -> Result<()> {
    let words: Vec<OsString> = env::args_os().skip(1).take_while(|word| word != "--").collect();
    let words: Vec<&str> = words.iter().map_while(|word| word.to_str()).collect();
    let is_subcommand = |word: &&str| Command::has_subcommand(word) && !Path::new(word).is_file();
    if let Some(index) = words.iter().position(is_subcommand)
        && (words[0] == "--json" || words[0].starts_with("--part"))
    {
        let options = words[..index].join(" ");
        bail!("put the options after the command: minecart {} {options} ...", words[index]);
    }
    Ok(())
}

/// Prints help, the version or a usage error.
fn print_usage(error: &clap::Error) -> Result<Status> {
    let message = error.render();
    if !error.use_stderr() {
        print_help(&message)?;
        return Ok(Status::Success);
    }
    // The message quotes arguments, which must not get to steer the terminal.
    if env::args_os().all(|arg| printable(&arg.to_string_lossy()) == arg.to_string_lossy()) {
        tell(message.ansi().to_string().trim_end());
    } else {
        message.to_string().lines().for_each(|line| tell(printable(line)));
    }
    Ok(Status::Failure)
}

fn print_help(help: &clap::builder::StyledStr) -> Result<()> {
    let text = if Output::wants_colour() { help.ansi().to_string() } else { help.to_string() };
    Output::print(text.trim_end())
}
