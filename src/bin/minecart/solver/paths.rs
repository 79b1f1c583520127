//! Finds the paths in a text, and where they lead.
//!
//! One folder has many spellings: through a link, from `~`, with `..`, doubled slashes or an
//! escaped space. No list of them could be complete, so we ask the file system. From each place
//! where a path can begin, we follow the text name by name for as long as the names exist.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use aho_corasick::{AhoCorasick, MatchKind};
use bstr::ByteSlice;
use percent_encoding::percent_decode;

/// No file system allows a longer name.
const LONGEST_NAME: usize = 255;

/// A path in a text.
#[derive(Debug)]
pub struct Mention {
    /// Where its beginning stands in the text: `/home`, `C:`, `~` or `..`.
    pub beginning: Range<usize>,
    /// The beginning, and then each name that exists.
    pub steps: Vec<Step>,
    /// Whether the text goes on with a name that does not exist.
    pub is_new: bool,
}

#[derive(Debug)]
pub struct Step {
    /// The name, in the folder that the step before has reached.
    pub path: PathBuf,
    /// The same without links.
    pub real: PathBuf,
}

impl Mention {
    /// The last file or folder on the path that exists.
    pub fn end(&self) -> &Path {
        &self.steps[self.steps.len() - 1].real
    }
}

/// The ways to begin an absolute path, and the folder that each stands for.
static BEGINNINGS: LazyLock<(AhoCorasick, Vec<PathBuf>)> = LazyLock::new(|| {
    let mut all: Vec<(String, PathBuf)> = Vec::new();
    if cfg!(windows) {
        for letter in ('A'..='Z').chain('a'..='z') {
            let drive = PathBuf::from(format!(r"{letter}:\"));
            all.extend(["", r"\\?\"].map(|prefix| (format!("{prefix}{letter}:"), drive.clone())));
        }
    } else {
        let top = fs::read_dir("/").into_iter().flatten().flatten().map(|entry| entry.path());
        // Paths such as /dev/stdin lead to one place for us and to another for the solver.
        let top = top.filter(|path| path != Path::new("/dev") && path != Path::new("/proc"));
        all.extend(top.map(|path| (path.to_string_lossy().into(), path)));
    }
    if let Some(home) = env::home_dir() {
        let spellings = ["~", "$HOME", "${HOME}", "%USERPROFILE%"];
        all.extend(spellings.map(|spelling| (spelling.into(), home.clone())));
    }
    let (spellings, folders): (Vec<String>, Vec<PathBuf>) = all.into_iter().unzip();
    let searcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(spellings);
    (searcher.expect("a few short patterns are within the limits"), folders)
});

/// The absolute paths in a text, in order.
pub fn absolute(text: &[u8]) -> impl Iterator<Item = Mention> {
    let (searcher, folders) = &*BEGINNINGS;
    searcher.find_iter(text).filter_map(move |found| {
        // A lone `~` is an operator far more often than it is the home folder.
        if &text[found.range()] == b"~" && !text[found.end()..].starts_with(b"/") {
            return None;
        }
        follow(text, found.range(), &folders[found.pattern()])
    })
}

/// The paths in a text that begin with `..`, as seen from `folder`.
pub fn upward(text: &[u8], folder: &Path) -> Vec<Mention> {
    let parent = folder.join("..");
    text.find_iter("../").filter_map(|start| follow(text, start..start + 2, &parent)).collect()
}

/// `None` if `beginning` is only a piece of a longer name or path.
fn follow(text: &[u8], beginning: Range<usize>, folder: &Path) -> Option<Mention> {
    let continues_a_path = match text[..beginning.start] {
        // An option such as `-I/home`.
        [.., b'-', letter] if letter.is_ascii_alphabetic() => false,
        [.., b'.', b'.', b'/'] => true,
        [.., last] => is_in_name(last) || b"})".contains(&last),
        [] => false,
    };
    let mut rest = &text[beginning.end..];
    if continues_a_path || rest.first().is_some_and(|&next| is_in_name(next)) {
        return None;
    }
    let real = dunce::canonicalize(folder).ok()?;
    let steps = vec![Step { path: real.clone(), real }];
    let mut mention = Mention { beginning, steps, is_new: false };
    while let names @ 1.. = rest.iter().take_while(|byte| br"/\".contains(byte)).count() {
        rest = &rest[names..];
        let Some((length, step)) = next_step(rest, mention.end()) else {
            mention.is_new = rest.first().is_some_and(|&next| is_in_name(next));
            break;
        };
        mention.steps.push(step);
        rest = &rest[length..];
    }
    Some(mention)
}

/// A name may hold spaces and quotes, so the text does not show where it ends. This takes the
/// longest that exists in `folder`, and gives its length in the text.
fn next_step(text: &[u8], folder: &Path) -> Option<(usize, Step)> {
    let text = &text[..text.len().min(LONGEST_NAME)];
    let ends_name = |at: usize| match text[at..] {
        [b'\\', b' ', ..] => false,
        [b'/' | b'\\' | b'\n' | b'\0', ..] | [] => true,
        _ => false,
    };
    let longest = (0..=text.len()).find(|&at| ends_name(at))?;
    let mut lengths = (1..=longest).rev().filter(|&at| at == longest || !is_in_name(text[at]));
    lengths.find_map(|length| {
        let written = &text[..length];
        let unescaped: Vec<u8> = percent_decode(&written.replace(r"\ ", " ")).collect();
        [written, &unescaped].into_iter().find_map(|name| {
            let path = folder.join(name.to_path_lossy());
            Some((length, Step { real: dunce::canonicalize(&path).ok()?, path }))
        })
    })
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._-".contains(&byte)
}
