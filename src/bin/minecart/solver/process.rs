//! One run of a command, with a limit on its time and on its output.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use minecart::check::{Exit, Limits, Run};

use super::capture::Capture;
use super::family::Family;

/// A longer gap between two looks at the solver means that we were suspended, and it with us.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub fn run(command: Command, stdin: File, limits: Limits) -> io::Result<Run> {
    let ((stdout, stdout_end), (stderr, stderr_end)) = (Capture::new()?, Capture::new()?);
    let (mut time, mut last_look) = (Duration::ZERO, Instant::now());
    let mut family = Family::start(command, stdin, [stdout_end, stderr_end])?;
    let exit = loop {
        let status = family.try_wait()?;
        let gap = mem::replace(&mut last_look, Instant::now()).elapsed();
        time += gap.min(LONGEST_GAP);
        match status {
            _ if stdout.printed() + stderr.printed() > limits.output => break Exit::Flooded,
            Some(status) if status.success() => break Exit::Succeeded,
            Some(status) => break Exit::Failed(status.to_string()),
            None if time > limits.time => break Exit::TimedOut(limits.time),
            None => thread::sleep(
                (time / 32).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            ),
        }
    };
    drop(family);
    Ok(Run { exit, time, stdout: stdout.finish(), stderr: stderr.finish() })
}
