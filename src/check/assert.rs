//! Judges a Rust function from a unit test.

use std::convert::Infallible;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::judge::{Exit, Run, Settings, judge};
use crate::outcome::Part;

/// Asserts that a function from the text of a map to its two answers is right.
///
/// An answer may be of any type whose `Debug` form has X and then Y: a tuple, a struct or a string.
/// There is no time limit, so if the function never returns, neither does this.
///
/// ```
/// fn solve(map: &str) -> (String, String) {
///     // Your solver goes here.
///     let outcome = minecart::solve(map).unwrap();
///     (outcome.part1().unwrap().to_string(), outcome.part2().unwrap().to_string())
/// }
///
/// minecart::check::assert_solver(solve);
/// ```
///
/// # Panics
/// If it is not right, with the report as the message.
#[track_caller]
pub fn assert_solver<A: Debug, B: Debug>(solve: impl Fn(&str) -> (A, B)) {
    assert_passes(Settings { needs_both_parts: true, ..Settings::default() }, |map| {
        let (first, last) = solve(map);
        format!("Part 1: {first:?}\nPart 2: {last:?}")
    });
}

/// Like [`assert_solver`], for a function that answers one part.
///
/// # Panics
/// If it is not right, with the report as the message.
#[track_caller]
pub fn assert_part<A: Debug>(part: Part, solve: impl Fn(&str) -> A) {
    let settings = Settings { part: Some(part), ..Settings::default() };
    assert_passes(settings, |map| format!("Part {part}: {:?}", solve(map)));
}

#[track_caller]
fn assert_passes(settings: Settings, print: impl Fn(&str) -> String) {
    let Ok(judgement) = judge(settings).finish(|request| {
        let run = catch_unwind(AssertUnwindSafe(|| print(&request.map))).map(Run::printing);
        Ok::<_, Infallible>(run.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let stderr = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default().into();
            Run { exit: Exit::Failed("a panic".into()), stderr, ..Run::printing(String::new()) }
        }))
    });
    assert!(judgement.failure.is_none(), "\n{judgement}\n");
}
