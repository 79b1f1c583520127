//! Results, on standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use minecart::check::Report;
use serde::Serialize;

use super::progress;

/// The reader of our output has gone, as `head` does.
#[derive(Debug, thiserror::Error)]
#[error("the pipe was closed")]
pub struct PipeClosed;

/// Standard output, buffered. Call [`Output::flush`] at the end, or an error may go unseen.
#[derive(Debug)]
pub struct Output(BufWriter<Stdout>);

impl Output {
    pub fn new() -> Self {
        let stream = AutoStream::always(io::stdout());
        Self(BufWriter::with_capacity(
            1 << 16,
            Stdout { is_terminal: io::stdout().is_terminal(), stream },
        ))
    }

    /// Prints one line, and flushes.
    pub fn print(text: impl Display) -> anyhow::Result<()> {
        let mut output = Self::new();
        output.line(text)?;
        output.flush()
    }

    /// Prints one line of JSON, and flushes.
    pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
        Self::print(serde_json::to_string(value)?)
    }

    pub fn report(report: &Report, as_json: bool) -> anyhow::Result<()> {
        if as_json { Self::json(report) } else { Self::print(report) }
    }

    pub fn wants_colour() -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    pub fn line(&mut self, text: impl Display) -> anyhow::Result<()> {
        writeln!(self.0, "{text}").map_err(write_error)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.0.write_all(bytes).map_err(write_error)
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.0.flush().map_err(write_error)
    }
}

fn write_error(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::BrokenPipe => PipeClosed.into(),
        _ => anyhow::Error::new(error).context("cannot write the output"),
    }
}

/// Standard output that keeps out of the way of the progress line.
#[derive(Debug)]
struct Stdout {
    stream: AutoStream<io::Stdout>,
    is_terminal: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::around_write(self.is_terminal, || self.stream.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
