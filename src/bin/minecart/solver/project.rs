//! Decides which of a person's files their solver may need.
//!
//! That is the project round the current folder and round any script in the command, what those
//! link to, and what they name outside themselves: an input, or a folder reached through `..`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minecart::{Map, Size};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::paths::{self, Mention};
use super::scratch;

const REPOSITORY_MARKS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];
const PROJECT_MARKS: [&str; 9] = [
    "Cargo.toml",
    "Gemfile",
    "build.gradle",
    "go.mod",
    "node_modules",
    "package.json",
    "pom.xml",
    "pyproject.toml",
    "pyvenv.cfg",
];
/// Cargo's intermediate files. They are huge, and hold the paths of the originals.
const CARGO_CACHES: [&str; 4] = [".fingerprint", "build", "deps", "incremental"];
const DEPENDENCY_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];
/// A larger file is data, and not source code, settings or a map.
const LARGEST_TEXT: u64 = 4 << 20;
/// A puzzle input has 22 KB, and twice that in UTF-16.
const LARGEST_INPUT: u64 = 64 << 10;
/// A folder of inputs has one for each day of some years. A larger one is not searched further.
const MOST_INPUTS: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub files: usize,
    pub mebibytes: u64,
}

/// As much as can be copied in a few seconds.
const LARGE: Limit = Limit { files: 100_000, mebibytes: 1_024 };
/// For a folder that nothing marks as a project, or that is shared with other things.
const SMALL: Limit = Limit { files: 2_000, mebibytes: 64 };

#[derive(Debug)]
pub enum Entry {
    Folder,
    /// With its size in bytes.
    File(u64),
    /// With where it leads in the end.
    Link(PathBuf),
}

/// What to copy. No path here goes through a link.
#[derive(Debug, Default)]
pub struct Project {
    /// The current folder.
    pub here: PathBuf,
    /// The files that the command names.
    pub named: Vec<PathBuf>,
    pub entries: BTreeMap<PathBuf, Entry>,
    /// A folder that is over its limit, of which the entries are only the nearest small files.
    pub too_large: Option<(PathBuf, Limit)>,
    /// The files and folders that the copy stands in for.
    roots: HashSet<PathBuf>,
}

