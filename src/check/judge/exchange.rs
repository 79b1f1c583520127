//! How the judge asks for a run and is given its result, now or later.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::task::{Task, pause};

/// How a run of the solver ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By itself, with no error.
    Succeeded,
    /// By itself, with an error such as `exit status: 1`.
    Failed(String),
    /// It was stopped after this long.
    TimedOut(Duration),
    /// It was stopped for printing too much.
    Flooded,
}

/// What the solver did with one map.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// What it printed.
    pub stdout: String,
    /// Its errors.
    pub stderr: String,
    /// How long it took.
    pub time: Duration,
}

impl Run {
    /// Enough of each stream for a report, and for the whole log of a small map.
    const KEPT: usize = 1 << 17;
    pub(super) const GAP: &str = "\n[left out]\n";

    /// A run that printed this and ended at once.
    pub fn printing(stdout: String) -> Self {
        Self { exit: Exit::Succeeded, stdout, stderr: String::new(), time: Duration::ZERO }
    }

    /// With the middle of long output left out.
    pub(super) fn shortened(self) -> Self {
        let shorten = |text: String| {
            let Some(cut) = text.len().checked_sub(Self::KEPT).filter(|&cut| cut > Self::KEPT)
            else {
                return text;
            };
            let bytes = text.as_bytes();
            let head = memchr::memrchr(b'\n', &bytes[..Self::KEPT]).unwrap_or(0);
            String::from_utf8_lossy(&[&bytes[..head], Self::GAP.as_bytes(), &bytes[cut..]].concat())
                .into()
        };
        Self { stdout: shorten(self.stdout), stderr: shorten(self.stderr), ..self }
    }
}

/// When to stop a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// After this long.
    pub time: Duration,
    /// After this many bytes of output. Lines without a digit need not be kept, if there are many.
    pub output: u64,
}

/// What to do next for a judge that ends with a `T`.
#[derive(Debug)]
#[must_use]
pub enum Step<T> {
    /// Step it again.
    Working(Session<T>),
    /// Run the solver, and answer.
    Run(Request<T>),
    /// Nothing: this is the result.
    Done(T),
}

/// Work that needs runs of a solver. To stop it, drop it.
#[derive(Debug)]
pub struct Session<T> {
    task: Task<T>,
    desk: Desk,
}

/// A map to run the solver on.
#[derive(Debug)]
pub struct Request<T> {
    /// The text to give it.
    pub map: String,
    /// When to stop it.
    pub limits: Limits,
    session: Session<T>,
}

impl<T> Session<T> {
    pub(super) fn start<F>(work: impl FnOnce(Desk) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let desk = Desk::default();
        Self { task: Task::new(work(desk.clone())), desk }
    }

    /// Does one slice of work.
    pub fn step(self) -> Step<T> {
        let session = match self.task.step() {
            ControlFlow::Break(result) => return Step::Done(result),
            ControlFlow::Continue(task) => Self { task, desk: self.desk },
        };
        let question = session.desk.papers().question.take();
        match question {
            Some((map, limits)) => Step::Run(Request { map, limits, session }),
            None => Step::Working(session),
        }
    }

    /// Goes to the end with a solver that answers at once.
    ///
    /// # Errors
    /// The first that `run` returns.
    pub fn finish<E>(mut self, mut run: impl FnMut(&Request<T>) -> Result<Run, E>) -> Result<T, E> {
        loop {
            self = match self.step() {
                Step::Working(session) => session,
                Step::Run(request) => run(&request).map(|run| request.answer(run))?,
                Step::Done(result) => return Ok(result),
            }
        }
    }
}

impl<T> Request<T> {
    /// Hands in the run, and gives the rest of the work.
    pub fn answer(self, run: Run) -> Session<T> {
        self.session.desk.papers().answer = Some(run);
        self.session
    }
}

/// Where the paused work leaves its question, and finds the answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Desk(Arc<Mutex<Papers>>);

#[derive(Debug, Default)]
struct Papers {
    question: Option<(String, Limits)>,
    answer: Option<Run>,
}

impl Desk {
    fn papers(&self) -> MutexGuard<'_, Papers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn ask(&self, map: String, limits: Limits) -> Run {
        self.papers().question = Some((map, limits));
        pause().await;
        self.papers().answer.take().expect("only `Request::answer` lets the work go on")
    }
}
