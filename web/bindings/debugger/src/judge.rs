//! The judge. It asks the page for each run, and is answered later.

use std::collections::BTreeSet;
use std::iter;
use std::time::Duration;

use minecart::check::{
    self, Case, Exit, InputFiles, Judgement, MapFile, Request, Run, Session, Settings, Step, Tone,
    Trial,
};
use minecart::{Map, Size};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::project::{Order, Project, SetUp};
use crate::summary::Summary;
use crate::{context, json, read};

/// The judge leaves time to start a virtual machine, but the page's clock starts after that. So on a
/// small map of few ticks a run gets only this much beyond what is usual, and less once one has hung.
const FEW_TICKS: u64 = 100;
const TIME_TO_FIRST_HANG: Duration = Duration::from_secs(3);
const TIME_TO_LATER_HANG: Duration = Duration::from_millis(800);
const TIMES_THE_USUAL: u32 = 3;
/// For any other of our maps. Python is slower in a browser, and a false time-out would hide the cause.
const EXTRA_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Succeeded,
    Failed,
    /// It used up the browser's stack.
    TooDeep,
    TimedOut,
    Flooded,
}

/// The line of an error, or of the loop that was running when the solver was stopped.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Place {
    path: String,
    line: u32,
    /// The error. There is none for a loop.
    error: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub struct RunResult {
    stop: Stop,
    stdout: String,
    stderr: String,
    milliseconds: f64,
    place: Option<Place>,
    /// The files with our map that it has read, by the names that it used. Standard input has none.
    maps_read: Vec<String>,
}

/// The run that the report shows.
#[derive(Serialize, Tsify)]
pub struct FailingRun {
    /// The map to repeat it on. There is none if it is the user's input, whose answers stay covered.
    map: Option<String>,
    set_up: SetUp,
    place: Option<Place>,
}

/// The map that is open in the page.
#[derive(Deserialize, Tsify)]
pub struct OpenMap {
    name: String,
    text: String,
    is_exact: bool,
}

#[wasm_bindgen]
pub struct JudgeJob {
    session: Option<Session<Judgement>>,
    request: Option<Request<Judgement>>,
    set_up: SetUp,
    files: InputFiles,
    examples: Vec<String>,
    /// The open map, if it stands in for an input that is not among the solver's files.
    open_map: Option<OpenMap>,
    input: Option<Map>,
    /// The map of each run, and the place where it failed.
    runs: Vec<(String, Option<Place>)>,
    maps_read: BTreeSet<String>,
    longest_quick_run: Duration,
    has_hung: bool,
}

#[wasm_bindgen]
impl JudgeJob {
    /// `set_up` and `open_map` are JSON. The latter is `null` if the user has opened no map.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &Project, set_up: &str, open_map: &str) -> Result<JudgeJob, JsError> {
        let set_up: SetUp = serde_json::from_str(set_up)?;
        let (files, mut examples) = (project.files(&set_up), Vec::new());
        if set_up.replaces_examples {
            examples.extend(project.files(&SetUp::default()).examples().iter().map(name_of));
        }
        let mut input = files.input().map(|file| file.embedding.map().clone());
        let open_map =
            serde_json::from_str::<Option<OpenMap>>(open_map)?.filter(|_| input.is_none());
        if let Some(open) = &open_map {
            input = Some(read(&open.text, open.is_exact)?).filter(|map| map.size() == Size::Puzzle);
        }
        let mut settings = Settings::default();
        settings.input = input.clone().map(Case::new);
        Ok(Self {
            session: Some(check::judge(settings)),
            request: None,
            set_up,
            files,
            examples,
            open_map,
            input,
            runs: Vec::new(),
            maps_read: BTreeSet::new(),
            longest_quick_run: Duration::ZERO,
            has_hung: false,
        })
    }

    /// Does a slice, unless it is waiting for a run.
    pub fn step(&mut self) -> Option<String> {
        match self.session.take()?.step() {
            Step::Working(session) => self.session = Some(session),
            Step::Run(request) => self.request = Some(request),
            Step::Done(judgement) => return Some(json(&self.summary(&judgement))),
        }
        None
    }

    /// The run that it is waiting for, as JSON.
    pub fn order(&self) -> Option<String> {
        let mut job = self.request.as_ref()?.job();
        if is_quick(&job.map) {
            let spare = if self.has_hung { TIME_TO_LATER_HANG } else { TIME_TO_FIRST_HANG };
            job.limits.time = job.limits.time.min(spare + TIMES_THE_USUAL * self.longest_quick_run);
        } else if job.decoy.is_none() {
            job.limits.time += EXTRA_TIME;
        }
        let mut order = Order::new(&job, &self.files, &self.set_up);
        // However the solver asks for its input, in this run it gets the user's own copy.
        if job.decoy.is_some() {
            let file = self.files.input().filter(|file| !file.embedding.is_pasted());
            order.own_file = file.map(|file| file.path.clone());
            order.map = self.open_map.as_ref().map_or(order.map, |open| open.text.clone());
        }
        Some(json(&order))
    }

    pub fn answer(&mut self, result: &str) -> Result<(), JsError> {
        let RunResult { stop, stdout, stderr, milliseconds, place, maps_read } =
            serde_json::from_str(result)?;
        let request = self.request.take().ok_or_else(|| JsError::new("no run was asked for"))?;
        let time = Duration::try_from_secs_f64(milliseconds / 1e3)?;
        let exit = match stop {
            Stop::Succeeded => Exit::Succeeded,
            // Outside a browser there may be stack enough for a long run, so that is not its fault.
            Stop::TooDeep if !is_quick(&request.map) => {
                return Err(JsError::new(
                    "On a long run, your solver calls functions inside functions more deeply than a \
                     browser allows. Use a loop for the ticks, or judge it with the minecart command.",
                ));
            }
            Stop::Failed | Stop::TooDeep => Exit::Failed("an error".into()),
            Stop::TimedOut => Exit::TimedOut(time),
            Stop::Flooded => Exit::Flooded,
        };
        match exit {
            Exit::TimedOut(_) | Exit::Flooded => self.has_hung = true,
            _ if is_quick(&request.map) => {
                self.longest_quick_run = self.longest_quick_run.max(time)
            }
            _ => {}
        }
        self.maps_read.extend(maps_read);
        self.runs.push((request.map.clone(), place));
        self.session = Some(request.answer(Run { exit, stdout, stderr, time }));
        Ok(())
    }
}

