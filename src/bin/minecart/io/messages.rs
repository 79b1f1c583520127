//! Notes and errors, on standard error.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::Level;

use super::{excerpt, progress};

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
