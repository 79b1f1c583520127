//! `judge` leaves no process, no folder and no mark on the person's files.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::{Folder, SELF};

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
    elsewhere.judge(".", &["--", "sh", project.path("solve.sh").to_str().unwrap()]);
    assert_eq!(project.read("answers.txt"), "kept");
}

#[test]
fn parent_folders_dependencies_and_links_work_in_the_copy_and_stay_as_they_were() {
    let outside = Folder::with(&[("notes.txt", "kept")]);
    let script = ". ../node_modules/tool/main.sh; for f in ../inputs/13 ../node_modules/tool/data ../out/notes.txt ../alias; do echo > $f; done";
    for mark in [".git/HEAD", "unmarked"] {
        let project = Folder::with(&[
            (mark, ""),
            ("inputs/13", "kept"),
            ("node_modules/tool/main.sh", &format!("'{SELF}' ../inputs/13")),
            ("node_modules/tool/data", "kept"),
            ("day13/solve.sh", script),
        ]);
        symlink(outside.path("."), project.path("out")).unwrap();
        symlink(project.path("inputs/13"), project.path("alias")).unwrap();
        let options = ["--input-name", "../inputs/13", "--", "sh", "solve.sh"];
        assert_eq!(project.judge("day13", &[&ONE_MAP[..], &options].concat()).status, 0);
        let files = [
            project.read("inputs/13"),
            project.read("node_modules/tool/data"),
            outside.read("notes.txt"),
        ];
        assert_eq!(files, ["kept"; 3]);
    }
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
