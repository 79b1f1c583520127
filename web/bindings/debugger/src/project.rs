//! A solver's files, and the ways to start it so that it gets our map.
//!
//! The command is told how to start a solver. The page is not, so it tries the usual ways in turn,
//! and takes the first in which the solver reads the map.

use std::path::{Path, PathBuf};
use std::time::Duration;

use minecart::check::{self, InputFiles, Job, MapFile};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::json;

/// For a run outside the judge, whose output the user will read.
const SINGLE_RUN_TIME: Duration = Duration::from_secs(3);
const SINGLE_RUN_OUTPUT: u64 = 32 << 20;

/// One way to start the solver. The map is always on standard input too.
#[derive(Clone, Default, Serialize, Deserialize, Tsify)]
pub struct SetUp {
    /// The current folder, from the top of the solver's files.
    folder: String,
    /// Whether a file that is missing, and is named like an input, holds the map.
    pub invents_files: bool,
    /// Whether the path of the map is its last argument.
    takes_path: bool,
    pub replaces_examples: bool,
}

/// A run that is wanted.
#[derive(Serialize, Tsify)]
pub struct Order {
    set_up: SetUp,
    /// The path of each file that holds the map, with its text if that is not the user's own.
    replaced: Vec<(PathBuf, Option<String>)>,
    /// For standard input, an invented file and the argument.
    pub map: String,
    /// If it is given, those hold the bytes of this file instead.
    pub own_file: Option<PathBuf>,
    pub milliseconds: f64,
    most_output: f64,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Project {
    /// The file to start.
    entry: PathBuf,
    map_files: Vec<MapFile>,
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(constructor)]
    pub fn new(entry: &str) -> Self {
        Self { entry: entry.into(), map_files: Vec::new() }
    }

    pub fn add_file(&mut self, path: &str, text: &str) {
        self.map_files.extend(MapFile::new(path.as_ref(), text));
    }

    /// A JSON list of runs on a small map, one for each way to start the solver, the likeliest first.
    pub fn probes(&self) -> String {
        let files = self.files(&SetUp::default());
        let from =
            |folder: &Path| SetUp { folder: folder.display().to_string(), ..SetUp::default() };
        let mut folders = self.entry.ancestors().skip(1);
        let lenient =
            SetUp { invents_files: true, ..from(folders.next().unwrap_or(Path::new(""))) };
        let mut set_ups = Vec::new();
        if files.replaced().iter().any(|file| !file.embedding.is_pasted()) {
            set_ups.extend(self.entry.ancestors().skip(1).map(from));
        }
        set_ups.extend([lenient.clone(), SetUp { takes_path: true, ..lenient }]);
        if !files.examples().is_empty() {
            let with_examples = |folder: &Path| SetUp { replaces_examples: true, ..from(folder) };
            set_ups.extend(self.entry.ancestors().skip(1).map(with_examples));
        }
        let map = check::cases().first().map(|case| case.text()).unwrap_or_default();
        json(&Vec::from_iter(set_ups.iter().map(|set_up| self.single_order(&map, set_up))))
    }

    /// One run on a map, as JSON. `set_up` is JSON too.
    pub fn single_run(&self, map: &str, set_up: &str) -> Result<String, JsError> {
        Ok(json(&self.single_order(map, &serde_json::from_str(set_up)?)))
    }
}

impl Project {
    pub fn files(&self, set_up: &SetUp) -> InputFiles {
        let mut files = InputFiles::new(self.map_files.clone(), &[&self.entry]);
        if set_up.replaces_examples {
            files.replace_examples_too();
        }
        files
    }

    fn single_order(&self, map: &str, set_up: &SetUp) -> Order {
        let job = Job::new(map.into(), SINGLE_RUN_TIME, SINGLE_RUN_OUTPUT);
        Order::new(&job, &self.files(set_up), set_up)
    }
}

impl Order {
    pub fn new(job: &Job, files: &InputFiles, set_up: &SetUp) -> Self {
        Self {
            set_up: set_up.clone(),
            replaced: files.texts(job).map(|(path, text)| (path.into(), text)).collect(),
            map: job.decoy.as_ref().unwrap_or(&job.map).clone(),
            own_file: None,
            milliseconds: job.limits.time.as_secs_f64() * 1e3,
            most_output: job.limits.output as f64,
        }
    }
}
