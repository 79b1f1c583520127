//! Why a solver does not get our map, as far as its files and its errors show.

use std::fs;
use std::path::{Path, PathBuf};

use minecart::Position;
use minecart::check::{Exit, Run};
use rayon::prelude::*;

use super::inputs::{self, Holder};
use super::project::Entry;

#[derive(Debug)]
pub enum Obstacle {
    /// This file names the input, or its folder, by a path that does not lead into the copy.
    AbsolutePath { source: PathBuf, named: PathBuf },
    /// The solver's error says that it cannot find this file.
    MissingFile(PathBuf),
    /// This program holds the text of the input.
    BuiltIn(PathBuf),
    /// This file has code to fetch an input.
    Download(PathBuf),
    /// It ends at once, without a word.
    NoEntryPoint,
}

/// `named` are the files in the command.
pub fn find(
    run: &Run,
    entries: &[&Entry],
    named: &[PathBuf],
    input: Option<&Holder>,
) -> Option<Obstacle> {
    let is_silent =
        run.exit == Exit::Succeeded && run.stdout.trim().is_empty() && run.stderr.trim().is_empty();
    let source_with = |has: &(dyn Fn(&str) -> bool + Sync)| {
        let found =
            inputs::texts(entries).filter(|(_, text)| has(text)).map(|(path, _)| path.to_owned());
        found.min_by_key(|path| (!named.contains(path), path.clone()))
    };
    let absolute_path = || {
        let input = &input?.path;
        let by_full_name = |path: &Path, ends: &[&str]| {
            let spellings: Vec<String> =
                ends.iter().map(|end| format!("{}{end}", path.display())).collect();
            let source =
                source_with(&|text| spellings.iter().any(|spelling| text.contains(spelling)))?;
            Some(Obstacle::AbsolutePath { source, named: path.into() })
        };
        by_full_name(input, &[""])
            .or_else(|| by_full_name(input.parent()?, &["\"", "'", "/\"", "/'"]))
    };
    let built_in = || {
        let map = input?.embedding.map();
        let row: String = (0..map.width())
            .map(|x| map.piece(Position { x, y: 0 }).map_or(' ', |piece| piece.symbol()))
            .collect();
        let longest =
            row.split(' ').flat_map(|run| run.split_inclusive('\\')).max_by_key(|run| run.len())?;
        let holds_it = |path: &&PathBuf| {
            fs::read(path).is_ok_and(|bytes| {
                bytes.contains(&0) && memchr::memmem::find(&bytes, longest.as_bytes()).is_some()
            })
        };
        named.iter().find(holds_it).cloned().map(Obstacle::BuiltIn)
    };
    let downloads = |text: &str| {
        text.lines().any(|line| {
            line.contains("aocd") && line.contains("import")
                || line.contains("adventofcode.com") && line.contains("/input")
        })
    };
    (is_silent.then_some(Obstacle::NoEntryPoint))
        .or_else(|| missing_file(&run.stderr).map(Obstacle::MissingFile))
        .or_else(absolute_path)
        .or_else(built_in)
        .or_else(|| source_with(&downloads).map(Obstacle::Download))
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
