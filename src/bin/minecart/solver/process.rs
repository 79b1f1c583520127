//! One run of a command, with a limit on its time and on its output.

use std::fs::{File, FileTimes};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};
use std::{io, mem};

use minecart::check::{Exit, Limits, Run};

use super::capture::Capture;
use super::family::Family;

/// A longer gap between two looks at the solver means that we were busy or suspended. It does not
/// count in full, so that it cannot lead to a time-out.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Compilers tell what they are doing. A run that is silent gets only this long to build, so that
/// a hang is still reported within a minute.
const SILENT_BUILD: Duration = Duration::from_secs(25);

/// A running solver. Dropping it ends it, and all that it has started.
pub struct Process {
    family: Family,
    stdout: Capture,
    stderr: Capture,
    limits: Limits,
    /// Until the solver reads one of these, it may still be building.
    map_files: Vec<PathBuf>,
    last_look: Instant,
    /// How long it has run, and how much of that does not count.
    pub time: Duration,
    pub building: Duration,
}

impl Process {
    /// Standard input is the first of the `map_files`. It is a file, so a solver need not read it.
    pub fn start(command: Command, map_files: Vec<PathBuf>, limits: Limits) -> io::Result<Self> {
        for path in &map_files {
            // If the time cannot be set, the file only seems to be read already.
            let long_ago = FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH);
            let _ =
                File::options().write(true).open(path).and_then(|file| file.set_times(long_ago));
        }
        let ((stdout, stdout_end), (stderr, stderr_end)) = (Capture::new()?, Capture::new()?);
        let last_look = Instant::now();
        let family = Family::start(command, File::open(&map_files[0])?, [stdout_end, stderr_end])?;
        let (time, building) = (Duration::ZERO, Duration::ZERO);
        Ok(Self { family, stdout, stderr, limits, map_files, last_look, time, building })
    }

    pub fn has_read_a_map(&self) -> bool {
        let mut times = self.map_files.iter().flat_map(|path| path.metadata()?.accessed());
        times.any(|time| time > SystemTime::UNIX_EPOCH)
    }

    /// How it has ended, if it has, or if it is over a limit.
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        let status = self.family.try_wait()?;
        self.time += mem::replace(&mut self.last_look, Instant::now()).elapsed().min(LONGEST_GAP);
        let printed = self.stdout.printed() + self.stderr.printed();
        let may_build =
            self.time < self.limits.time_to_build && (printed > 0 || self.time < SILENT_BUILD);
        if may_build && !self.has_read_a_map() {
            self.building = self.time;
        }
        Ok(match status {
            _ if printed > self.limits.output => Some(Exit::Flooded),
            Some(status) if status.success() => Some(Exit::Succeeded),
            Some(status) => Some(Exit::Failed(status.to_string())),
            None if self.time > self.building + self.limits.time => {
                Some(Exit::TimedOut(self.limits.time))
            }
            None => None,
        })
    }

    pub fn finish(self, exit: Exit) -> Run {
        drop(self.family);
        Run { exit, time: self.time, stdout: self.stdout.finish(), stderr: self.stderr.finish() }
    }
}
