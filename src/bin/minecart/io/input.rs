//! From a path, or standard input, to a map.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use minecart::{Cause, Crashes, Derailment, Map, Timeline};

use super::messages::note;
use super::printable;
use super::shell::quote;
use super::{excerpt, progress};

// The map of a subcommand that takes one. A doc comment would replace the subcommand's summary.
#[derive(Clone, Debug, clap::Args)]
pub struct MapArg {
    /// The file with the map; without a file, or with -, standard input is read
    pub map: Option<PathBuf>,
}

impl MapArg {
    pub fn open(&self) -> Result<Input> {
        ensure!(
            self.map.is_some() || !io::stdin().is_terminal(),
            "expected a map; add the name of your input file to the command, or see --help"
        );
        Input::open(self.map.as_deref().unwrap_or(Input::STDIN.as_ref()))
    }
}

/// A map and where it came from.
#[derive(Clone, Debug)]
pub struct Input {
    pub map: Map,
    /// Safe to print.
    pub name: String,
    /// `None` for standard input or a pipe, which can be read only once.
    pub path: Option<PathBuf>,
}

impl Input {
    pub const STDIN: &str = "-";

    pub fn is_stdin(path: &Path) -> bool {
        path.as_os_str() == Self::STDIN
    }

    /// Reads a map and prints its notes.
    pub fn open(path: &Path) -> Result<Self> {
        let input = Self::read(path)?;
        input.notes().iter().for_each(note);
        Ok(input)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = Self::name_of(path);
        let bytes = read_limited(path)
            .map_err(|error| anyhow!("cannot read {name}: {error}; check the file name"))?;
        let bytes = bytes.ok_or_else(|| excerpt::refusal(&name, "", Cause::TooManyBytes.into()))?;
        progress::start();
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let map = text.parse().map_err(|error| excerpt::refusal(&name, &text, error))?;
        Ok(Self {
            map,
            name,
            path: Some(path.to_owned()).filter(|path| !Self::is_stdin(path) && path.is_file()),
        })
    }

    pub fn name_of(path: &Path) -> String {
        if Self::is_stdin(path) {
            "<stdin>".into()
        } else {
            printable(&path.to_string_lossy()).into()
        }
    }

    /// The map's file, as a word of a command for the user to run.
    pub fn argument(&self) -> String {
        let is_like_option = |path: &PathBuf| path.to_string_lossy().starts_with('-');
        self.path.as_ref().map_or("MAP".into(), |path| {
            quote(Path::new(if is_like_option(path) { "." } else { "" }).join(path))
        })
    }

    pub fn notes(&self) -> Vec<String> {
        self.map.notes().iter().map(|remark| format!("{}: {remark}", self.name)).collect()
    }

    pub fn crashes(&self) -> Crashes {
        self.map.crashes().on_progress(progress::observe)
    }

    pub fn timeline(&self) -> Timeline {
        self.map.timeline().on_progress(progress::observe)
    }

    /// A derailment as an error with an excerpt of the map.
    pub fn derailed(&self, derailment: Derailment) -> anyhow::Error {
        excerpt::derailment(&self.name, &self.map, derailment).into()
    }
}

/// `None` if there is more than a map may have.
fn read_limited(path: &Path) -> io::Result<Option<Vec<u8>>> {
    const LIMIT: u64 = Map::MAX_BYTES as u64;
    let (source, length): (Box<dyn Read>, u64) = if Input::is_stdin(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        (Box::new(file), length)
    };
    if length > LIMIT {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    source.take(LIMIT + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= Map::MAX_BYTES).then_some(bytes))
}
