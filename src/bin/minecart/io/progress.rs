//! A progress line on a terminal's standard error, once a second has passed with nothing to see.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use minecart::Progress;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
/// Often enough to show life, and seldom enough not to fill a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

// The engine reports every microsecond, which is too often for the bar's own lock.
static TICK: AtomicU64 = AtomicU64::new(0);
static CARTS: AtomicUsize = AtomicUsize::new(0);
static ACTIVITY: Mutex<String> = Mutex::new(String::new());
/// When the user last had something to see. `None` while a write is under way.
static QUIET_SINCE: Mutex<Option<Instant>> = Mutex::new(None);
static BAR: OnceLock<Option<ProgressBar>> = OnceLock::new();

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock, the first time that it is called.
pub fn start() {
    BAR.get_or_init(|| {
        let bar = io::stderr().is_terminal().then(ProgressBar::no_length)?;
        *lock(&QUIET_SINCE) = Some(Instant::now());
        bar.set_style(ProgressStyle::with_template("{line}").ok()?.with_key("line", write_line));
        bar.enable_steady_tick(REFRESH);
        Some(bar)
    });
}

fn write_line(state: &ProgressState, line: &mut dyn Write) {
    if lock(&QUIET_SINCE).is_none_or(|since| since.elapsed() < DELAY) {
        return;
    }
    let seconds = state.elapsed().as_secs();
    let _ = match lock(&ACTIVITY).as_str() {
        "" => {
            let (tick, carts) = (TICK.load(Relaxed), CARTS.load(Relaxed));
            write!(line, "{seconds} s: tick {tick}, carts running: {carts}")
        }
        activity => write!(line, "{seconds} s: {activity}"),
    };
}

/// Clears the line for good.
pub fn stop() {
    if let Some(bar) = BAR.get_or_init(|| None) {
        bar.finish_and_clear();
    }
}

pub fn observe(progress: Progress) {
    TICK.store(progress.tick, Relaxed);
    CARTS.store(progress.carts, Relaxed);
}

/// Shows this, and not the engine's tick.
pub fn describe(activity: impl Into<String>) {
    start();
    *lock(&ACTIVITY) = activity.into();
}

/// Where standard error is a file or a pipe, prints the activity there now and then, as a long
/// silence looks like a hang.
pub fn log_activity() {
    if io::stderr().is_terminal() {
        return;
    }
    let started = Instant::now();
    thread::spawn(move || {
        loop {
            thread::sleep(LOG_INTERVAL);
            let line = format!("{} s: {}\n", started.elapsed().as_secs(), lock(&ACTIVITY));
            let _ = io::Write::write_all(&mut io::stderr(), line.as_bytes());
        }
    });
}

/// Runs `write` with the line out of the way. A write to the terminal restarts the clock, and so
/// does a write that blocks, as a pager may have the screen.
pub fn around_write<T>(to_terminal: bool, write: impl FnOnce() -> T) -> T {
    let Some(Some(bar)) = BAR.get() else { return write() };
    let (quiet_since, started) = (lock(&QUIET_SINCE).take(), Instant::now());
    let result = if to_terminal { bar.suspend(write) } else { write() };
    let was_seen = to_terminal || started.elapsed() > REFRESH;
    *lock(&QUIET_SINCE) = if was_seen { Some(Instant::now()) } else { quiet_since };
    result
}
