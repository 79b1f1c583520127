//! What the page's Debug tab needs of the library. Values cross as JSON, whose TypeScript types are
//! derived here. Each job works in slices, so that the page can cancel it, and ends with a `Summary`.

mod judge;
mod project;
mod summary;

use std::ops::ControlFlow;

use minecart::check::{self, Comparer, Context, Diagnosis};
use minecart::{Grid, Map, Part, Task, Workers};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use summary::Summary;

/// So many bytes of a log are read in one slice.
const LOG_SLICE: usize = 1 << 16;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's values are plain data")
}

/// A map that the player has already accepted. An exact one is read as it stands.
fn read(text: &str, is_exact: bool) -> Result<Map, JsError> {
    match is_exact.then(|| text.parse::<Grid>()) {
        Some(Ok(grid)) => Ok(grid.to_map()),
        _ => Ok(text.parse()?),
    }
}

fn context(no_spoilers: bool) -> Context {
    let mut context = Context::default();
    context.no_spoilers = no_spoilers;
    context
}

#[wasm_bindgen]
pub struct DiagnoseJob {
    task: Option<Task<Diagnosis>>,
    map: Map,
}

#[wasm_bindgen]
impl DiagnoseJob {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &str, is_exact: bool, answer: &str, part: u8) -> Result<DiagnoseJob, JsError> {
        let (map, part) = (read(map, is_exact)?, if part == 1 { Part::One } else { Part::Two });
        let task = check::diagnose(&map, answer.parse()?, &[part], Workers::default());
        Ok(Self { task: Some(task), map })
    }

    pub fn step(&mut self) -> Option<String> {
        match self.task.take()?.step() {
            ControlFlow::Break(found) => {
                return Some(json(&Summary::of(found.report(&context(true)), Some(&self.map))));
            }
            ControlFlow::Continue(rest) => self.task = Some(rest),
        }
        None
    }
}

#[wasm_bindgen]
pub struct CompareJob {
    comparer: Option<Comparer>,
    map: Map,
    is_open_map: bool,
    log: Vec<u8>,
    read: usize,
}

#[wasm_bindgen]
impl CompareJob {
    /// The answers to the open map are kept back. Any other map is one of the judge's.
    #[wasm_bindgen(constructor)]
    pub fn new(
        map: &str,
        is_exact: bool,
        is_open_map: bool,
        log: String,
    ) -> Result<CompareJob, JsError> {
        let map = read(map, is_exact)?;
        Ok(Self { comparer: Some(Comparer::new(&map)), map, is_open_map, log: log.into(), read: 0 })
    }

    pub fn step(&mut self) -> Option<String> {
        let piece = self.log[self.read..].chunks(LOG_SLICE).next().unwrap_or_default();
        self.read += piece.len();
        if !piece.is_empty() && self.comparer.as_mut()?.feed(piece) {
            return None;
        }
        let report = self.comparer.take()?.finish().report(&self.map, &context(self.is_open_map));
        Some(json(&Summary::of(report, self.is_open_map.then_some(&self.map))))
    }
}
