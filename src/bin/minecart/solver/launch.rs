//! Whether a command can start at all.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::io::printable;

/// Stands for the path of the map in a command.
pub const PLACEHOLDER: &str = "{}";

/// The full path of a command's program. Unlike `Command`, this finds the likes of `npm.cmd` on
/// Windows. A command that cannot start is refused, with what was probably meant.
pub fn find_program(words: &[OsString]) -> Result<PathBuf> {
    ensure!(
        !words.windows(2).any(|pair| pair[0] == "-encodedCommand" && pair[1].is_empty()),
        "PowerShell took {PLACEHOLDER} for a script block: write \"{PLACEHOLDER}\", with the quotes"
    );
    let program = Path::new(&words[0]);
    if let Ok(found) = which::which(program) {
        return Ok(std::path::absolute(found)?);
    }
    let name = printable(&program.to_string_lossy()).into_owned();
    let local = Path::new(".").join(program);
    let interpreter = match program.extension().and_then(OsStr::to_str) {
        Some("py") => "python3",
        Some("js" | "mjs") => "node",
        Some("ipynb") => "ipython",
        Some("ts") => "npx ts-node",
        Some("java") => "java",
        Some("go") => "go run",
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
