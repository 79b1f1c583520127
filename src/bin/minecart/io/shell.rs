//! Words for a command that the user is to run.

use std::ffi::OsStr;

use super::printable;

pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    // PowerShell takes bare braces for a script block, though the Windows rules leave them alone.
    let quoted = match shell_escape::escape(word.clone()) {
        bare if bare == word && word.contains('{') => format!("\"{word}\"").into(),
        quoted => quoted,
    };
    // A script given with -c keeps its line breaks, which are safe between quotes.
    quoted.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
