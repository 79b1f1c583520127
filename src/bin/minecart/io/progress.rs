//! A progress line on a terminal's standard error, once a second has passed with nothing to see.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use minecart::Progress;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

static TICK: AtomicU64 = AtomicU64::new(0);
static CARTS: AtomicUsize = AtomicUsize::new(0);
static LINE: Mutex<Line> = Mutex::new(Line { due: None, bar: None, activity: String::new() });

struct Line {
    /// When to appear, or `None` for never.
    due: Option<Instant>,
    /// Dropping it clears the line.
    bar: Option<ProgressBar>,
    activity: String,
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock, the first time that it is called.
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        if io::stderr().is_terminal() {
            line().due = Some(Instant::now() + DELAY);
            // Without the thread there is no progress line, and no harm done.
            let _ = thread::Builder::new().spawn(|| while redraw() {});
        }
    });
}

/// Clears the line for good.
pub fn stop() {
    let mut line = line();
    (line.due, line.bar) = (None, None);
}

pub fn observe(progress: Progress) {
    TICK.store(progress.tick, Relaxed);
    CARTS.store(progress.carts, Relaxed);
}

/// Shows this, and not the engine's tick.
pub fn describe(activity: impl Into<String>) {
    start();
    line().activity = activity.into();
}

/// Runs `write` with the line held still. A write to the terminal clears it and restarts the clock,
/// and so does a write that blocks, as a pager may have the screen.
pub fn around_write<T>(to_terminal: bool, write: impl FnOnce() -> T) -> T {
    let mut line = line();
    line.bar.take_if(|_| to_terminal);
    let started = line.due.map(|_| Instant::now());
    let result = write();
    if started.is_some_and(|started| to_terminal || started.elapsed() > REFRESH) {
        line.due = Some(Instant::now() + DELAY);
    }
    result
}

/// Waits for the next refresh and makes it. False once the line is stopped.
fn redraw() -> bool {
    thread::sleep(REFRESH);
    let mut line = line();
    if line.due.is_some_and(|due| due <= Instant::now()) {
        let message = if line.activity.is_empty() {
            format!("tick {}, carts running: {}", TICK.load(Relaxed), CARTS.load(Relaxed))
        } else {
            line.activity.clone()
        };
        let spinner = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let bar = line.bar.get_or_insert_with(spinner);
        bar.set_message(message);
        bar.tick();
    }
    line.due.is_some()
}
