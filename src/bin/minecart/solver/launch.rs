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
        bail!("`{name}` is in this folder, so write ./{name}")
    } else if local.is_file() {
        bail!(
            "expected a program, but `{name}` is not one. Write the command that runs it, such as `{interpreter} {name}`"
        )
    } else if name.contains(' ') {
        bail!("cannot find a program named `{name}`. Write the command without quotes round it")
    }
    bail!("cannot find the program `{name}`. Check its spelling, and that it is installed")
}

/// How to start a solver sooner, where its command builds it again for each run.
pub fn faster_command(words: &[OsString]) -> &'static str {
    let has = |ending: &str| words.iter().any(|word| word.to_string_lossy().ends_with(ending));
    let ways = [
        (".java", "Run `javac Day13.java` once, and then judge `java Day13`."),
        (".kts", "Build a jar once with `kotlinc`, and then judge `java -jar day13.jar`."),
        ("ts-node", "Run `tsc` once and judge `node day13.js`, or add `--transpile-only`."),
        (".go", "Run `go build` once, and then judge the program that it makes."),
        ("dotnet", "Run `dotnet build` once, and then judge `dotnet run --no-build`."),
    ];
    let way = ways.iter().find(|(ending, _)| has(ending));
    way.map_or(
        "If your command builds your solver, build it once and judge the built program.",
        |way| way.1,
    )
}
