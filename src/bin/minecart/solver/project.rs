//! Which of a person's files their solver may need.

use std::env;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Begins the name of each folder that holds a copy.
pub const SCRATCH_PREFIX: &str = "minecart-judge-";
const REPOSITORY_MARKS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];
const PROJECT_MARKS: [&str; 8] = [
    "Cargo.toml",
    "Gemfile",
    "build.gradle",
    "go.mod",
    "node_modules",
    "package.json",
    "pom.xml",
    "pyproject.toml",
];
/// Cargo's intermediate files. They are huge, and hold the paths of the originals.
const CARGO_CACHES: [&str; 4] = [".fingerprint", "build", "deps", "incremental"];

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub files: usize,
    pub mebibytes: u64,
}

const LIMIT: Limit = Limit { files: 100_000, mebibytes: 1_024 };
/// For a folder that nothing marks as a project, or that is shared with other things.
const SMALL: Limit = Limit { files: 2_000, mebibytes: 64 };

/// A folder to copy.
#[derive(Debug)]
pub struct Project {
    pub root: PathBuf,
    /// Files, folders and links, each after the folder that holds it.
    pub entries: Vec<Entry>,
    /// The limit that the folder is over. If so, the entries are only the nearest small files.
    pub exceeded: Option<Limit>,
}

#[derive(Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Folder,
    File,
    /// With where it leads in the end.
    #[cfg(unix)]
    Link(PathBuf),
}

impl Project {
    /// The project that `folder`, a canonical path, belongs to.
    pub fn around(folder: &Path) -> Self {
        let own = || folder.ancestors().take_while(|folder| !is_shared(folder));
        let has =
            |folder: &Path, marks: &[&str]| marks.iter().any(|mark| folder.join(mark).exists());
        let marked = (own().find(|folder| has(folder, &REPOSITORY_MARKS)))
            .or_else(|| own().filter(|folder| has(folder, &PROJECT_MARKS)).last());
        // With no mark to go by, a small folder above may still hold modules or inputs.
        let above = || own().take(3).skip(1).map_while(|root| Self::whole(root, SMALL)).last();
        let (root, limit) =
            (marked.unwrap_or(folder), if is_shared(folder) { SMALL } else { LIMIT });
        (marked.is_none().then(above).flatten())
            .or_else(|| Self::whole(root, limit))
            .unwrap_or_else(|| Self::nearest_files(root, folder, limit))
    }

    /// Whether a path into the project can be swapped for the same path into its copy.
    pub fn is_replaceable(&self) -> bool {
        self.exceeded.is_none() && !is_shared(&self.root)
    }

    fn whole(root: &Path, limit: Limit) -> Option<Self> {
        let (mut entries, mut bytes) = (Vec::new(), 0);
        for (entry, size) in walk(root, usize::MAX) {
            bytes += size;
            entries.push(entry);
            if entries.len() > limit.files || bytes > limit.mebibytes << 20 {
                return None;
            }
        }
        Some(Self { root: root.into(), entries, exceeded: None })
    }

    fn nearest_files(root: &Path, folder: &Path, limit: Limit) -> Self {
        let mut near: Vec<(Entry, u64)> = walk(folder, 2).take(LIMIT.files).collect();
        near.sort_by_key(|(entry, size)| (entry.path.components().count(), *size));
        let small = near.into_iter().filter(|&(_, size)| size <= 1 << 20).take(SMALL.files);
        let entries = small.map(|(entry, _)| entry).collect();
        Self { root: root.into(), entries, exceeded: Some(limit) }
    }
}

/// The home folder, the temporary folder, and those above them.
fn is_shared(folder: &Path) -> bool {
    let shared = env::home_dir().into_iter().chain([env::temp_dir()]);
    folder.parent().is_none()
        || shared.filter_map(|path| path.canonicalize().ok()).any(|path| path.starts_with(folder))
}

/// Entries with their sizes. A link that leaves `root` counts as what it leads to, or the solver
/// could write through it. What cannot be read is left out, as the solver could not read it either.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = (Entry, u64)> {
    let mut walker = WalkDir::new(root).follow_links(true).max_depth(depth).into_iter();
    std::iter::from_fn(move || {
        loop {
            let Ok(found) = walker.next()? else { continue };
            let kind =
                kind_of(&found, root).filter(|_| found.depth() == 0 || is_needed(found.path()));
            if found.file_type().is_dir() && !matches!(kind, Some(Kind::Folder)) {
                walker.skip_current_dir();
            }
            let size = match kind {
                None => continue,
                Some(Kind::File) => found.metadata().map_or(0, |metadata| metadata.len()),
                Some(_) => 0,
            };
            return kind.map(|kind| (Entry { path: found.into_path(), kind }, size));
        }
    })
}

#[cfg_attr(windows, expect(unused_variables, reason = "making a link there needs a privilege"))]
fn kind_of(found: &DirEntry, root: &Path) -> Option<Kind> {
    #[cfg(unix)]
    if found.path_is_symlink() {
        let target = found.path().canonicalize().ok()?;
        // A virtual environment's Python finds its standard library by this link.
        let is_interpreter = found.path().ancestors().nth(2)?.join("pyvenv.cfg").exists();
        if target.starts_with(root) || is_interpreter {
            return Some(Kind::Link(target));
        }
    }
    let kind = found.file_type();
    kind.is_dir().then_some(Kind::Folder).or(kind.is_file().then_some(Kind::File))
}

fn is_needed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_cargo_cache =
        CARGO_CACHES.contains(&&*name) && path.with_file_name(".cargo-lock").exists();
    let is_scratch = name.starts_with(SCRATCH_PREFIX);
    !(REPOSITORY_MARKS.contains(&&*name) || is_cargo_cache || is_scratch)
}
