//! The library, as the page calls it. Values cross as JSON, whose TypeScript types are derived here.

mod debugger;
mod document;
mod findings;
mod viewer;

use serde::Serialize;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's values are plain data")
}
