//! Lets a subcommand tidy up before a signal has its usual effect.

use std::io;

/// What a signal is about to do to this process, or has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "only Unix suspends a process"))]
pub enum Event {
    Ending,
    Suspending,
    Resumed,
}

/// Calls `prepare` on a thread of its own. After [`Event::Ending`] the process dies by the signal,
/// so that a shell sees why it ended.
#[cfg(unix)]
pub fn watch(prepare: impl Fn(Event) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let ignored = ignored_signals();
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    let mut signals =
        Signals::new(wanted.iter().filter(|&signal| ignored >> (signal - 1) & 1 == 0))?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            prepare(if signal == SIGTSTP { Event::Suspending } else { Event::Ending });
            // This fails only for a signal that it does not know.
            let _ = emulate_default_handler(signal);
            prepare(Event::Resumed);
        }
    })?;
    Ok(())
}

/// A bit for each signal that was ignored when we started, as under `nohup`. Only Linux tells.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// Calls `prepare` on a thread of its own, and then exits as Ctrl-C would have.
#[cfg(windows)]
pub fn watch(prepare: impl Fn(Event) + Send + 'static) -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let handler = move || {
        prepare(Event::Ending);
        std::process::exit(STATUS_CONTROL_C_EXIT as i32);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
