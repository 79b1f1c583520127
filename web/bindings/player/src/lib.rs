//! What the page's first view needs of the library. Values cross as JSON, whose TypeScript types are derived here.

mod document;
mod layers;
mod picture;
mod viewer;

use serde::Serialize;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's values are plain data")
}
