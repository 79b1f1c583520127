//! The command, run as a process.

#[cfg(unix)]
mod docs;
mod expected;
mod pictures;
mod solve;
mod text_views;
mod wrong_answers;

use assert_cmd::Command;

const MINE: &str = "examples/mine.txt";

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn minecart(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minecart"));
    let output =
        command.args(args).env_remove("CLICOLOR_FORCE").write_stdin(stdin).output().unwrap();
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

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert!(self.err.contains(message), "{}", self.err);
    }
}
