//! Runs somebody's solver on our maps, in a copy of their project, and leaves nothing behind.

#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod family;
mod process;
mod project;
mod scratch;

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use minecart::check::Run;

pub use process::MOST_OUTPUT;

use crate::io::signals::{self, Event};
use crate::io::{printable, progress};
use scratch::Scratch;

/// Stands for the path of the map in a command.
const PLACEHOLDER: &str = "{}";

#[derive(Debug)]
pub struct Solver {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// The variables that held a path into the project.
    variables: Vec<(OsString, OsString)>,
    map_path: PathBuf,
    scratch: Scratch,
}

impl Solver {
    /// With `input_name`, the copy holds the map under that name.
    pub fn new(words: &[OsString], input_name: Option<&Path>) -> Result<Self> {
        check_command(words)?;
        ensure!(
            input_name.is_none_or(is_relative_file),
            "--input-name must be a relative path to a file, such as input.txt"
        );
        signals::watch(follow_signal)?;
        progress::describe("copying the project");
        let scratch = Scratch::new(words)?;
        let map_path = input_name
            .map_or_else(|| scratch.private_path("map.txt"), |name| scratch.copy_of(name));
        scratch.write(&map_path, b"")?;

        let adapt = |word: &OsString, is_program: bool| {
            let word = scratch.adapt_word(word, is_program);
            let pieces = word.to_str().map(|text| text.split(PLACEHOLDER).map(OsStr::new));
            pieces.map_or(word.clone(), |pieces| {
                pieces.collect::<Vec<_>>().join(map_path.as_os_str())
            })
        };
        let redirected = |(name, value): (OsString, OsString)| {
            Some((name, scratch.redirect(&value))).filter(|(_, new)| *new != value)
        };
        let program = adapt(&words[0], true);
        Ok(Self {
            // Unlike `Command`, this finds the likes of `npm.cmd` on Windows.
            program: cfg!(windows)
                .then(|| which::which(&program).ok())
                .flatten()
                .unwrap_or(program.into()),
            arguments: words[1..].iter().map(|word| adapt(word, false)).collect(),
            variables: env::vars_os().filter_map(redirected).collect(),
            map_path,
            scratch,
        })
    }

    pub fn run(&self, map: &str, limit: Duration) -> Result<Run> {
        let written = self.scratch.write(&self.map_path, map.as_bytes());
        written.context("cannot write the map for the solver")?;
        let folder = self.scratch.copy_of(&self.scratch.here);
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.variables.clone());
        command.env("PWD", &folder).current_dir(folder);
        // Standard input is a file, so that a solver need not read it.
        process::run(command, File::open(&self.map_path)?, limit).context("cannot run the solver")
    }

    /// Fails if the solver's project was too large to copy, which may be why it does not work.
    pub fn ensure_copy_is_whole(&self) -> Result<()> {
        for project in &self.scratch.projects {
            if let Some(limit) = project.exceeded {
                bail!(
                    "{} is too large to copy (the limit there is {} files and {} MiB), and the \
                     solver did not work with only the small files near it: move the solver and \
                     what it needs to a folder of their own, outside that one",
                    printable(&project.root.to_string_lossy()),
                    limit.files,
                    limit.mebibytes
                );
            }
        }
        Ok(())
    }
}

/// The solver has a session of its own, so the terminal's signals do not reach it by themselves.
fn follow_signal(event: Event) {
    match event {
        Event::Ending => {
            progress::stop();
            family::abandon();
            scratch::abandon();
        }
        #[cfg(unix)]
        Event::Suspending => family::suspend(),
        #[cfg(unix)]
        Event::Resumed => family::resume(),
        #[cfg(windows)]
        Event::Suspending | Event::Resumed => {}
    }
}

fn is_relative_file(name: &Path) -> bool {
    let is_anchor = |part: Component<'_>| matches!(part, Component::Prefix(_) | Component::RootDir);
    !name.components().any(is_anchor) && name.file_name().is_some()
}

/// Refuses a command that cannot start, with what was probably meant.
fn check_command(words: &[OsString]) -> Result<()> {
    ensure!(
        !words.windows(2).any(|pair| pair[0] == "-encodedCommand" && pair[1].is_empty()),
        "PowerShell took {PLACEHOLDER} for a script block: write \"{PLACEHOLDER}\", with the quotes"
    );
    let program = Path::new(&words[0]);
    if which::which(program).is_ok() {
        return Ok(());
    }
    let name = printable(&program.to_string_lossy()).into_owned();
    let local = Path::new(".").join(program);
    let interpreter = match program.extension().and_then(OsStr::to_str) {
        Some("py") => "python3",
        Some("js" | "mjs") => "node",
        Some("rb") => "ruby",
        Some("sh") => "sh",
        _ => "INTERPRETER",
    };
    if which::which(&local).is_ok() {
        bail!("`{name}` is not on the search path: write ./{name}")
    } else if local.is_file() {
        bail!("`{name}` is not a program: name what runs it, as in `{interpreter} {name}`")
    } else if name.contains(' ') {
        bail!("cannot find `{name}`: no shell is involved, so leave out the quotes")
    }
    bail!("cannot find the program `{name}`")
}
