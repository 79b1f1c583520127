//! A process and all that it starts, on Windows, where a job object holds them together.

use std::fs::File;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

type Job = Option<Box<dyn ChildWrapper>>;

static JOB: Mutex<Job> = Mutex::new(None);

fn job() -> MutexGuard<'static, Job> {
    JOB.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends them all.
#[derive(Debug)]
pub struct Family(());

impl Family {
    pub fn start(
        mut command: Command,
        stdin: File,
        output: [io::PipeWriter; 2],
    ) -> io::Result<Self> {
        let [stdout, stderr] = output;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let mut job = job();
        *job = Some(CommandWrap::from(command).wrap(JobObject).spawn()?);
        Ok(Self(()))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The job's own `try_wait` waits for every process in it, and a build server never ends.
        job().as_mut().map_or(Ok(None), |job| job.inner_mut().try_wait())
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        end_all(&mut job());
    }
}

/// Ends the running family, and blocks for good any thread that would start another.
pub fn abandon() {
    let mut job = job();
    end_all(&mut job);
    mem::forget(job);
}

fn end_all(job: &mut Job) {
    // It fails if they have all ended already.
    let _ = job.take().map(|mut job| job.kill());
}
