//! Maps in; results and messages out.

mod excerpt;
mod file;
mod input;
pub mod json;
pub mod progress;
pub mod signals;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use annotate_snippets::Level;
use anstream::{AutoStream, ColorChoice};

pub use file::write_whole;
pub use input::{Input, MapArg};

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

/// Prints a line on standard error. If that fails, there is nobody left to tell.
pub fn tell(text: impl Display) {
    let _ = progress::around_write(true, || writeln!(anstream::stderr(), "{text}"));
}

pub fn note(text: impl Display) {
    tell(excerpt::headline(Level::NOTE, &text.to_string()));
}

pub fn complain(error: &anyhow::Error) {
    match error.downcast_ref::<excerpt::Report>() {
        Some(report) => tell(&report.rendered),
        None => tell(excerpt::headline(Level::ERROR, &format!("{error:#}"))),
    }
}

/// Whether a character could steer a terminal: a control, or one that reorders text.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Somebody else's text, with whatever could steer a terminal spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// A number with its noun: `1 crash`, `8 crashes`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}