impl JudgeJob {
    fn summary(&self, judgement: &Judgement) -> Summary {
        let mut context = context(true);
        let open_name = self.open_map.as_ref().map(|open| format!("the open map “{}”", open.name));
        context.input_name = self.files.input().map(name_of).or(open_name);
        context.replaced_examples = self.examples.clone();
        context.advice = judgement.failure.as_ref().and_then(|failure| self.advice(failure));
        let mut report = judgement.report(&context);
        if report.tone == Tone::Good && !self.maps_read.is_empty() {
            let way = |name: &String| match &name[..] {
                "" => "on standard input".into(),
                name => format!("from {name}"),
            };
            let ways = Vec::from_iter(self.maps_read.iter().map(way));
            report.details.push(format!("It read our maps {}.", ways.join(" and ")));
        }
        let mut summary = Summary::of(report, None);
        summary.failing_run = judgement.failure.as_ref().and_then(|failure| {
            // The judge may have padded the map on the right and below.
            let failing = failure.case.text();
            let (map, place) = self.runs.iter().rfind(|(map, _)| {
                map.lines().count() >= failing.lines().count()
                    && iter::zip(map.lines(), failing.lines())
                        .all(|(row, own)| row.starts_with(own.trim_end()))
            })?;
            let is_input = self.input.as_ref() == Some(&failure.case.map);
            let map = (!is_input).then(|| map.clone());
            Some(FailingRun { map, set_up: self.set_up.clone(), place: place.clone() })
        });
        summary
    }

    /// For a solver that could not be judged.
    fn advice(&self, failure: &Trial) -> Option<String> {
        let says = |words: &str| failure.run.stderr.contains(words);
        let advice = if says("No module named") || says("Cannot find module") {
            "The page has the standard library and numpy. If the missing module is your own, add its \
             file. If it is another package, use the minecart command."
        } else if let Some(advice) = failure.advice_for_silence() {
            advice
        } else if self.maps_read.is_empty() {
            "It did not read our map. If your input is in your code or your files, it may be \
             damaged: paste it on the Solve tab to check. Or let your solver read the file input.txt."
        } else if self.set_up.invents_files && self.maps_read.len() > 1 {
            "It opened several files, and got our map in each. If it needs an example, add that file."
        } else {
            return None;
        };
        Some(advice.into())
    }
}

fn name_of(file: &MapFile) -> String {
    file.path.display().to_string()
}

fn is_quick(map: &str) -> bool {
    let is_quick = |map: Map| map.size() == Size::Example && map.solve().final_tick() <= FEW_TICKS;
    map.parse().is_ok_and(is_quick)
}
