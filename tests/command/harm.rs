//! `judge` leaves no process, no folder and no mark on the person's files.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use crate::{Folder, MINE, SELF, run};

/// Options that make the judge quick.
const ONE_MAP: [&str; 3] =
    ["--only", "--map", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/small.txt")];

#[test]
fn a_script_that_writes_beside_itself_and_fails_runs_only_as_a_copy() {
    let script = "echo > \"$(dirname \"$0\")/answers.txt\"; echo 'it broke' >&2; exit 1";
    let project = Folder::with(&[("solve.sh", script), ("answers.txt", "kept")]);
    for name in [PathBuf::from("solve.sh"), project.path("solve.sh")] {
        let run =
            project.judge(".", &["--input-name", "input.txt", "--", "sh", name.to_str().unwrap()]);
        assert!(run.out.contains("it broke") && !run.out.contains("--input-name"), "{}", run.out);
    }
    let elsewhere = Folder::with(&[]);
    let run = elsewhere.judge(".", &["--", "sh", project.path("solve.sh").to_str().unwrap()]);
    assert!(run.out.contains("it broke"), "{}", run.out);
    assert_eq!(project.read("answers.txt"), "kept");
}

/// Runs the set-ups that need no tools but these, and those that `MINECART_TOOLS` lists.
#[test]
fn in_every_set_up_a_right_solver_passes_and_nothing_outside_the_copy_changes() {
    let tools = format!("cargo git python3 {}", env::var("MINECART_TOOLS").unwrap_or_default());
    let home = env::home_dir().unwrap();
    let mut failures = Vec::new();
    for set_up in include_str!("set_ups.txt").split("\n=== ").skip(1) {
        let (title, script) = set_up.split_once('\n').unwrap();
        let mut needs = title.split_once(':').unwrap_or_default().1.split_whitespace();
        if !needs.all(|need| tools.split(' ').any(|tool| tool == need)) {
            continue;
        }
        // Tools may add to their own caches, as they do for any project.
        let (world, caches) = (Folder::with(&[]), Folder::with(&[("tmp/kept", "")]));
        // On macOS the temporary folder is behind a link.
        symlink(caches.path("tmp"), caches.path("link")).unwrap();
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &[include_str!("set_ups.sh"), script].concat()]);
        shell.envs([("SOLVE", SELF), ("MAP", ONE_MAP[2])]);
        shell.env("INPUT", fs::canonicalize(MINE).unwrap());
        shell.env("RUSTUP_HOME", env::var_os("RUSTUP_HOME").unwrap_or(home.join(".rustup").into()));
        shell.envs([("WORLD", world.0.path()), ("HOME", &world.path("home"))]);
        shell.envs([("CACHES", caches.0.path()), ("TMPDIR", &caches.path("link"))]);
        for cache in ["CARGO_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "npm_config_cache"] {
            shell.env(cache, caches.path(cache));
        }
        let run = run(shell.env_remove("CARGO_TARGET_DIR"));
        if run.status != 0 || !run.out.ends_with("The world is unchanged.\n") {
            failures.push(format!("=== {title}\n{}{}", run.out, run.err));
        }
    }
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn only_its_owner_can_enter_the_copy() {
    let script = "stat -c 'mode %a' \"${PWD%/minecart-copy-*}\"; exit 1";
    let run = Folder::with(&[]).judge(".", &["--", "sh", "-c", script]);
    assert!(run.out.contains("mode 700"), "{}", run.out);
}

#[test]
fn we_do_not_write_through_a_link_that_the_solver_makes() {
    let (project, outside) = (Folder::with(&[]), Folder::with(&[("13", "kept")]));
    let script = format!("rm -r inputs; ln -s '{}' inputs", outside.path("").display());
    let run = project.judge(".", &["--input-name", "inputs/13", "--", "sh", "-c", &script]);
    run.fails(2, "has made a link");
    assert_eq!(outside.read("13"), "kept");
}

#[test]
fn a_missing_file_is_named_from_the_project_when_the_temporary_folder_is_a_link() {
    let (project, temporary) = (Folder::with(&[]), Folder::with(&[("real/kept", "")]));
    symlink(temporary.path("real"), temporary.path("link")).unwrap();
    let mut judge = assert_cmd::Command::new(SELF);
    judge.args(["judge", "--", "sh", "-c", "cat \"$(pwd -P)/data/13\""]);
    let run = run(judge.env("TMPDIR", temporary.path("link")).current_dir(project.path(".")));
    assert!(run.words().contains("--input-name data/13"), "{}", run.out);
}