impl Project {
    /// `command` begins with the program's full path.
    pub fn new(command: &[OsString]) -> io::Result<Self> {
        let here = dunce::canonicalize(".")?;
        let mut project = Self { here: here.clone(), ..Self::default() };
        project.add_around(&here);
        for word in command.iter().map(Path::new).filter(|word| word.is_file()) {
            let file = dunce::canonicalize(word)?;
            let is_script = !is_installed(word) && starts_as_text(&file);
            if is_script && !project.entries.contains_key(&file) {
                project.add_around(file.parent().unwrap_or(&file));
            }
            // The command's own files are needed even where their folder is too large.
            if is_script || project.contains(&file) {
                project.add(&file, LARGE);
            }
            project.named.push(file);
        }
        project.add_what_is_mentioned(command);
        Ok(project)
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.roots.contains(folder))
    }

    /// Whether a part of the project lies below `folder`.
    #[cfg(unix)]
    pub fn is_below(&self, folder: &Path) -> bool {
        self.roots.iter().any(|root| root.starts_with(folder))
    }

    /// Whether a path leads into the project, or to a file that is yet to be made in the current folder.
    pub fn is_reached_by(&self, mention: &Mention) -> bool {
        mention.steps.iter().any(|step| self.contains(&step.real))
            || (mention.is_new && mention.end() == self.here)
    }

    /// The files that are not a dependency's.
    pub fn own_files(&self) -> impl ParallelIterator<Item = &Path> {
        let is_dependency = |path: &Path| {
            path.iter().any(|name| DEPENDENCY_FOLDERS.iter().any(|folder| name == *folder))
        };
        (self.entries.par_iter())
            .filter(move |(path, entry)| matches!(entry, Entry::File(_)) && !is_dependency(path))
            .map(|(path, _)| path.as_path())
    }

    /// Adds the repository that `folder` is in, or else the outermost project.
    fn add_around(&mut self, folder: &Path) {
        let above = || folder.ancestors().take_while(|folder| !is_shared(folder));
        let has =
            |folder: &Path, marks: &[&str]| marks.iter().any(|mark| folder.join(mark).exists());
        let marked = (above().find(|folder| has(folder, &REPOSITORY_MARKS)))
            .or_else(|| above().filter(|folder| has(folder, &PROJECT_MARKS)).last());
        let root = marked.unwrap_or(folder);
        let limit = if is_shared(folder) { SMALL } else { LARGE };
        if !self.add(root, limit) {
            let mut near: Vec<(PathBuf, Entry)> = walk(folder, 2).take(LARGE.files).collect();
            near.retain(|(_, entry)| entry.size() <= 1 << 20);
            near.sort_by_key(|(path, entry)| (path.components().count(), entry.size()));
            near.truncate(SMALL.files);
            self.insert(root, near);
            self.too_large = Some((root.into(), limit));
        } else if marked.is_none() {
            // With no mark to go by, a small folder above may still hold modules or inputs.
            for parent in above().skip(1).take(2) {
                if !self.add(parent, SMALL) {
                    break;
                }
            }
        }
    }

    /// Adds a file, or a folder with all that is in it, unless that is over the limit.
    fn add(&mut self, root: &Path, limit: Limit) -> bool {
        let (mut entries, mut bytes) = (Vec::new(), 0);
        for (path, entry) in walk(root, usize::MAX) {
            bytes += entry.size();
            entries.push((path, entry));
            if entries.len() > limit.files || bytes > limit.mebibytes << 20 {
                return false;
            }
        }
        self.insert(root, entries);
        true
    }

    fn insert(&mut self, root: &Path, entries: Vec<(PathBuf, Entry)>) {
        // The home folder also holds the solver's tools, so there the copy stands in only for files.
        let is_shared_root = is_shared(root);
        if !is_shared_root {
            self.roots.insert(root.into());
        }
        let mut targets = Vec::new();
        for (path, entry) in entries {
            match &entry {
                Entry::File(_) if is_shared_root => drop(self.roots.insert(path.clone())),
                Entry::Link(target) => targets.push(target.clone()),
                _ => {}
            }
            self.entries.insert(path, entry);
        }
        // The solver could write through a link, so what the link leads to is copied too.
        let limit = if is_shared_root { SMALL } else { LARGE };
        for target in targets {
            let is_new = !self.contains(&target) && !is_shared(&target) && !is_tool(&target);
            if is_new && !self.add(&target, limit) {
                self.too_large.get_or_insert((target, limit));
            }
        }
    }

    /// Adds what the command, the variables and the person's own files name outside the project.
    fn add_what_is_mentioned(&mut self, command: &[OsString]) {
        let mut absolute = BTreeSet::new();
        let mut upward = Vec::new();
        let in_file = |file: &Path| Some((read_text(file)?, file.parent()?.to_owned()));
        let words = command.iter().map(|word| (word.as_encoded_bytes().into(), self.here.clone()));
        let texts = self.own_files().filter_map(in_file).chain(words.par_bridge());
        let mentions = texts.map(|(text, folder): (Vec<u8>, PathBuf)| {
            let upward = [&folder, &self.here].map(|folder| paths::upward(&text, folder));
            (paths::absolute(&text).collect::<Vec<_>>(), upward)
        });
        for (from_the_top, from_here) in mentions.collect::<Vec<_>>() {
            absolute.extend(from_the_top.iter().map(|mention| mention.end().to_owned()));
            upward.extend(from_here.into_iter().flatten());
        }
        let values = env::vars_os().filter_map(|(_, value)| dunce::canonicalize(value).ok());
        absolute.extend(values.filter(|path| path.is_file()));

        // An absolute path still works from the copy, so only one to an input has to be copied.
        absolute.retain(|path| !self.contains(path) && !is_shared(path) && holds_an_input(path));
        let mut wanted = absolute;
        for mention in upward.iter().filter(|mention| !self.here.starts_with(mention.end())) {
            if !is_shared(mention.end()) && !self.contains(mention.end()) {
                wanted.insert(mention.end().into());
            }
        }
        for path in wanted {
            if is_tool(&path) {
                self.entries.insert(path.clone(), Entry::Link(path));
            } else {
                self.add(&path, SMALL);
            }
        }
        for mention in upward {
            if self.is_reached_by(&mention) {
                for (path, entry) in way_of(&mention) {
                    self.entries.entry(path).or_insert(entry);
                }
            }
        }
    }
}

