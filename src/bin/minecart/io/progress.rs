//! A progress line on a terminal's standard error, once a second has passed with nothing to see.
//! Not with `indicatif`, which would have every run load the system's maths library.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use minecart::Progress;
use ratatui::crossterm::cursor::MoveToColumn;
use ratatui::crossterm::execute;
use ratatui::crossterm::style::Print;
use ratatui::crossterm::terminal::{Clear, ClearType};

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

static TICK: AtomicU64 = AtomicU64::new(0);
static CARTS: AtomicUsize = AtomicUsize::new(0);
static LINE: Mutex<Line> = Mutex::new(Line { due: None, is_shown: false, activity: String::new() });

struct Line {
    /// When to appear, or `None` for never.
    due: Option<Instant>,
    is_shown: bool,
    activity: String,
}

impl Line {
    fn show(&mut self, text: &str) {
        if self.is_shown || !text.is_empty() {
            let _ = execute!(
                io::stderr(),
                MoveToColumn(0),
                Print(text),
                Clear(ClearType::UntilNewLine)
            );
        }
        self.is_shown = !text.is_empty();
    }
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
    line.due = None;
    line.show("");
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
    if to_terminal {
        line.show("");
    }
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
    if let Some(overdue) = line.due.and_then(|due| Instant::now().checked_duration_since(due)) {
        let activity = match line.activity.as_str() {
            "" => format!("tick {}, carts running: {}", TICK.load(Relaxed), CARTS.load(Relaxed)),
            activity => activity.to_owned(),
        };
        line.show(&format!("{} s: {activity}", (overdue + DELAY).as_secs()));
    }
    line.due.is_some()
}
