//! Why a solver does not get our map, as far as its files and its errors show.

use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use minecart::Position;
use minecart::check::{MapFile, Trial, Verdict};
use rayon::prelude::*;

use super::project::{Project, read_text};

#[derive(Debug)]
pub enum Obstacle {
    /// The solver's error says that it cannot find this file.
    MissingFile(PathBuf),
    /// This compiled program holds the text of the input, or its absolute path.
    BuiltIn(PathBuf),
    /// This file has code to fetch an input.
    Download(PathBuf),
}

pub fn find(failure: &Trial, project: &Project, input: Option<&MapFile>) -> Option<Obstacle> {
    // A cache may hold the input too. That is the reason only if the answers never change.
    let input = if failure.verdict == Verdict::IgnoresMap { input } else { None };
    let file_that = |test: &(dyn Fn(&Path) -> bool + Sync)| {
        let named = project.named.iter().map(PathBuf::as_path).find(|path| test(path));
        named.or_else(|| project.own_files().find_first(|path| test(path))).map(Path::to_owned)
    };
    (missing_file(&failure.run.stderr).map(Obstacle::MissingFile))
        .or_else(|| file_that(&|path| is_built_in(input, path)).map(Obstacle::BuiltIn))
        .or_else(|| file_that(&downloads).map(Obstacle::Download))
}

fn is_built_in(input: Option<&MapFile>, program: &Path) -> bool {
    let (Some(input), Ok(bytes)) = (input, fs::read(program)) else { return false };
    let map = input.embedding.map();
    // The middle row is the busiest, so no program holds it by chance.
    let piece = |x: u32| map.piece(Position { x, y: map.height() / 2 });
    let row: String = (0..map.width()).map(|x| piece(x).map_or(' ', |it| it.symbol())).collect();
    let mut thirds = row.as_bytes().chunks_exact(row.len().div_ceil(3));
    // A cart may hide a rail in one part of the row.
    let has_text = thirds.any(|part| !part.trim_ascii().is_empty() && bytes.contains_str(part));
    bytes.contains(&0)
        && (has_text || bytes.contains_str(input.path.as_os_str().as_encoded_bytes()))
}

fn downloads(source: &Path) -> bool {
    read_text(source).unwrap_or_default().lines().any(|line| {
        line.contains_str("aocd") && line.contains_str("import")
            || line.contains_str("adventofcode.com") && line.contains_str("/input")
    })
}

/// The path in a line such as `No such file or directory: 'input.txt'`.
fn missing_file(errors: &str) -> Option<PathBuf> {
    let line = errors.lines().rev().find(|line| line.to_lowercase().contains("no such file"))?;
    let quoted = line
        .split(['\'', '"'])
        .skip(1)
        .step_by(2)
        .filter(|text| !text.to_lowercase().contains("no such file"));
    let bare = || {
        line.split([' ', '(', ')'])
            .map(|word| word.trim_end_matches(':'))
            .rfind(|word| word.contains(['.', '/']) && !word.contains(':'))
    };
    quoted.last().or_else(bare).map(PathBuf::from)
}
