//! Finds the files of a project that hold a map.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use minecart::check::Embedding;
use rayon::prelude::*;

use super::project::{Entry, Kind};

/// A larger file is data of some other kind.
const LARGEST_FILE: u64 = 4 << 20;
/// A smaller map is an example, on which a solver may test itself.
const LEAST_CELLS: u64 = 2_500;
const DEPENDENCY_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];

/// A file with a map in it.
#[derive(Debug)]
pub struct Holder {
    /// The original.
    pub path: PathBuf,
    pub embedding: Embedding,
}

impl Holder {
    pub fn is_puzzle_sized(&self) -> bool {
        let map = self.embedding.map();
        u64::from(map.width()) * u64::from(map.height()) >= LEAST_CELLS
    }
}

/// The text of each of the person's own files.
pub fn texts<'a>(entries: &'a [&Entry]) -> impl ParallelIterator<Item = (&'a Path, String)> {
    entries.par_iter().filter_map(|Entry { path, kind }| {
        let is_own =
            !path.iter().any(|name| DEPENDENCY_FOLDERS.iter().any(|folder| name == *folder));
        let is_small = || fs::metadata(path).is_ok_and(|metadata| metadata.len() <= LARGEST_FILE);
        let bytes =
            (matches!(kind, Kind::File) && is_own && is_small()).then(|| fs::read(path).ok())??;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        (!text.contains('\0')).then(|| (path.as_path(), text.into_owned()))
    })
}

/// The likeliest to be the solver's input comes first: one that is among `near`, or else close to them.
pub fn find(entries: &[&Entry], near: &[PathBuf]) -> Vec<Holder> {
    let holder = |(path, text): (&Path, String)| {
        Some(Holder { embedding: Embedding::find(&text)?, path: path.into() })
    };
    let mut holders: Vec<Holder> = texts(entries).filter_map(holder).collect();
    holders.sort_by_cached_key(|holder| {
        let shared =
            |other: &PathBuf| holder.path.iter().zip(other).take_while(|(a, b)| a == b).count();
        let (is_example, depth) = (!holder.is_puzzle_sized(), holder.path.iter().count());
        (is_example, Reverse(near.iter().map(shared).max()), depth, holder.path.clone())
    });
    holders.dedup_by(|a, b| a.path == b.path);
    holders
}
