//! How long to wait for a solver, judging by its runs so far.

use std::time::Duration;

use super::cases::Case;
use super::trial::{Trial, Verdict};

/// Until a run has finished, the solver may be compiling or starting a virtual machine.
pub const FIRST_LIMIT: Duration = Duration::from_secs(30);
const LEAST_LIMIT: Duration = Duration::from_millis(400);
/// A run may take this many times what earlier ones suggest, and so many times that on a second try.
pub const SLACK: u32 = 5;
pub const MOST_LIMIT: Duration = Duration::from_secs(300);
/// Seconds for one cell in one tick.
const SLOWEST_PACE: f64 = 2e-6;

/// Time to start, and time for a solver that looks at every cell in every tick.
pub fn guess(trials: &[Trial], case: &Case, patience: u32) -> Duration {
    let work = |case: &Case| case.cells() as f64 * case.outcome.final_tick().max(1) as f64;
    // The largest run so far shows how much quicker than a slow script this solver is.
    let finished = trials.iter().filter(|trial| trial.verdict == Verdict::Right);
    let largest = finished.max_by(|a, b| work(&a.case).total_cmp(&work(&b.case)));
    let pace = largest.map(|trial| (SLACK * trial.run.time).as_secs_f64() / work(&trial.case));
    let seconds = work(case) * pace.map_or(SLOWEST_PACE, |pace| pace.min(SLOWEST_PACE));
    let playing = Duration::from_secs_f64(seconds.min(MOST_LIMIT.as_secs_f64()));
    let starts = trials.iter().filter(|trial| trial.verdict != Verdict::TimedOut);
    let limit = match starts.map(|trial| trial.run.time).min() {
        Some(start) => patience * (LEAST_LIMIT.max(SLACK * start) + playing),
        None => FIRST_LIMIT + playing,
    };
    limit.min(MOST_LIMIT)
}
