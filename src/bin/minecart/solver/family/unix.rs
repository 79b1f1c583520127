//! A process and all that it starts, on Unix.
//!
//! The process gets a session with a terminal of its own. So it can run `stty` or `kill 0` without
//! harm, and the system hangs up on it even if we are killed outright. On Linux we also adopt its
//! orphans, and so find those that left its process group. We cannot tell whose an orphan is, so
//! those are ended only when no solver is running.

use std::collections::HashMap;
use std::fs::{self, File};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use rustix::process::{self, Pid, Signal, WaitOptions};

/// How often to look for survivors. One that runs as another user may be beyond our reach.
const SWEEPS: usize = 500;

/// The process that leads each running family.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Children that a shell left us before the first solver ran, such as the `tee` of `> >(tee log)`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends them all.
#[derive(Debug)]
pub struct Family {
    child: Child,
    /// While this is open, reading the terminal waits for output instead of failing.
    _device: OwnedFd,
}

impl Family {
    pub fn start(command: Command, stdin: File, output: [io::PipeWriter; 2]) -> io::Result<Self> {
        let mut leaders = leaders();
        INHERITED.get_or_init(|| descendants(&[]));
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;

        let (mut terminal, device) = pty_process::blocking::open().map_err(io::Error::other)?;
        let kept_open = device.as_fd().try_clone_to_owned()?;
        let [stdout, stderr] = output;
        let command = pty_process::blocking::Command::from(command);
        let child = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn(device);
        let child = child.map_err(|error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        })?;
        leaders.push(Pid::from_child(&child));
        let family = Self { child, _device: kept_open };
        drop(leaders);
        // Unread, a terminal fills up and blocks whoever writes to it.
        thread::Builder::new().spawn(move || io::copy(&mut terminal, &mut io::sink()))?;
        Ok(family)
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // If a signal is ending us, this blocks, and the killed solver is never judged.
        let _leaders = leaders();
        self.child.try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let (mut leaders, own) = (leaders(), Pid::from_child(&self.child));
        leaders.retain(|&leader| leader != own);
        if leaders.is_empty() {
            end_all(&[own]);
        } else {
            let _ = process::kill_process_group(own, Signal::KILL);
        }
    }
}

/// Ends the running families, and blocks for good any thread that would start another.
pub fn abandon() {
    let leaders = leaders();
    end_all(&leaders);
    mem::forget(leaders);
}

pub fn suspend() {
    signal_all(&leaders(), Signal::STOP);
}

pub fn resume() {
    signal_all(&leaders(), Signal::CONT);
}

fn end_all(leaders: &[Pid]) {
    for _ in 0..SWEEPS {
        for &leader in leaders {
            let _ = process::kill_process_group(leader, Signal::KILL);
        }
        // Reaps the dead. It fails once there is no child left, which saves the search.
        let has_children = loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => {}
                other => break other.is_ok(),
            }
        };
        if !has_children || signal_all(leaders, Signal::KILL).is_empty() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Returns the descendants that it found. Failures are dropped, as a process may have just ended.
fn signal_all(leaders: &[Pid], signal: Signal) -> Vec<Pid> {
    for &leader in leaders {
        let _ = process::kill_process_group(leader, signal);
    }
    let found = INHERITED.get().map_or(Vec::new(), |inherited| descendants(inherited));
    for &pid in &found {
        let _ = process::kill_process(pid, signal);
    }
    found
}

/// Our descendants, less `spared` and theirs. Empty on a system without Linux's `/proc`.
fn descendants(spared: &[Pid]) -> Vec<Pid> {
    let parent_and_child = |entry: fs::DirEntry| {
        let child = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The fields are the number, the name in brackets, the state and the parent's number.
        let stat = String::from_utf8_lossy(&stat);
        let parent = stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
        Some((Pid::from_raw(parent)?, child))
    };
    let mut children: HashMap<Pid, Vec<Pid>> = HashMap::new();
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    for (parent, child) in processes.filter_map(parent_and_child) {
        children.entry(parent).or_default().push(child);
    }
    let (mut found, mut parents) = (Vec::new(), vec![process::getpid()]);
    while let Some(parent) = parents.pop() {
        for child in children.remove(&parent).unwrap_or_default() {
            if !spared.contains(&child) {
                found.push(child);
                parents.push(child);
            }
        }
    }
    found
}
