//! A temporary copy of a person's project, for their solver to run in.
//!
//! One rule keeps the solver away from the real files: every path to the project leads into the
//! copy. [`ProjectCopy::redirect`] applies it to the command, the variables and each text file.
//!
//! The copy of `/home/me/aoc` is `COPY/home/me/aoc`. So `..` stays inside, and a path is redirected
//! by changing only its beginning, which keeps whatever quotes and escapes the rest of it has.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use bstr::{ByteSlice, ByteVec};
use rayon::prelude::*;

use super::paths;
use super::project::{self, Entry, Project};
use super::scratch::{self, Scratch};
use crate::io::printable;

/// A path after one of these words says where to build. Even outside the project it leads into the
/// copy, or the person's own next build would take what we built for theirs.
const BUILD_SETTINGS: [&str; 3] = ["target-dir", "build-dir", "uv-project-environment"];

#[derive(Debug)]
pub struct ProjectCopy {
    pub project: Project,
    /// The copy of the file system's root.
    top: PathBuf,
    scratch: Scratch,
}

impl ProjectCopy {
    pub fn new(project: Project) -> Result<Self> {
        let scratch = Scratch::new().context("cannot make a temporary folder")?;
        let copy = Self { project, top: scratch.path.join("copy"), scratch };
        let cannot_copy = |path: &Path| {
            format!("cannot copy {} for the solver", printable(&path.to_string_lossy()))
        };
        (copy.project.entries.par_iter()).try_for_each(|(path, entry)| {
            copy.add(path, entry).with_context(|| cannot_copy(path))
        })?;
        Ok(copy)
    }

