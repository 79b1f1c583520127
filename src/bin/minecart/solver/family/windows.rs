//! A process and all that it starts, on Windows, where a job object holds them together.

use std::collections::BTreeMap;
use std::fs::File;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// The running families, by the number of their first process.
type Jobs = BTreeMap<u32, Box<dyn ChildWrapper>>;

static JOBS: Mutex<Jobs> = Mutex::new(Jobs::new());

fn jobs() -> MutexGuard<'static, Jobs> {
    JOBS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends them all.
#[derive(Debug)]
pub struct Family(u32);

impl Family {
    pub fn start(
        mut command: Command,
        stdin: File,
        output: [io::PipeWriter; 2],
    ) -> io::Result<Self> {
        let [stdout, stderr] = output;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let mut jobs = jobs();
        let job = CommandWrap::from(command).wrap(JobObject).spawn()?;
        let id = job.id();
        jobs.insert(id, job);
        Ok(Self(id))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The job's own `try_wait` waits for every process in it, and a build server never ends.
        jobs().get_mut(&self.0).map_or(Ok(None), |job| job.inner_mut().try_wait())
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // It fails if they have all ended already.
        let _ = jobs().remove(&self.0).map(|mut job| job.kill());
    }
}

/// Ends the running families, and blocks for good any thread that would start another.
pub fn abandon() {
    let mut jobs = jobs();
    for job in jobs.values_mut() {
        let _ = job.kill();
    }
    mem::forget(jobs);
}
