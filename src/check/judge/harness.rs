//! Runs the solver within limits, reads its answers, and keeps the record.

use std::time::Duration;

use super::exchange::{Channel, Exit, Job, PendingRequest, Run};
use super::settings::Settings;
use super::trial::Trial;
use crate::check::cases::Case;
use crate::check::output::AnswerReader;
use crate::geometry::Position;
use crate::grid::Grid;
use crate::map::Size;
use crate::outcome::Part;

/// The width and the height of every puzzle input.
const PUZZLE_SIZE: (u32, u32) = (150, 150);
/// The time for the person's own input, beyond the time to start.
const INPUT_LIMIT: Duration = Duration::from_secs(10);
/// No run gets longer, unless the person asks for that.
pub const LONGEST_LIMIT: Duration = Duration::from_secs(300);
/// A run may take this many times what is usual, and a little more for a solver that is very quick.
const SPARE_FACTOR: u32 = 3;
const SPARE_TIME: Duration = Duration::from_millis(100);
/// A run that is tried again gets twice the time to start, and as much more as a busy machine may
/// keep a process waiting.
const BUSY_WAIT: Duration = Duration::from_secs(2);
/// No caller runs more than this many at once.
const MOST_UPCOMING: usize = 16;
/// Seconds for one cell in one tick, in a slow script that looks at every cell.
const SLOWEST_PACE: f64 = 2e-6;
/// There is room to print the map in each tick, at so many bytes for a coloured cell, and some more.
const BYTES_A_CELL: u64 = 16;
const SPARE_OUTPUT: u64 = 32 << 20;

/// A width and a height to pad a map to.
pub type Padding = Option<(u32, u32)>;

/// The way that we ran the solver has made it fail. No run so far counts, and we start again.
pub enum Restart {
    /// With every map padded to the size of a puzzle input.
    Padded,
    /// With no two runs at once.
    OneAtATime,
}

/// All that the steps of the judge work on.
pub struct Judge {
    pub harness: Harness,
    pub settings: Settings,
}

pub struct Harness {
    channel: Channel,
    /// One limit for every run, in place of a guess.
    pub fixed_limit: Option<Duration>,
    /// The time that a run gets to start and to solve a small map.
    pub time_to_start: Duration,
    /// The size of the person's input, or else of anybody's.
    pub full_size: (u32, u32),
    /// That size, once the solver has been seen to count on it.
    pub padding: Padding,
    pub reader: AnswerReader,
    /// The parts that are judged.
    pub parts: Vec<Part>,
    /// Whether the solver ends with an error even when all is well.
    pub always_fails: bool,
    /// False once runs at the same time have been seen to disturb each other.
    pub allows_overlap: bool,
    /// The runs that we expect to ask for.
    planned: Vec<Job>,
    pub trials: Vec<Trial>,
}

impl Harness {
    pub fn new(channel: Channel, settings: &Settings) -> Self {
        let mut given = settings.input.iter().chain(&settings.cases).map(|case| &case.map);
        let input = given.find(|map| map.size() == Size::Puzzle);
        Self {
            channel,
            fixed_limit: settings.limit,
            full_size: input.map_or(PUZZLE_SIZE, |map| (map.width(), map.height())),
            time_to_start: Duration::ZERO,
            padding: None,
            reader: AnswerReader::default(),
            parts: Vec::new(),
            always_fails: false,
            allows_overlap: true,
            planned: Vec::new(),
            trials: Vec::new(),
        }
    }

    /// The judged parts whose answers were found in the output.
    pub fn readable_parts(&self) -> Vec<Part> {
        self.parts.iter().copied().filter(|&part| self.reader.can_read(part)).collect()
    }

    pub fn expect_runs_of(&mut self, usual: Duration) {
        self.time_to_start = SPARE_FACTOR * usual + SPARE_TIME;
    }

    pub fn patient_time(&self) -> Duration {
        2 * self.time_to_start + BUSY_WAIT
    }

    /// The job of solving a map, with time to start and then time to look at every cell in every tick.
    pub fn job(&self, case: &Case, padding: Padding, time_to_start: Duration) -> Job {
        let grid = padded(case, padding);
        let work = (grid.symbols.len() as u64).saturating_mul(case.outcome.final_tick().max(1));
        let playing = (work as f64 * SLOWEST_PACE).min(LONGEST_LIMIT.as_secs_f64());
        let time = (time_to_start + Duration::from_secs_f64(playing)).min(LONGEST_LIMIT);
        let output = SPARE_OUTPUT.saturating_add(work.saturating_mul(BYTES_A_CELL));
        Job::new(grid.to_string(), self.fixed_limit.unwrap_or(time), output)
    }

