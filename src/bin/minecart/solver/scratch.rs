//! A temporary copy of a person's project, for their solver to run in.
//!
//! Each file keeps its whole path below the temporary folder, so that `..` stays inside. Files are
//! copied and never linked, so that nothing written there reaches the originals.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, SystemTime};
use std::{env, mem};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::project::{Entry, Kind, Project, SCRATCH_PREFIX};

/// The folder to remove if a signal ends us. Whoever adds to it holds this for reading.
static IN_USE: RwLock<Option<PathBuf>> = RwLock::new(None);

fn hold() -> RwLockReadGuard<'static, Option<PathBuf>> {
    IN_USE.read().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the folder, and blocks for good any thread that would add to it.
pub fn abandon() {
    let folder = IN_USE.write().unwrap_or_else(PoisonError::into_inner);
    folder.as_deref().map(remove);
    mem::forget(folder);
}

/// Some tools, such as Go's, leave read-only folders behind.
fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| {
        let writable = fs::metadata(folder)?.permissions();
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            if entry.file_type().is_dir() {
                fs::set_permissions(entry.path(), writable.clone())?;
            }
        }
        fs::remove_dir_all(folder)
    })
}

#[derive(Debug)]
pub struct Scratch {
    folder: PathBuf,
    writes: AtomicU64,
    /// The real current folder.
    pub here: PathBuf,
    /// The one round the current folder, then those of scripts that the command names outside it.
    pub projects: Vec<Project>,
    /// The files that the command names.
    pub named: Vec<PathBuf>,
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _held = hold();
        // If it cannot be removed, the system clears its temporary files some day.
        let _ = remove(&self.folder);
    }
}

impl Scratch {
    /// Copies what `command` may need.
    pub fn new(command: &[OsString]) -> Result<Self> {
        let here = env::current_dir()?.canonicalize()?;
        let named: Vec<PathBuf> = (command.iter().enumerate())
            .filter_map(|(index, word)| path_named(word, index == 0)?.canonicalize().ok())
            .filter(|path| path.is_file())
            .collect();
        let mut projects = vec![Project::around(&here)];
        for script in named.iter().filter(|path| is_own_script(path)) {
            if !projects
                .iter()
                .any(|known| known.exceeded.is_none() && script.starts_with(&known.root))
            {
                projects.extend(script.parent().map(Project::around));
            }
        }

        let mut in_use = IN_USE.write().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::TempDir::with_prefix(SCRATCH_PREFIX)
            .context("cannot make a temporary folder")?
            .keep();
        let scratch = Self {
            folder: in_use.insert(folder).clone(),
            writes: AtomicU64::new(0),
            here,
            projects,
            named: named.clone(),
        };
        drop(in_use);

        let is_inside =
            |path: &PathBuf| scratch.projects.iter().any(|project| path.starts_with(&project.root));
        let named =
            named.into_iter().filter(is_inside).map(|path| Entry { path, kind: Kind::File });
        let extra: Vec<Entry> =
            named.chain([Entry { path: scratch.here.clone(), kind: Kind::Folder }]).collect();
        for entries in scratch.projects.iter().map(|project| &project.entries).chain([&extra]) {
            entries.par_iter().try_for_each(|entry| {
                let name = crate::io::printable(&entry.path.to_string_lossy()).into_owned();
                scratch.copy(entry).with_context(|| format!("cannot copy {name} for the solver"))
            })?;
        }
        Ok(scratch)
    }

