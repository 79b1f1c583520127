//! The temporary folder with the map for the solver, and, for one that opens a fixed name, a copy
//! of the user's folder to run in. Copies, not links, so that nothing it writes reaches the originals.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

/// The copy takes small files, shallow ones first, up to these limits.
const MOST_ENTRIES: usize = 5_000;
const MOST_BYTES: u64 = 64 << 20;
const LARGEST_FILE: u64 = 1 << 20;
const DEEPEST: usize = 6;

#[derive(Debug)]
pub struct Scratch {
    root: TempDir,
    /// The solver's working folder, if it has one here.
    folder: Option<PathBuf>,
    map_path: PathBuf,
}

impl Scratch {
    pub fn new(input_name: Option<&Path>) -> Result<Self> {
        let root = TempDir::with_prefix("minecart-").context("cannot make a temporary folder")?;
        let Some(name) = input_name else {
            return Ok(Self { folder: None, map_path: root.path().join("map.txt"), root });
        };
        let is_relative = name
            .components()
            .all(|part| !matches!(part, Component::Prefix(_) | Component::RootDir));
        ensure!(
            is_relative && name.file_name().is_some(),
            "--input-name must be a relative path to a file, such as input.txt"
        );
        // Deep enough that a name such as ../input.txt stays inside.
        let depth = 1 + name.components().filter(|part| *part == Component::ParentDir).count();
        let folder = (0..depth).fold(root.path().to_owned(), |folder, _| folder.join("work"));
        fs::create_dir_all(&folder)?;
        copy_current_folder(&folder);
        Ok(Self { map_path: folder.join(name), folder: Some(folder), root })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn private_path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn place_map(&self, text: &str) -> io::Result<&Path> {
        self.map_path.parent().map(fs::create_dir_all).transpose()?;
        // What is there may be the copy of a read-only file.
        let _ = fs::remove_file(&self.map_path);
        fs::write(&self.map_path, text)?;
        Ok(&self.map_path)
    }

    /// The command with `{}` filled in, and its paths made to work from the scratch folder.
    pub fn adapt(&self, words: &[OsString], use_copies: bool) -> Vec<OsString> {
        (0..)
            .zip(words)
            .map(|(index, word)| self.adapt_word(word, index == 0, use_copies))
            .collect()
    }

    fn adapt_word(&self, word: &OsStr, is_program: bool, use_copies: bool) -> OsString {
        if let Some(text) = word.to_str().filter(|text| text.contains("{}")) {
            let pieces: Vec<&OsStr> = text.split("{}").map(OsStr::new).collect();
            return pieces.join(self.map_path.as_os_str());
        }
        let path = Path::new(word);
        let is_on_path = is_program && path.components().count() == 1;
        let Some(folder) = self.folder.as_ref().filter(|_| !is_on_path && path.exists()) else {
            return word.into();
        };
        let copy = folder.join(path);
        let is_copied =
            use_copies && path.is_relative() && !path.starts_with("..") && copy.exists();
        match (is_copied || copy == self.map_path, is_program) {
            (true, false) => word.into(),
            // Systems differ on which folder a relative program is looked for in.
            (true, true) => copy.into(),
            (false, _) => path::absolute(path).map_or_else(|_| word.into(), OsString::from),
        }
    }
}

/// What cannot be copied is left out: if the solver needs it, its own error will say so.
fn copy_current_folder(to: &Path) {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_skipped = name.starts_with('.')
            || name.starts_with("minecart-")
            || ["target", "node_modules", "venv"].contains(&&*name);
        entry.depth() == 0 || !is_skipped
    };
    let levels = (1..=DEEPEST).flat_map(|depth| {
        let walk = WalkDir::new(".").follow_links(true).max_depth(depth).sort_by_file_name();
        walk.into_iter()
            .filter_entry(is_wanted)
            .flatten()
            .filter(move |entry| entry.depth() == depth)
    });
    let mut room = MOST_BYTES;
    for entry in levels.take(MOST_ENTRIES) {
        let size = entry.metadata().map_or(u64::MAX, |metadata| metadata.len());
        if entry.file_type().is_dir() {
            let _ = fs::create_dir(to.join(entry.path()));
        } else if entry.file_type().is_file() && size <= room.min(LARGEST_FILE) {
            room -= fs::copy(entry.path(), to.join(entry.path())).unwrap_or(0);
        }
    }
}
