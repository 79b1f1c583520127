//! The debugger's three jobs, each in slices so that the page can cancel it.

use std::time::Duration;

use minecart::check::{
    self, Case, Comparer, Context, Diagnosis, Embedding, Exit, Judgement, Request, Run, Session,
    Settings, Step,
};
use minecart::{Map, Part, Size, Task, Workers};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::findings::Report;
use crate::viewer::Viewer;
use crate::{json, step};

/// The page covers the answers to the person's map, so no report may give them.
fn context() -> Context {
    let mut context = Context::default();
    context.no_spoilers = true;
    context
}

#[wasm_bindgen]
pub struct DiagnoseJob {
    task: Option<Task<Diagnosis>>,
}

#[wasm_bindgen]
impl DiagnoseJob {
    #[wasm_bindgen(constructor)]
    pub fn new(viewer: &Viewer, answer: &str, part: u8) -> Result<DiagnoseJob, JsError> {
        let part = if part == 1 { Part::One } else { Part::Two };
        let task = check::diagnose(viewer.map(), answer.parse()?, &[part], Workers::default());
        Ok(Self { task: Some(task) })
    }

    pub fn step(&mut self) -> Option<Report> {
        step(&mut self.task).map(|found| Report(found.report(&context())))
    }
}

#[wasm_bindgen]
pub struct CompareJob {
    comparer: Option<Comparer>,
    map: Map,
    log: Vec<u8>,
    read: usize,
}

#[wasm_bindgen]
impl CompareJob {
    #[wasm_bindgen(constructor)]
    pub fn new(viewer: &Viewer, log: String) -> Self {
        let map = viewer.map().clone();
        Self { comparer: Some(Comparer::new(&map)), map, log: log.into(), read: 0 }
    }

    pub fn step(&mut self) -> Option<Report> {
        let piece = self.log[self.read..].chunks(1 << 16).next().unwrap_or_default();
        self.read += piece.len();
        if !piece.is_empty() && self.comparer.as_mut()?.feed(piece) {
            return None;
        }
        Some(Report(self.comparer.take()?.finish().report(&self.map, &context())))
    }
}

/// A run that the judge wants.
#[derive(Serialize, Tsify)]
pub struct Order {
    /// With the map in place of any that was pasted into it.
    source: String,
    map: String,
    milliseconds: f64,
    most_output: f64,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Succeeded,
    Failed,
    TimedOut,
    Flooded,
}

#[derive(Deserialize, Tsify)]
pub struct RunResult {
    stop: Stop,
    stdout: String,
    stderr: String,
    milliseconds: f64,
}

#[wasm_bindgen]
pub struct JudgeJob {
    session: Option<Session<Judgement>>,
    request: Option<Request<Judgement>>,
    source: String,
    pasted: Option<Embedding>,
}

#[wasm_bindgen]
impl JudgeJob {
    #[wasm_bindgen(constructor)]
    pub fn new(viewer: &Viewer, source: String) -> Self {
        let pasted = Embedding::find(&source).filter(|found| found.map().size() != Size::Example);
        let mut settings = Settings::default();
        if viewer.map().size() == Size::Puzzle {
            settings.input = Some(Case::new(viewer.map().clone()));
        }
        Self { session: Some(check::judge(settings)), request: None, source, pasted }
    }

    /// Does a slice, unless it is waiting for a run.
    pub fn step(&mut self) -> Option<Report> {
        match self.session.take()?.step() {
            Step::Working(session) => self.session = Some(session),
            Step::Run(request) => self.request = Some(request),
            Step::Done(judgement) => return Some(Report(judgement.report(&context()))),
        }
        None
    }

    /// The run that it is waiting for, as JSON.
    pub fn order(&self) -> Option<String> {
        let Request { map, limits, .. } = self.request.as_ref()?;
        Some(json(&Order {
            source: self
                .pasted
                .as_ref()
                .map_or_else(|| self.source.clone(), |pasted| pasted.with_map(map)),
            map: map.clone(),
            milliseconds: limits.time.as_secs_f64() * 1e3,
            most_output: limits.output as f64,
        }))
    }

    pub fn answer(&mut self, result: &str) -> Result<(), JsError> {
        let RunResult { stop, stdout, stderr, milliseconds } = serde_json::from_str(result)?;
        let request = self.request.take().ok_or_else(|| JsError::new("no run was asked for"))?;
        let exit = match stop {
            Stop::Succeeded => Exit::Succeeded,
            Stop::Failed => Exit::Failed("an error".into()),
            Stop::TimedOut => Exit::TimedOut(request.limits.time),
            Stop::Flooded => Exit::Flooded,
        };
        let time = Duration::try_from_secs_f64(milliseconds / 1e3)?.min(request.limits.time);
        self.session = Some(request.answer(Run { exit, stdout, stderr, time }));
        Ok(())
    }
}