    /// Where the copy of a path is, or would be. A relative one starts at the current folder.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let mut inside = PathBuf::new();
        for part in self.here.join(path).components() {
            match part {
                Component::Normal(name) => inside.push(name),
                Component::ParentDir => drop(inside.pop()),
                _ => {}
            }
        }
        self.folder.join("copy").join(inside)
    }

    /// The original of a path in the copy.
    pub fn original_of(&self, path: &Path) -> Option<PathBuf> {
        let inside = path.strip_prefix(self.folder.join("copy")).ok()?;
        Some(self.here.ancestors().last()?.join(inside))
    }

    /// Everything that was copied.
    pub fn entries(&self) -> Vec<&Entry> {
        self.projects.iter().flat_map(|project| &project.entries).collect()
    }

    /// A place beside the copy.
    pub fn private_path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Writes a file in the temporary folder, in place of any read-only file or link that is there.
    pub fn write(&self, path: &Path, bytes: &[u8], is_source: bool) -> io::Result<()> {
        let _held = hold();
        path.parent().map(fs::create_dir_all).transpose()?;
        let _ = fs::remove_file(path);
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        // Build tools and Python's cache go by the time, some of them only to the second.
        let writes = self.writes.fetch_add(1, Ordering::Relaxed);
        file.set_modified(
            SystemTime::now() + Duration::from_secs(if is_source { writes + 1 } else { 0 }),
        )
    }

    /// A word of the command, with any path in it made to work from the copy.
    pub fn adapt_word(&self, word: &OsStr, is_program: bool) -> OsString {
        let Some(path) = path_named(word, is_program) else { return self.redirect(word) };
        let Ok(real) = path.canonicalize() else { return self.redirect(word) };
        let is_copied = |path: &Path| {
            let whole = self.here.join(path);
            self.copy_of(path).exists()
                && (path.is_relative() || whole.is_file() || self.redirect(word) != word)
        };
        match (is_copied(path), is_copied(&real)) {
            // Systems differ on which folder a relative program is looked for in.
            (true, _) if path.is_relative() && !is_program => word.into(),
            (true, _) => self.copy_of(path).into(),
            (_, true) => self.copy_of(&real).into(),
            _ => self.here.join(path).into(),
        }
    }

    /// A script or a variable's value, with each path into a project leading into its copy.
    pub fn redirect(&self, text: &OsStr) -> OsString {
        let Some(mut text) = text.to_str().map(String::from) else { return text.into() };
        for project in self.projects.iter().filter(|project| project.is_replaceable()) {
            let (root, copy) = (project.root.to_string_lossy(), self.copy_of(&project.root));
            text = replace_path(&text, &root, &copy.to_string_lossy());
        }
        text.into()
    }

    fn copy(&self, entry: &Entry) -> io::Result<()> {
        let (_held, to) = (hold(), self.copy_of(&entry.path));
        if matches!(entry.kind, Kind::Folder) {
            return fs::create_dir_all(to);
        }
        if to.symlink_metadata().is_ok() {
            return Ok(());
        }
        to.parent().map(fs::create_dir_all).transpose()?;
        #[cfg(unix)]
        if let Kind::Link(target) = &entry.kind {
            let is_inside = self.projects.iter().any(|project| target.starts_with(&project.root));
            let target = if is_inside { self.copy_of(target) } else { target.clone() };
            return std::os::unix::fs::symlink(target, to);
        }
        match fs::copy(&entry.path, &to) {
            Err(error)
                if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) =>
            {
                Ok(())
            }
            Err(error) => Err(error),
            Ok(_) => {
                // Build tools go by the times. Without them, they only build more than they need.
                let _ = File::open(&to)?.set_modified(fs::metadata(&entry.path)?.modified()?);
                Ok(())
            }
        }
    }
}

/// A program's bare name is looked up on the search path, and is no path of its own.
fn path_named(word: &OsStr, is_program: bool) -> Option<&Path> {
    Some(Path::new(word)).filter(|path| !is_program || path.components().count() > 1)
}

/// Whether a file is text, and not one of the installed tools.
fn is_own_script(path: &Path) -> bool {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let is_installed = env::split_paths(&search_path).any(|folder| {
        folder.is_absolute() && folder.canonicalize().ok().as_deref() == path.parent()
    });
    let mut start = Vec::new();
    let is_read =
        File::open(path).and_then(|file| file.take(1_024).read_to_end(&mut start)).is_ok();
    !is_installed && is_read && !start.contains(&0)
}

/// Replaces `old` where it is a whole path or the start of one.
fn replace_path(text: &str, old: &str, new: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let (mut replaced, mut copied_up_to) = (String::new(), 0);
    for (start, _) in text.match_indices(old) {
        let end = start + old.len();
        if !text[..start].ends_with(is_in_name) && !text[end..].starts_with(is_in_name) {
            replaced.extend([&text[copied_up_to..start], new]);
            copied_up_to = end;
        }
    }
    replaced + &text[copied_up_to..]
}
