//! The library, as the page calls it. Values cross as JSON, whose TypeScript types are derived here.

mod debugger;
mod document;
mod findings;
mod layers;
mod picture;
mod viewer;

use std::ops::ControlFlow;

use minecart::Task;
use serde::Serialize;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's values are plain data")
}

/// Does one slice of a task, and gives its result after the last.
fn step<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    match slot.take()?.step() {
        ControlFlow::Break(result) => return Some(result),
        ControlFlow::Continue(rest) => *slot = Some(rest),
    }
    None
}
