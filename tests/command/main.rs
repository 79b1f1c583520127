//! The command, run as a process.

mod compare;
#[cfg(unix)]
mod docs;
mod expected;
#[cfg(target_os = "linux")]
mod harm;
#[cfg(unix)]
mod judge;
mod pictures;
mod solve;
mod text_views;
mod wrong_answers;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

const SELF: &str = env!("CARGO_BIN_EXE_minecart");
const MINE: &str = "examples/mine.txt";

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn minecart(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    run(Command::new(SELF).args(args).write_stdin(stdin))
}

fn run(command: &mut Command) -> Run {
    let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Run {
    fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The output without the line breaks that make it fit a terminal.
    fn words(&self) -> String {
        self.out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert!(self.err.contains(message), "{}", self.err);
    }
}

/// Somebody's project.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn judge(&self, subfolder: &str, args: &[&str]) -> Run {
        run(Command::new(SELF).arg("judge").args(args).current_dir(self.path(subfolder)))
    }
}
