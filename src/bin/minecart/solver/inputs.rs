//! Finds the files of a project that hold a map.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use minecart::Size;
use minecart::check::Embedding;
use rayon::prelude::*;

use super::copy::ProjectCopy;
use super::project::read_map;

/// A file with a map in it.
#[derive(Debug)]
pub struct MapFile {
    /// The original.
    pub path: PathBuf,
    /// The text of its copy.
    pub embedding: Embedding,
}

impl MapFile {
    /// Whether the map is too small to be an input. A solver may test itself on such a map.
    pub fn is_example(&self) -> bool {
        self.embedding.map().size() == Size::Example
    }
}

/// The likeliest to be the solver's input comes first: one that the command names, or else the
/// closest to its files and to the current folder.
pub fn find(copy: &ProjectCopy) -> Vec<MapFile> {
    let project = &copy.project;
    let read = |path: &Path| {
        Some(MapFile { embedding: read_map(&copy.copy_of(path))?, path: path.into() })
    };
    let mut files: Vec<MapFile> = project.own_files().filter_map(read).collect();
    files.sort_by_cached_key(|file| {
        let shared =
            |other: &PathBuf| file.path.iter().zip(other).take_while(|(a, b)| a == b).count();
        let closeness = project.named.iter().chain([&project.here]).map(shared).max();
        (file.is_example(), Reverse(closeness), file.path.iter().count(), file.path.clone())
    });
    files
}