#[test]
fn a_folder_over_the_limit_is_named_and_the_solver_is_not_blamed() {
    let project = Folder::with(&[(".git/HEAD", ""), ("a/b/c/solve.sh", &format!("'{SELF}'"))]);
    fs::File::create(project.path("film")).unwrap().set_len(2 << 30).unwrap();
    let run = project.judge(".", &["--", "sh", "-c", "sh a/b/c/solve.sh"]);
    run.fails(2, "100000 files and 1024 MiB");
    assert_eq!(run.out, "");
    assert_eq!(
        project.judge(".", &[&ONE_MAP[..], &["--", "sh", "a/b/c/solve.sh"]].concat()).status,
        0
    );
}

#[test]
fn a_solver_may_use_the_terminal_and_open_its_output_again() {
    let script = format!(
        "set -e; stty sane < /dev/tty; for part in 1 2; do '{SELF}' --part $part \"$0\" > /dev/stdout; done"
    );
    let run =
        Folder::with(&[]).judge(".", &[&ONE_MAP[..], &["--", "sh", "-c", &script, "{}"]].concat());
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn a_script_named_without_its_folder_or_interpreter_gets_a_hint() {
    let project = Folder::with(&[("p1.py", "")]);
    project.judge(".", &["--", "p1.py", "{}"]).fails(2, "python3 p1.py");
    Command::new("chmod").arg("+x").arg(project.path("p1.py")).status().unwrap();
    project.judge(".", &["--", "p1.py", "{}"]).fails(2, "./p1.py");
    Folder::with(&[("p1.ipynb", "")]).judge(".", &["--", "p1.ipynb"]).fails(2, "ipython p1.ipynb");
    project.judge(".", &["--", "cat", "-encodedCommand", ""]).fails(2, "PowerShell");
}

/// A judge whose solver has started a process outside its group and session.
struct Running {
    judge: Child,
    escaped: String,
    temporary: TempDir,
    _project: Folder,
}

fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    (0..2_000).any(|_| condition() || (std::thread::sleep(Duration::from_millis(10)), false).1)
}

impl Running {
    fn start(prelude: &str, timeout: &str) -> Self {
        let (project, temporary, mailbox) =
            (Folder::with(&[]), TempDir::new().unwrap(), Folder::with(&[]));
        let file = mailbox.path("pid");
        let script = format!("(setsid sleep 100 & echo $! > '{}'); sleep 100", file.display());
        let judge = Command::new("sh")
            .args([
                "-c",
                &format!("ulimit -c 0; {prelude} exec \"$@\""),
                "sh",
                SELF,
                "judge",
                "--timeout",
                timeout,
            ])
            .args(["--", "sh", "-c", &script])
            .env("TMPDIR", temporary.path())
            .current_dir(project.path("."))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        assert!(eventually(|| fs::read_to_string(&file).is_ok_and(|pid| pid.ends_with('\n'))));
        Self { judge, escaped: mailbox.read("pid").trim().into(), temporary, _project: project }
    }

    fn signal(&self, name: &str) {
        Command::new("sh")
            .args(["-c", &format!("kill -s {name} {}", self.judge.id())])
            .status()
            .unwrap();
    }

    /// The letter by which Linux gives the state of the escaped process, if it is there.
    fn state(&self) -> Option<char> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.escaped)).ok()?;
        stat.rsplit_once(") ")?.1.chars().next()
    }

    fn scratch_folders(&self) -> usize {
        fs::read_dir(&self.temporary)
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_dir())
            .count()
    }
}

#[test]
fn a_time_out_ends_processes_that_left_the_group() {
    let mut running = Running::start("", "0.5");
    assert_eq!(running.judge.wait().unwrap().code(), Some(1));
    assert_eq!((running.state(), running.scratch_folders()), (None, 0));
}

#[test]
fn it_tidies_up_and_then_dies_by_the_signal() {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let ignored = u64::from_str_radix(ignored.trim(), 16).unwrap();
    // A test run in the background of a script passes some of them on ignored.
    let signals = [("HUP", 1), ("INT", 2), ("QUIT", 3), ("TERM", 15)];
    for (name, number) in signals.into_iter().filter(|(_, number)| ignored >> (number - 1) & 1 == 0)
    {
        let mut running = Running::start("", "100");
        running.signal(name);
        assert_eq!(running.judge.wait().unwrap().signal(), Some(number));
        assert_eq!((running.state(), running.scratch_folders()), (None, 0));
    }
}

#[test]
fn the_solver_stops_and_goes_on_with_us_and_an_ignored_signal_stays_ignored() {
    let mut running = Running::start("trap '' HUP;", "100");
    running.signal("HUP");
    running.signal("TSTP");
    assert!(eventually(|| running.state() == Some('T')));
    assert!(eventually(|| {
        running.signal("CONT");
        running.state() == Some('S')
    }));
    running.signal("TERM");
    assert_eq!(running.judge.wait().unwrap().signal(), Some(15));
}
