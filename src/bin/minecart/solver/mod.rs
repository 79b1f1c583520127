//! Runs somebody's solver on our maps, in a copy of their project, and leaves nothing behind.

mod advice;
mod capture;
mod copy;
#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod family;
mod launch;
mod obstacle;
mod paths;
mod pool;
mod process;
mod project;
mod scratch;
mod variables;

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use minecart::Map;
use minecart::check::{InputFiles, Job, MapFile};
use rayon::prelude::*;

pub use launch::faster_command;
pub use pool::Pool;

use crate::io::signals::{self, Event};
use crate::io::{printable, progress};
use copy::{ProjectCopy, in_copy};
use launch::{PLACEHOLDER, find_program};
use process::Process;
use project::{Project, read_small};
use variables::Variables;

#[derive(Debug)]
pub struct Solver {
    command: Vec<OsString>,
    variables: Variables,
    takes_path: bool,
    /// The file behind standard input and the path in the command.
    map_path: PathBuf,
    files: InputFiles,
    /// The bytes of each of those files, to run the solver on the person's input exactly as it is.
    originals: HashMap<PathBuf, Vec<u8>>,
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

        let named_input = input_name.map(|name| dunce::canonicalize(name).unwrap_or_default());
        let read = |path: &Path| {
            let bytes = read_small(&copy.copy_of(path))?;
            let file = MapFile::new(path, &encoding_rs::UTF_8.decode(&bytes).0)?;
            Some((file, (path.to_owned(), bytes)))
        };
        let project = &copy.project;
        let candidates =
            project.own_files().filter(|path| named_input.as_ref().is_none_or(|it| it == path));
        let (found, originals) = candidates.filter_map(read).unzip();
        let near = Vec::from_iter(project.named.iter().chain([&project.here]).map(|it| &**it));
        let files = InputFiles::new(found, &near);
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
            files,
            originals,
            runs: 0,
            copy,
        })
    }

    /// The person's own input and the name of its file, if it was found.
    pub fn input(&self) -> Option<(&Map, String)> {
        self.files.input().map(|file| (file.embedding.map(), self.name_of(&file.path)))
    }

    /// From now on our map also takes the place of small maps. Gives the names of their files.
    pub fn feed_examples_too(&mut self) -> Vec<String> {
        let names = self.files.examples().iter().map(|file| self.name_of(&file.path)).collect();
        self.files.replace_examples_too();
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
        self.files.replaced().iter().map(name).collect()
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
    fn place(&mut self, job @ Job { map, decoy, .. }: &Job, copy: usize) -> Result<()> {
        // Build tools and Python's cache go by a file's time, some of them only to the second.
        self.runs += 1;
        let modified = SystemTime::now() + Duration::from_secs(self.runs);
        let write = |path: &Path, bytes: &[u8]| {
            self.copy.write(in_copy(path, copy).as_ref(), bytes, modified)
        };
        let ours = decoy.as_ref().unwrap_or(map);
        write(&self.map_path, if self.has_input_name() { map } else { ours }.as_bytes())?;
        for (path, text) in self.files.texts(job) {
            let bytes = text.as_ref().map_or(&self.originals[path][..], String::as_bytes);
            write(&self.copy.copy_of(path), &copy::text_in_copy(bytes, copy))?;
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
        let replaced = self.originals.keys().map(|path| self.copy.copy_of(path));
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