impl Entry {
    fn size(&self) -> u64 {
        if let Self::File(size) = self { *size } else { 0 }
    }
}

/// The folders and links that a path goes through. The copy needs them for the path to work there.
pub fn way_of(mention: &Mention) -> Vec<(PathBuf, Entry)> {
    let mut way = Vec::new();
    for step in &mention.steps {
        if step.real.is_dir() {
            way.push((step.real.clone(), Entry::Folder));
        }
        if step.path.is_symlink() {
            way.push((step.path.clone(), Entry::Link(step.real.clone())));
        }
    }
    way
}

/// The bytes of a file, unless it is too large to be source code, settings or a map.
pub fn read_small(path: &Path) -> Option<Vec<u8>> {
    if fs::metadata(path).ok()?.len() > LARGEST_TEXT {
        return None;
    }
    fs::read(path).ok()
}

/// The bytes of a file, if it is text.
pub fn read_text(path: &Path) -> Option<Vec<u8>> {
    read_small(path).filter(|bytes| !bytes.contains(&0))
}

/// Whether a file, or one in a folder, is a puzzle input and nothing else.
fn holds_an_input(path: &Path) -> bool {
    let is_input = |path: &Path| {
        let bytes = fs::read(path).unwrap_or_default();
        let map = encoding_rs::UTF_8.decode(&bytes).0.parse::<Map>();
        map.is_ok_and(|map| map.size() == Size::Puzzle)
    };
    let mut near = walk(path, 3).take(MOST_INPUTS);
    near.any(|(path, entry)| (1..LARGEST_INPUT).contains(&entry.size()) && is_input(&path))
}

/// A device, or a compiled program such as the Python that a virtual environment links to. It
/// finds its own files by its real path, so it is used where it is.
pub fn is_tool(path: &Path) -> bool {
    !path.is_dir() && (!path.is_file() || (which::which(path).is_ok() && !starts_as_text(path)))
}

/// Whether a file is one of the commands on the search path.
fn is_installed(path: &Path) -> bool {
    let search_path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&search_path)
        .any(|folder| folder.is_absolute() && path.parent() == Some(&folder))
}

fn starts_as_text(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read =
        File::open(path).and_then(|file| file.take(1_024).read_to_end(&mut start)).is_ok();
    is_read && !start.contains(&0)
}

/// The home folder, the temporary folder, and those above them.
fn is_shared(folder: &Path) -> bool {
    let shared = env::home_dir().into_iter().chain([env::temp_dir()]);
    folder.parent().is_none()
        || shared.flat_map(dunce::canonicalize).any(|path| path.starts_with(folder))
}

/// What cannot be read is left out, as the solver could not read it either.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = (PathBuf, Entry)> + use<> {
    let walker = WalkDir::new(root).max_depth(depth).into_iter();
    let needed = walker.filter_entry(|found| found.depth() == 0 || is_needed(found.path()));
    needed.flatten().filter_map(|found| {
        let entry = match found.file_type() {
            kind if kind.is_symlink() => Entry::Link(dunce::canonicalize(found.path()).ok()?),
            kind if kind.is_dir() => Entry::Folder,
            kind if kind.is_file() => Entry::File(found.metadata().ok()?.len()),
            _ => return None,
        };
        Some((found.into_path(), entry))
    })
}

fn is_needed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_cargo_cache =
        CARGO_CACHES.contains(&&*name) && path.with_file_name(".cargo-lock").exists();
    !(REPOSITORY_MARKS.contains(&&*name) || is_cargo_cache || name.starts_with(scratch::PREFIX))
}
