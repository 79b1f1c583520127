//! Runs somebody's solver on our maps, in a copy of their project, and leaves nothing behind.

mod capture;
#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(windows, path = "family/windows.rs")]
mod family;
mod inputs;
mod launch;
mod obstacle;
mod process;
mod project;
mod scratch;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};

use minecart::Map;
use minecart::check::{Limits, Run};

pub use obstacle::Obstacle;

use crate::io::signals::{self, Event};
use crate::io::{printable, progress};
use inputs::Holder;
use launch::{PLACEHOLDER, check_command};
use scratch::Scratch;

#[derive(Debug)]
pub struct Solver {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// The variables that held a path into the project.
    variables: Vec<(OsString, OsString)>,
    takes_path: bool,
    /// The file behind standard input and the path in the command.
    map_path: PathBuf,
    /// The files in which our map takes the place of another, the likeliest input first.
    holders: Vec<Holder>,
    /// Files with small maps, which are left alone while there is hope for the others.
    examples: Vec<Holder>,
    scratch: Scratch,
}

impl Solver {
    /// With `input_name`, the map goes under that name, and no other file is looked for.
    pub fn new(words: &[OsString], input_name: Option<&Path>) -> Result<Self> {
        check_command(words)?;
        ensure!(
            input_name.is_none_or(is_relative_file),
            "--input-name must be a relative path to a file, such as input.txt"
        );
        signals::watch(follow_signal)?;
        progress::describe("copying the project");
        let scratch = Scratch::new(words)?;
        let map_path = input_name
            .map_or_else(|| scratch.private_path("map.txt"), |name| scratch.copy_of(name));
        scratch.write(&map_path, b"", false)?;
        let mut found = inputs::find(
            &scratch.entries(),
            &[scratch.named.clone(), vec![scratch.here.clone()]].concat(),
        );
        found.retain(|holder| input_name.is_none() || scratch.copy_of(&holder.path) == map_path);
        let (holders, examples) = found.into_iter().partition(Holder::is_puzzle_sized);

        let adapt = |word: &OsString, is_program: bool| {
            let word = scratch.adapt_word(word, is_program);
            let pieces = word.to_str().map(|text| text.split(PLACEHOLDER).map(OsStr::new));
            pieces.map_or(word.clone(), |pieces| {
                pieces.collect::<Vec<_>>().join(map_path.as_os_str())
            })
        };
        let redirected = |(name, value): (OsString, OsString)| {
            Some((name, scratch.redirect(&value))).filter(|(_, new)| *new != value)
        };
        let program = adapt(&words[0], true);
        Ok(Self {
            // Unlike `Command`, this finds the likes of `npm.cmd` on Windows.
            program: cfg!(windows)
                .then(|| which::which(&program).ok())
                .flatten()
                .unwrap_or(program.into()),
            arguments: words[1..].iter().map(|word| adapt(word, false)).collect(),
            variables: env::vars_os().filter_map(redirected).collect(),
            takes_path: words.iter().any(|word| word.to_string_lossy().contains(PLACEHOLDER)),
            map_path,
            holders,
            examples,
            scratch,
        })
    }

    /// The person's own input and the name of its file, if it was found.
    pub fn input(&self) -> Option<(&Map, String)> {
        let holder = self.holders.first().filter(|holder| holder.is_puzzle_sized())?;
        Some((holder.embedding.map(), self.name_of(&holder.path)))
    }

    /// From now on our map also takes the place of small maps. Says whether there are any.
    pub fn feed_examples_too(&mut self) -> bool {
        let has_examples = !self.examples.is_empty();
        self.holders.append(&mut self.examples);
        has_examples
    }

    pub fn takes_path(&self) -> bool {
        self.takes_path
    }

    /// The names of the files that get our map.
    pub fn fed_files(&self) -> Vec<String> {
        let name = |holder: &Holder| {
            let what = if holder.embedding.is_pasted() { "the map in " } else { "" };
            format!("{what}{}", self.name_of(&holder.path))
        };
        let named = self.scratch.original_of(&self.map_path).map(|path| vec![self.name_of(&path)]);
        named.unwrap_or_else(|| self.holders.iter().map(name).collect())
    }

    /// A path in the project or its copy, from the current folder and safe to print.
    pub fn name_of(&self, path: &Path) -> String {
        let path = self.scratch.original_of(path).unwrap_or_else(|| path.into());
        let is_in_project =
            self.scratch.projects.iter().any(|project| path.starts_with(&project.root));
        let relative = pathdiff::diff_paths(&path, &self.scratch.here).filter(|_| is_in_project);
        printable(&relative.unwrap_or(path).to_string_lossy()).into()
    }

    pub fn is_outside_copy(&self, path: &Path) -> bool {
        path.is_absolute() && self.scratch.original_of(path).is_none()
    }

    /// Why this run may not have got our map.
    pub fn obstacle(&self, run: &Run) -> Option<Obstacle> {
        obstacle::find(run, &self.scratch.entries(), &self.scratch.named, self.holders.first())
    }

    fn place(&self, map: &str) -> io::Result<()> {
        self.scratch.write(&self.map_path, map.as_bytes(), false)?;
        self.holders.iter().try_for_each(|Holder { path, embedding }| {
            self.scratch.write(
                &self.scratch.copy_of(path),
                embedding.with_map(map).as_bytes(),
                embedding.is_pasted(),
            )
        })
    }

    pub fn run(&self, map: &str, limits: Limits) -> Result<Run> {
        self.place(map).context("cannot write the map for the solver")?;
        let folder = self.scratch.copy_of(&self.scratch.here);
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.variables.clone());
        command.env("PWD", &folder).current_dir(folder);
        // Standard input is a file, so that a solver need not read it.
        process::run(command, File::open(&self.map_path)?, limits).context("cannot run the solver")
    }

    /// Fails if the solver's project was too large to copy, which may be why it does not work.
    pub fn ensure_copy_is_whole(&self) -> Result<()> {
        for project in &self.scratch.projects {
            if let Some(limit) = project.exceeded {
                bail!(
                    "{} is too large to copy (the limit there is {} files and {} MiB), and the \
                     solver did not work with only the small files near it: move the solver and \
                     what it needs to a folder of their own, outside that one",
                    printable(&project.root.to_string_lossy()),
                    limit.files,
                    limit.mebibytes
                );
            }
        }
        Ok(())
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