    /// The job of solving the person's own input.
    pub fn input_job(&self, input: &Case, decoy: &Case) -> Job {
        let mut job = self.job(input, None, Duration::ZERO);
        job.limits.time = self.fixed_limit.unwrap_or(self.time_to_start + INPUT_LIMIT);
        job.decoy = Some(padded(decoy, self.padding).to_string());
        job
    }

    /// Lets the caller start these runs early. The plan holds until we ask for a run outside it.
    pub fn plan(&mut self, jobs: impl IntoIterator<Item = Job>) {
        if self.allows_overlap {
            self.planned = jobs.into_iter().collect();
        }
    }

    /// The jobs that [`Harness::try_case`] would ask for.
    pub fn jobs_for<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Vec<Job> {
        cases.into_iter().map(|case| self.job(case, self.padding, self.time_to_start)).collect()
    }

    pub async fn run(&mut self, job: Job) -> Run {
        match self.planned.iter().position(|planned| *planned == job) {
            Some(index) => drop(self.planned.remove(index)),
            None => self.planned.clear(),
        }
        let upcoming = self.planned.iter().take(MOST_UPCOMING).cloned().collect();
        let failure = self.trials.iter().find(|trial| self.has_failed(trial));
        let news = failure.map(|trial| trial.as_news(&self.parts));
        self.channel.run(PendingRequest { job, upcoming, news }).await
    }

    /// Whether the trial is not right in some part. A part that the solver never answers does not count.
    pub fn has_failed(&self, trial: &Trial) -> bool {
        self.readable_parts().iter().any(|&part| !trial.is_right(part))
    }

    pub fn judge(&mut self, case: &Case, run: Run) -> Trial {
        let is_whole = run.exit == Exit::Succeeded || (self.always_fails && run.has_ended());
        let sample = (run.printed(), case.outcome);
        let answers = Part::BOTH.map(|part| {
            if self.parts.contains(&part) {
                self.reader.read(&sample, part, is_whole)
            } else {
                None
            }
        });
        Trial::new(case.clone(), run, answers, &self.parts)
    }

    /// For a run that may have been on another map, and so must not teach the reader anything.
    pub fn judge_without_learning(&mut self, case: &Case, run: &Run) -> Trial {
        let reader = self.reader.clone();
        let trial = self.judge(case, run.clone());
        self.reader = reader;
        trial
    }

    /// Runs a map with time to spare and no other run beside it, and does not record it.
    pub async fn try_again(&mut self, case: &Case, padding: Padding) -> Trial {
        self.planned.clear();
        let run = self.run(self.job(case, padding, self.patient_time())).await;
        self.judge(case, run)
    }

    /// Runs, judges and records.
    pub async fn try_case(&mut self, case: &Case) -> Trial {
        let mut run = self.run(self.job(case, self.padding, self.time_to_start)).await;
        // One slow run would rule out the true cause. So until the solver has been seen to hang, a
        // time-out gets a second chance.
        let has_hung = self.trials.iter().any(|trial| !trial.run.has_ended());
        if matches!(run.exit, Exit::TimedOut(_)) && !has_hung {
            let job = self.job(case, self.padding, 2 * self.time_to_start);
            self.planned.push(job.clone());
            run = self.run(job).await;
        }
        let trial = self.judge(case, run);
        self.trials.push(trial.clone());
        trial
    }

    /// Tries all of these maps, several at once if the caller can.
    pub async fn try_all(&mut self, cases: &[Case]) {
        self.plan(self.jobs_for(cases));
        for case in cases {
            self.try_case(case).await;
        }
    }
}

/// The map in the top left corner of a larger one.
fn padded(case: &Case, padding: Padding) -> Grid {
    const LOOP_WIDTH: u32 = 3;
    let grid = Grid::from(&case.map);
    let Some((width, height)) = padding else { return grid };
    let lines = |own: u32, least: u32| (0..own.max(least)).collect::<Vec<u32>>();
    let Ok(mut wider) = grid.select(&lines(grid.width(), width), &lines(grid.height(), height))
    else {
        return grid;
    };
    // Many solvers trim spaces and empty lines away. An empty loop on the right keeps the size.
    if width > grid.width() + LOOP_WIDTH {
        let bottom_right = Position { x: width - 1, y: wider.height() - 1 };
        wider.draw_loop(Position { x: width - LOOP_WIDTH, y: 0 }, bottom_right);
    }
    wider
}
