//! The files of a solver that hold a map, and what each of them holds in a run.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::embedding::Embedding;
use super::judge::Job;
use crate::map::Size;

/// A file with a map in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its text.
    pub embedding: Embedding,
}

impl MapFile {
    /// `None` if the text has no map in it.
    pub fn new(path: &Path, text: &str) -> Option<Self> {
        if text.contains('\0') {
            return None;
        }
        let embedding = match path.extension().and_then(OsStr::to_str) {
            Some(extension) => Embedding::find_in(text, extension),
            None => Embedding::find(text),
        };
        Some(Self { path: path.into(), embedding: embedding? })
    }

    /// Whether the two files hold the same map, or one holds the other's rails without the carts.
    fn goes_with(&self, input: &Self) -> bool {
        let [own, other] =
            [self, input].map(|file| self.embedding.with_map(&file.embedding.map().to_string()));
        own.split_whitespace().eq(other.split_whitespace())
    }

    /// Whether the map is too small to be an input. A solver may test itself on such a map.
    fn is_example(&self) -> bool {
        self.embedding.map().size() == Size::Example
    }
}

/// Which files get the judge's maps in place of their own.
///
/// ```
/// use minecart::check::{InputFiles, MapFile};
///
/// let input = minecart::Generator::new(1).generate()?;
/// let texts = [("old/input.txt", &*input), ("13/input.txt", &input), ("13/main.py", "print()")];
/// let files = texts.iter().filter_map(|(path, text)| MapFile::new(path.as_ref(), text));
/// let files = InputFiles::new(files.collect(), &["13/main.py".as_ref()]);
/// assert!(files.input().unwrap().path.starts_with("13"));
/// # Ok::<(), minecart::GenerateError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct InputFiles {
    replaced: Vec<MapFile>,
    examples: Vec<MapFile>,
}

impl InputFiles {
    /// The likeliest input is the closest to one of the paths in `near`, such as the solver's own.
    pub fn new(mut files: Vec<MapFile>, near: &[&Path]) -> Self {
        files.sort_by_cached_key(|file| {
            let shared =
                |other: &&Path| file.path.iter().zip(*other).take_while(|(a, b)| a == b).count();
            let has_no_carts = file.embedding.map().cart_count() == 0;
            let closeness = near.iter().map(shared).max();
            (has_no_carts, Reverse(closeness), file.path.iter().count(), file.path.clone())
        });
        let (examples, replaced) = files.into_iter().partition(MapFile::is_example);
        Self { replaced, examples }
    }

    /// The file with the person's own input, if there is one.
    pub fn input(&self) -> Option<&MapFile> {
        let is_input =
            |file: &&MapFile| !file.is_example() && file.embedding.map().cart_count() > 0;
        self.replaced.first().filter(is_input)
    }

    /// The files that get our maps, the likeliest input first.
    pub fn replaced(&self) -> &[MapFile] {
        &self.replaced
    }

    /// The files with small maps. They are left alone, as a solver may test itself on them.
    pub fn examples(&self) -> &[MapFile] {
        &self.examples
    }

    /// For a solver that may still be reading an example: from now on those get our maps too.
    pub fn replace_examples_too(&mut self) {
        self.replaced.append(&mut self.examples);
    }

    /// The text of each replaced file in a run. `None` means that the file must be exactly as the
    /// person saved it, since this is the run on their own input.
    pub fn texts(&self, job: &Job) -> impl Iterator<Item = (&Path, Option<String>)> {
        self.replaced.iter().map(|file| {
            let is_own =
                job.decoy.is_some() && self.input().is_some_and(|input| file.goes_with(input));
            let ours = job.decoy.as_ref().unwrap_or(&job.map);
            (&*file.path, (!is_own).then(|| file.embedding.with_map(ours)))
        })
    }
}
