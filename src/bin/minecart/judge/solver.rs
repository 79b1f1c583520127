//! Runs somebody's solver on one map, and leaves no process behind.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::scratch::Scratch;
use crate::io::printable;

/// A solver that prints more is stopped.
pub const MOST_OUTPUT: u64 = 32 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Finished(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub exit: Exit,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

impl Run {
    /// With only what a report shows: the last lines of its output, less a stack trace's frames.
    pub fn tails(self) -> Self {
        let tail = |text: &str| {
            let is_noise = |line: &str| line.is_empty() || line.starts_with("at ");
            let lines = text.lines().rev().filter(|line| !is_noise(line.trim())).take(8);
            let shorten = |line: &str| line.chars().take(160).collect::<String>() + "\n";
            lines.map(shorten).collect::<Vec<_>>().into_iter().rev().collect()
        };
        Self { stdout: tail(&self.stdout), stderr: tail(&self.stderr), ..self }
    }
}

#[derive(Debug)]
pub struct Solver {
    command: Vec<OsString>,
    scratch: Scratch,
}

/// Ends a process and all that it started, however the run ends.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // It fails if they have all ended already.
        let _ = self.0.kill();
    }
}

impl Solver {
    /// With `input_name`, the solver runs in a scratch folder that holds the map under that name.
    /// It is then tried out on `sample`, within `limit`.
    pub fn new(
        words: &[OsString],
        input_name: Option<&Path>,
        sample: &str,
        limit: Duration,
    ) -> Result<Self> {
        // The solver has a process group of its own, which a Ctrl-C at the terminal does not reach.
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?;
        let scratch = Scratch::new(input_name)?;
        let [copied, original] = [true, false].map(|use_copies| scratch.adapt(words, use_copies));
        let mut solver = Self { command: copied, scratch };
        // A script's copy finds a map that is beside it, but not modules in a folder above it.
        if solver.command != original
            && matches!(solver.run(sample, limit)?.exit, Exit::Finished(status) if !status.success())
        {
            solver.command = original;
        }
        Ok(solver)
    }

    pub fn run(&self, map: &str, limit: Duration) -> Result<Run> {
        // Files, not pipes: nothing can block, and a solver need not read its standard input.
        let stdin = File::open(
            self.scratch.place_map(map).context("cannot write the map for the solver")?,
        )?;
        let paths = ["stdout", "stderr"].map(|name| self.scratch.private_path(name));
        let (stdout, stderr) = (File::create(&paths[0])?, File::create(&paths[1])?);
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
            self.scratch.folder().map(|folder| command.current_dir(folder));
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let started = Instant::now();
        let program = printable(&self.command[0].to_string_lossy()).into_owned();
        let hint = if program.contains(' ') {
            " (no shell is involved, so leave out the quotes)"
        } else {
            ""
        };
        let mut group =
            Group(command.spawn().with_context(|| format!("cannot run `{program}`{hint}"))?);
        let printed =
            || paths.iter().map(|path| Ok(fs::metadata(path)?.len())).sum::<io::Result<u64>>();
        let exit = loop {
            let status = group.0.try_wait()?;
            ensure!(!IS_INTERRUPTED.load(Relaxed), "interrupted");
            match status {
                _ if printed()? > MOST_OUTPUT => break Exit::Flooded,
                Some(status) => break Exit::Finished(status),
                None if started.elapsed() > limit => break Exit::TimedOut(limit),
                None => thread::sleep(
                    (started.elapsed() / 16)
                        .clamp(Duration::from_micros(200), Duration::from_millis(10)),
                ),
            }
        };
        drop(group);
        // Of a flood, a sample will do.
        let most = if exit == Exit::Flooded { 1 << 16 } else { MOST_OUTPUT };
        Ok(Run {
            exit,
            time: started.elapsed(),
            stdout: plain_text(&paths[0], most)?,
            stderr: plain_text(&paths[1], most)?,
        })
    }
}

fn plain_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(anstream::adapter::strip_str(&encoding_rs::UTF_8.decode(&bytes).0).to_string())
}
