//! One run of a command, with a limit on its time and on its output.

use std::fs::File;
use std::io::{self, PipeWriter, Read};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use minecart::check::{Exit, Run};

use super::family::Family;

/// A solver that prints more to one stream is stopped.
pub const MOST_OUTPUT: usize = 32 << 20;
/// A longer gap between two looks at the solver means that we were suspended, and it with us.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub fn run(command: Command, stdin: File, limit: Duration) -> io::Result<Run> {
    let ((mut stdout, stdout_end), (mut stderr, stderr_end)) = (Capture::new()?, Capture::new()?);
    let (mut time, mut last_look) = (Duration::ZERO, Instant::now());
    let mut family = Family::start(command, stdin, [stdout_end, stderr_end])?;
    let exit = loop {
        let status = family.try_wait()?;
        let gap = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        time += gap.min(LONGEST_GAP);
        match status {
            _ if stdout.collect().max(stderr.collect()) > MOST_OUTPUT => break Exit::Flooded,
            Some(status) if status.success() => break Exit::Succeeded,
            Some(status) => break Exit::Failed(status.to_string()),
            None if time > limit => break Exit::TimedOut(limit),
            None => thread::sleep(
                (time / 32).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            ),
        }
    };
    drop(family);
    // Of a flood, a sample will do.
    let most = if exit == Exit::Flooded { 1 << 16 } else { MOST_OUTPUT };
    Ok(Run { exit, time, stdout: stdout.finish(most), stderr: stderr.finish(most) })
}

/// What comes through a pipe. A file would be emptied each time that `/dev/stdout` is opened.
struct Capture {
    chunks: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
}

impl Capture {
    fn new() -> io::Result<(Self, PipeWriter)> {
        let (mut reader, writer) = io::pipe()?;
        let (sender, chunks) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        })?;
        Ok((Self { chunks, bytes: Vec::new() }, writer))
    }

    /// Takes what has arrived, and says how much there is in all.
    fn collect(&mut self) -> usize {
        while self.bytes.len() <= MOST_OUTPUT
            && let Ok(chunk) = self.chunks.try_recv()
        {
            self.bytes.extend(chunk);
        }
        self.bytes.len()
    }

    /// The text without colours. It does not wait long, as a process that escaped may hold the pipe.
    fn finish(mut self, most_bytes: usize) -> String {
        while self.bytes.len() < most_bytes
            && let Ok(chunk) = self.chunks.recv_timeout(LONGEST_GAP)
        {
            self.bytes.extend(chunk);
        }
        self.bytes.truncate(most_bytes);
        anstream::adapter::strip_str(&encoding_rs::UTF_8.decode(&self.bytes).0).to_string()
    }
}