    /// Where the copy of a path is, or would be. A relative one starts at the current folder.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        let mut inside = PathBuf::new();
        for part in self.project.here.join(path).components() {
            match part {
                Component::Normal(name) => inside.push(name),
                Component::ParentDir => drop(inside.pop()),
                _ => {}
            }
        }
        self.top.join(inside).components().collect()
    }

    /// The original of a path in the copy.
    pub fn original_of(&self, path: &Path) -> Option<PathBuf> {
        let inside = path.strip_prefix(&self.top).ok()?;
        Some(self.project.here.ancestors().last()?.join(inside))
    }

    /// A place beside the copy.
    pub fn private_path(&self, name: &str) -> PathBuf {
        self.scratch.path.join(name)
    }

    /// The text with each path to the project leading into the copy.
    pub fn redirect(&self, text: &[u8]) -> io::Result<Vec<u8>> {
        let (mut redirected, mut done) = (Vec::new(), 0);
        for mention in paths::absolute(text) {
            let before = &text[done..mention.beginning.start];
            if self.project.is_reached_by(&mention) || ends_with_build_setting(before) {
                for (path, entry) in project::way_of(&mention) {
                    self.add(&path, &entry)?;
                }
                let beginning = self.copy_of(&mention.steps[0].real);
                // A backslash would need escapes, and Windows takes a slash just as well.
                let beginning = Vec::from_path_lossy(&beginning).replace(r"\", "/");
                redirected.extend([before, &beginning].concat());
                done = mention.beginning.end;
            }
        }
        redirected.extend(&text[done..]);
        Ok(redirected)
    }

    /// The text with each path into the copy leading to the original again.
    pub fn restore(&self, text: &str) -> String {
        let (top, root) = (self.top.join(""), self.project.here.ancestors().last());
        text.replace(&*top.to_string_lossy(), &root.unwrap_or(&top).to_string_lossy())
    }

    /// Redirects words as one text, since an option and its path may be two words.
    pub fn redirect_words(&self, words: &[impl AsRef<OsStr>]) -> io::Result<Vec<OsString>> {
        let words = words.iter().map(|word| Vec::from_os_str_lossy(word.as_ref()));
        let text = self.redirect(&bstr::join("\0", words))?;
        Ok(text.split_str("\0").map(|word| word.to_os_str_lossy().into()).collect())
    }

    /// Writes a file in the copy, in place of any file or link that is there.
    pub fn write(&self, path: &Path, bytes: &[u8], modified: SystemTime) -> Result<()> {
        let _guard = scratch::delay_removal();
        let folder = path.parent().unwrap_or(path);
        // The solver may have made links of its own since the last run.
        let real_folder = folder.ancestors().find_map(|folder| dunce::canonicalize(folder).ok());
        ensure!(
            real_folder.is_some_and(|folder| folder.starts_with(&self.scratch.path)),
            "the solver has made a link from the folder of its input to your real files"
        );
        fs::create_dir_all(folder)?;
        let old = fs::metadata(path);
        let _ = fs::remove_file(path);
        let mut file = File::create_new(path)?;
        file.write_all(bytes)?;
        file.set_modified(modified)?;
        // A script with a map pasted into it must stay executable.
        Ok(old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?)
    }

    /// A home folder in which the project's place holds the copy, and all else is a link to the
    /// real thing. It serves paths that the solver puts together, as in `Path.home() / "aoc"`.
    #[cfg(unix)]
    pub fn stand_in_for(&self, real: &Path, stand_in: &Path) -> io::Result<()> {
        fs::create_dir(stand_in)?;
        for found in fs::read_dir(real)?.flatten() {
            let Ok(target) = dunce::canonicalize(found.path()) else { continue };
            let place = stand_in.join(found.file_name());
            if self.project.contains(&target) {
                link(&self.copy_of(&target), &place, &target)?;
            } else if target == found.path() && self.project.is_below(&target) {
                self.stand_in_for(&target, &place)?;
            } else {
                link(&target, &place, &target)?;
            }
        }
        Ok(())
    }

    /// Copies one entry, unless it is there already.
    fn add(&self, path: &Path, entry: &Entry) -> io::Result<()> {
        let text = if let Entry::File(_) = entry { project::read_text(path) } else { None };
        let redirected = text.as_deref().map(|text| self.redirect(text)).transpose()?;

        let (_guard, to) = (scratch::delay_removal(), self.copy_of(path));
        fs::create_dir_all(to.parent().unwrap_or(&to))?;
        let result = match (entry, redirected) {
            (Entry::Folder, _) => fs::create_dir_all(to),
            (Entry::Link(real), _) if project::is_tool(real) && !self.project.contains(real) => {
                link(real, &to, real)
            }
            (Entry::Link(real), _) => link(&self.copy_of(real), &to, real),
            // A changed file is newer than what was built from it, and so gets built again.
            (Entry::File(_), Some(new)) if Some(&new) != text.as_ref() => fs::write(&to, new)
                .and_then(|()| fs::set_permissions(&to, fs::metadata(path)?.permissions())),
            (Entry::File(_), _) => copy_with_time(path, &to),
        };
        // What cannot be read is left out, as the solver could not read it either.
        let harmless = [ErrorKind::AlreadyExists, ErrorKind::PermissionDenied, ErrorKind::NotFound];
        result.or_else(|error| if harmless.contains(&error.kind()) { Ok(()) } else { Err(error) })
    }
}

fn ends_with_build_setting(text: &[u8]) -> bool {
    let words = text.trim_end_with(|c| " =\"'\0".contains(c));
    BUILD_SETTINGS.iter().any(|setting| {
        let last = &words[words.len().saturating_sub(setting.len())..];
        last.replace("_", "-").eq_ignore_ascii_case(setting.as_bytes())
    })
}

fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    // Build tools go by the times. Without them, they only build more than they need.
    let _ = File::open(to)?.set_modified(fs::metadata(from)?.modified()?);
    Ok(())
}

/// Makes `place` lead to `target`, which is `real` or its copy.
#[cfg(unix)]
fn link(target: &Path, place: &Path, _real: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, place)
}

/// A link needs a privilege on Windows. A junction does not, but can only lead to a folder.
#[cfg(windows)]
fn link(target: &Path, place: &Path, real: &Path) -> io::Result<()> {
    if real.is_dir() { junction::create(target, place) } else { copy_with_time(real, place) }
}
