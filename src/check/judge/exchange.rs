//! How the judge asks for a run and is given its result, now or later.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::check::output::Printed;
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

    /// Whether it ended by itself.
    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.exit, Exit::Succeeded | Exit::Failed(_))
    }

    pub(super) fn printed(&self) -> Printed<'_> {
        Printed::new(&self.stdout, &self.stderr)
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
    /// The first run may build the solver. The time before it reads its map need not count, up to
    /// this much.
    pub time_to_build: Duration,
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
    channel: Channel,
}

/// A map to run the solver on.
#[derive(Debug)]
pub struct Request<T> {
    /// The text to give it.
    pub map: String,
    /// When to stop it.
    pub limits: Limits,
    /// Only where `map` is the person's own input: another map. To learn whether the solver really
    /// reads that input, leave its file as it is and give this map in every other way.
    pub decoy: Option<String>,
    /// The runs that will probably be asked for next, in order. They may be started now, beside
    /// this one. No other run may be going on.
    pub upcoming: Vec<Job>,
    /// Once a run has failed: a sentence to show while the person waits. It holds no answer.
    pub news: Option<String>,
    session: Session<T>,
}

/// One run of the solver. The fields are those of a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    /// The text to give it.
    pub map: String,
    /// When to stop it.
    pub limits: Limits,
    /// The map for everywhere but the person's own input.
    pub decoy: Option<String>,
}

impl Job {
    /// A run on a map, with a limit on its time and a limit on its output in bytes.
    pub fn new(map: String, time: Duration, output: u64) -> Self {
        Self { map, limits: Limits { time, time_to_build: Duration::ZERO, output }, decoy: None }
    }
}

impl<T> Session<T> {
    pub(super) fn start<F>(work: impl FnOnce(Channel) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let channel = Channel::default();
        Self { task: Task::new(work(channel.clone())), channel }
    }

    /// Does one slice of work.
    pub fn step(self) -> Step<T> {
        let session = match self.task.step() {
            ControlFlow::Break(result) => return Step::Done(result),
            ControlFlow::Continue(task) => Self { task, channel: self.channel },
        };
        let request = session.channel.lock().request.take();
        match request {
            Some(PendingRequest { job: Job { map, limits, decoy }, upcoming, news }) => {
                Step::Run(Request { map, limits, decoy, upcoming, news, session })
            }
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
    /// The run that is asked for, as an earlier request may have listed it.
    pub fn job(&self) -> Job {
        Job { map: self.map.clone(), limits: self.limits, decoy: self.decoy.clone() }
    }

    /// Hands in the run, and gives the rest of the work.
    pub fn answer(self, run: Run) -> Session<T> {
        self.session.channel.lock().run = Some(run);
        self.session
    }
}

/// Where the paused work leaves a request, and finds its result.
#[derive(Clone, Debug, Default)]
pub(super) struct Channel(Arc<Mutex<Messages>>);

#[derive(Debug, Default)]
struct Messages {
    request: Option<PendingRequest>,
    run: Option<Run>,
}

/// A [`Request`] on its way from the paused work to the caller.
#[derive(Debug)]
pub(super) struct PendingRequest {
    pub job: Job,
    pub upcoming: Vec<Job>,
    pub news: Option<String>,
}

impl Channel {
    fn lock(&self) -> MutexGuard<'_, Messages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn run(&self, request: PendingRequest) -> Run {
        self.lock().request = Some(request);
        pause().await;
        self.lock().run.take().expect("only `Request::answer` lets the work go on")
    }
}
