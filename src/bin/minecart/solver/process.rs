//! One run of a command, with a limit on its time and on its output.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use minecart::check::{Exit, Limits, Run};

use super::capture::Capture;
use super::family::Family;
use crate::io::progress;

/// A longer gap between two looks at the solver means that we were suspended, and it with us.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Compilers tell what they are doing. A run that is silent gets only this long to build, so that
/// a hang is still reported within a minute.
const SILENT_BUILD: Duration = Duration::from_secs(25);

/// `has_read_a_map` tells a solver that has started from one that may still be building.
pub fn run(
    command: Command,
    stdin: File,
    limits: Limits,
    has_read_a_map: impl Fn() -> bool,
) -> io::Result<Run> {
    let ((stdout, stdout_end), (stderr, stderr_end)) = (Capture::new()?, Capture::new()?);
    let (mut time, mut last_look) = (Duration::ZERO, Instant::now());
    let mut building = Duration::ZERO;
    let mut family = Family::start(command, stdin, [stdout_end, stderr_end])?;
    let exit = loop {
        let status = family.try_wait()?;
        let gap = mem::replace(&mut last_look, Instant::now()).elapsed();
        time += gap.min(LONGEST_GAP);
        let printed = stdout.printed() + stderr.printed();
        if time < limits.time_to_build && (printed > 0 || time < SILENT_BUILD) && !has_read_a_map()
        {
            building = time;
            if time > limits.time {
                progress::describe(
                    "your solver has not read its map yet. If it is being built, please wait. \
                     If not, it is stuck: press Ctrl-C",
                );
            }
        }
        match status {
            _ if printed > limits.output => break Exit::Flooded,
            Some(status) if status.success() => break Exit::Succeeded,
            Some(status) => break Exit::Failed(status.to_string()),
            None if time > building + limits.time => break Exit::TimedOut(limits.time),
            None => thread::sleep(
                (time / 32).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            ),
        }
    };
    drop(family);
    Ok(Run { exit, time, stdout: stdout.finish(), stderr: stderr.finish() })
}
