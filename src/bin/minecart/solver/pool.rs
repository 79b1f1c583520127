//! Keeps every core busy with runs of the solver.
//!
//! The judge asks for one run at a time, but names the runs that it expects to ask for next. We
//! start those early, each in a copy of the project of its own, and end any that it no longer
//! wants. It gets the same results in the same order on any number of cores.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use minecart::check::{Job, Run};

use super::Solver;
use super::process::Process;
use crate::io::progress;

/// Each run may need a gigabyte for a virtual machine, and a verdict has only a few dozen runs.
const MOST_COPIES: usize = 8;
/// More copies save about twenty runs' time. They are made if that takes no longer than this many.
const RUNS_TO_SPEND_ON_COPIES: u32 = 8;
/// A long pause would delay a quick solver, and a short one would waste a core. So the pause between
/// two looks is the age of the newest run divided by this, within the limits below.
const LOOKS: u32 = 32;
const PAUSES: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(5)];

#[derive(Default)]
pub struct Pool {
    /// Each with the number of its copy.
    running: Vec<(Job, usize, Process)>,
    finished: Vec<(Job, Run)>,
    /// 0 until the first run has built the solver.
    copies: usize,
    pub has_read_a_map: bool,
}

impl Pool {
    pub fn run(&mut self, solver: &mut Solver, job: &Job, upcoming: &[Job]) -> Result<Run> {
        let mut waiting: Vec<&Job> = [job].into_iter().chain(upcoming).collect();
        let mut is_wanted = |begun: &Job| {
            let index = waiting.iter().position(|&job| job == begun);
            index.map(|index| waiting.remove(index)).is_some()
        };
        self.finished.retain(|(job, _)| is_wanted(job));
        self.running.retain(|(job, ..)| is_wanted(job));
        let mut waiting = waiting.into_iter();
        loop {
            self.collect_finished(solver)?;
            let is_free = |copy: &usize| self.running.iter().all(|(_, used, _)| used != copy);
            let free: Vec<usize> = (0..self.copies.max(1)).filter(is_free).collect();
            for (copy, job) in free.into_iter().zip(&mut waiting) {
                self.running.push((job.clone(), copy, solver.start(job, copy)?));
            }
            if let Some(index) = self.finished.iter().position(|(done, _)| done == job) {
                return Ok(self.finished.remove(index).1);
            }
            let youngest = self.running.iter().map(|(.., process)| process.time).min();
            thread::sleep((youngest.unwrap_or_default() / LOOKS).clamp(PAUSES[0], PAUSES[1]));
        }
    }

    fn collect_finished(&mut self, solver: &Solver) -> Result<()> {
        for index in (0..self.running.len()).rev() {
            let (job, _, process) = &mut self.running[index];
            let Some(exit) = process.poll()? else {
                if process.building > job.limits.time && process.building == process.time {
                    progress::describe(
                        "your solver has not read its map yet. If it is being built, please wait. \
                         If not, it is stuck: press Ctrl-C",
                    );
                }
                continue;
            };
            let (job, copy, process) = self.running.remove(index);
            self.has_read_a_map |= process.has_read_a_map();
            let mut run = process.finish(exit);
            // An error message should name the person's file, and not our copy of it.
            (run.stdout, run.stderr) =
                (solver.copy.restore(&run.stdout, copy), solver.copy.restore(&run.stderr, copy));
            if self.copies == 0 {
                self.make_copies(solver, run.time);
            }
            self.finished.push((job, run));
        }
        Ok(())
    }

    fn make_copies(&mut self, solver: &Solver, run_time: Duration) {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_COPIES);
        let is_affordable =
            |&copy: &usize| solver.copy.time * copy as u32 <= RUNS_TO_SPEND_ON_COPIES * run_time;
        // If a copy fails, as on a full disk, those that we have are enough.
        let made = (1..cores)
            .take_while(is_affordable)
            .take_while(|&copy| solver.copy.duplicate(copy).is_ok());
        self.copies = 1 + made.count();
    }
}
