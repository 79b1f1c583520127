//! Runs somebody's solver on our maps, in a copy of their project, and leaves nothing behind.

mod advice;
mod capture;
mod copy;
#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod family;
mod inputs;
mod launch;
mod obstacle;
mod paths;
mod pool;
mod process;
mod project;
mod scratch;
mod variables;

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use minecart::Map;
use minecart::check::Job;

pub use launch::faster_command;
pub use pool::Pool;

use crate::io::signals::{self, Event};
use crate::io::{printable, progress};
use copy::{ProjectCopy, in_copy};
use inputs::MapFile;
use launch::{PLACEHOLDER, find_program};
use process::Process;
use project::Project;
use variables::Variables;

#[derive(Debug)]
pub struct Solver {
    command: Vec<OsString>,
    variables: Variables,
    takes_path: bool,
    /// The file behind standard input and the path in the command.
    map_path: PathBuf,
    /// The files in which our map takes the place of another, the likeliest input first.
    inputs: Vec<MapFile>,
    /// Files with small maps, which are left alone while there is hope for the others.
    examples: Vec<MapFile>,
    runs: u64,
    copy: ProjectCopy,
}

impl Solver {
    /// With `input_name`, the map goes under that name, and no other file is looked for.
    pub fn new(words: &[OsString], input_name: Option<&Path>) -> Result<Self> {
        let program = find_program(words)?;
        ensure!(
            input_name.is_none_or(is_relative_file),
            "--input-name must be a relative path to a file, such as input.txt"
        );
        signals::watch(follow_signal)?;
        progress::describe("copying the project");
        let words = [&[program.clone().into()], &words[1..]].concat();
        let copy = ProjectCopy::new(Project::new(&words)?)?;

        let mut found = inputs::find(&copy);
        if let Some(name) = input_name {
            let real = dunce::canonicalize(name).ok();
            found.retain(|file| real.as_ref() == Some(&file.path));
        }
        let (examples, inputs) = found.into_iter().partition(MapFile::is_example);
        let map_path = input_name.map_or(copy.private_path("map.txt"), |name| copy.copy_of(name));
        let with_map_path = |word: &OsString| match word.to_str() {
            Some(text) => {
                let pieces: Vec<&OsStr> = text.split(PLACEHOLDER).map(OsStr::new).collect();
                pieces.join(map_path.as_os_str())
            }
            None => word.clone(),
        };
        Ok(Self {
            command: copy.redirect_words(&words)?.iter().map(with_map_path).collect(),
            variables: variables::for_copy(&copy, &program)?,
            takes_path: words.iter().any(|word| word.to_string_lossy().contains(PLACEHOLDER)),
            map_path,
            inputs,
            examples,
            runs: 0,
            copy,
        })
    }

    /// The person's own input and the name of its file, if it was found.
    pub fn input(&self) -> Option<(&Map, String)> {
        let file = self.inputs.first()?;
        let map = file.embedding.map();
        (!file.is_example() && map.cart_count() > 0).then(|| (map, self.name_of(&file.path)))
    }

    /// From now on our map also takes the place of small maps. Gives the names of their files.
    pub fn feed_examples_too(&mut self) -> Vec<String> {
        let names = self.examples.iter().map(|file| self.name_of(&file.path)).collect();
        self.inputs.append(&mut self.examples);
        names
    }

    /// Whether the person named the file that gets our map.
    fn has_input_name(&self) -> bool {
        self.copy.original_of(&self.map_path).is_some()
    }

    /// The names of the files that get our map.
    fn fed_files(&self) -> Vec<String> {
        let name = |file: &MapFile| {
            let what = if file.embedding.is_pasted() { "the map in " } else { "" };
            format!("{what}{}", self.name_of(&file.path))
        };
        if self.has_input_name() {
            return vec![self.name_of(&self.map_path)];
        }
        self.inputs.iter().map(name).collect()
    }

    /// A path in the project or its copy, from the current folder and safe to print.
    fn name_of(&self, path: &Path) -> String {
        let project = &self.copy.project;
        let mut path = self.copy.original_of(path).unwrap_or_else(|| path.into());
        if project.contains(&path) {
            path = pathdiff::diff_paths(&path, &project.here).unwrap_or(path);
        }
        printable(&path.to_string_lossy()).into()
    }

    /// With a decoy, the files of the person's input stay as they are, and all else gets the decoy.
    fn place(&mut self, Job { map, decoy, .. }: &Job, copy: usize) -> Result<()> {
        // Build tools and Python's cache go by a file's time, some of them only to the second.
        self.runs += 1;
        let modified = SystemTime::now() + Duration::from_secs(self.runs);
        let write = |path: &Path, bytes: &[u8]| {
            self.copy.write(in_copy(path, copy).as_ref(), bytes, modified)
        };
        let ours = decoy.as_ref().unwrap_or(map);
        write(&self.map_path, if self.has_input_name() { map } else { ours }.as_bytes())?;
        for file in &self.inputs {
            let bytes = match decoy {
                Some(_) if file.goes_with(&self.inputs[0]) => file.bytes.clone(),
                _ => file.embedding.with_map(ours).into(),
            };
            write(&self.copy.copy_of(&file.path), &copy::text_in_copy(&bytes, copy))?;
        }
        Ok(())
    }

    /// Starts a run in the copy with this number.
    fn start(&mut self, job: &Job, copy: usize) -> Result<Process> {
        self.place(job, copy).context("cannot write the map for the solver")?;
        let mut command = Command::new(in_copy(&self.command[0], copy));
        command.args(self.command[1..].iter().map(|word| in_copy(word, copy)));
        command.envs(self.variables.iter().map(|(name, value)| (name, in_copy(value, copy))));
        command.current_dir(in_copy(self.copy.copy_of(&self.copy.project.here), copy));
        let replaced =
            self.inputs.iter().chain(&self.examples).map(|file| self.copy.copy_of(&file.path));
        let map_files = [self.map_path.clone()].into_iter().chain(replaced);
        let map_files = map_files.map(|path| in_copy(path, copy).into()).collect();
        Process::start(command, map_files, job.limits).context("cannot run the solver")
    }

    /// Fails if the solver's project was too large to copy, which may be why it does not work.
    pub fn ensure_copy_is_whole(&self) -> Result<()> {
        let Some((folder, limit)) = &self.copy.project.too_large else { return Ok(()) };
        bail!(
            "{} is too large to copy (the limit there is {} files and {} MiB), and the solver did \
             not work with only the small files near it: move the solver and what it needs to a \
             folder of their own, outside that one",
            printable(&folder.to_string_lossy()),
            limit.files,
            limit.mebibytes
        )
    }
}

/// The solver has a session of its own, so the terminal's signals do not reach it by themselves.
fn follow_signal(event: Event) {
    match event {
        Event::Ending => {
            progress::stop();
            family::abandon();
            scratch::abandon();
        }
        #[cfg(unix)]
        Event::Suspending => family::suspend(),
        #[cfg(unix)]
        Event::Resumed => family::resume(),
        #[cfg(windows)]
        Event::Suspending | Event::Resumed => {}
    }
}

fn is_relative_file(name: &Path) -> bool {
    let is_anchor = |part: Component<'_>| matches!(part, Component::Prefix(_) | Component::RootDir);
    !name.components().any(is_anchor) && name.file_name().is_some()
}
