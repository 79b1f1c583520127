//! Finds the files of a project that hold a map.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use minecart::Size;
use minecart::check::Embedding;
use rayon::prelude::*;

use super::copy::ProjectCopy;
use super::project::read_small;

/// A file with a map in it.
#[derive(Debug)]
pub struct MapFile {
    /// The original.
    pub path: PathBuf,
    /// The text of its copy.
    pub embedding: Embedding,
    /// The bytes of its copy, to run the solver on the person's input exactly as it is.
    pub bytes: Vec<u8>,
}

impl MapFile {
    /// Whether the two files hold the same map, or one holds the other's rails without the carts.
    pub fn goes_with(&self, input: &Self) -> bool {
        let [own, other] =
            [self, input].map(|file| self.embedding.with_map(&file.embedding.map().to_string()));
        own.split_whitespace().eq(other.split_whitespace())
    }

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
        let bytes = read_small(&copy.copy_of(path))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.contains('\0') {
            return None;
        }
        let embedding = Embedding::find(&text)?;
        Some(MapFile { embedding, bytes, path: path.into() })
    };
    let mut files: Vec<MapFile> = project.own_files().filter_map(read).collect();
    files.sort_by_cached_key(|file| {
        let shared =
            |other: &PathBuf| file.path.iter().zip(other).take_while(|(a, b)| a == b).count();
        let closeness = project.named.iter().chain([&project.here]).map(shared).max();
        let has_no_carts = file.embedding.map().cart_count() == 0;
        (
            file.is_example(),
            has_no_carts,
            Reverse(closeness),
            file.path.iter().count(),
            file.path.clone(),
        )
    });
    files
}
