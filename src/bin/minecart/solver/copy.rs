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
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use bstr::{ByteSlice, ByteVec};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::paths;
use super::project::{self, Entry, Project};
use super::scratch::{self, Scratch};
use crate::io::printable;

/// A path after one of these words says where to build. Even outside the project it leads into the
/// copy, or the person's own next build would take what we built for theirs.
const BUILD_SETTINGS: [&str; 3] = ["target-dir", "build-dir", "uv-project-environment"];

/// The folder of the first copy. That of another has its number in place of the 0.
const FIRST: &str = "minecart-copy-0";

#[derive(Debug)]
pub struct ProjectCopy {
    pub project: Project,
    /// How long it took to make.
    pub time: Duration,
    /// The copy of the file system's root.
    top: PathBuf,
    scratch: Scratch,
}

impl ProjectCopy {
    pub fn new(project: Project) -> Result<Self> {
        let scratch = Scratch::new().context("cannot make a temporary folder")?;
        let (started, top) = (Instant::now(), scratch.path.join(FIRST).join("copy"));
        let mut copy = Self { project, time: Duration::ZERO, top, scratch };
        let cannot_copy = |path: &Path| {
            format!("cannot copy {} for the solver", printable(&path.to_string_lossy()))
        };
        (copy.project.entries.par_iter()).try_for_each(|(path, entry)| {
            copy.add(path, entry).with_context(|| cannot_copy(path))
        })?;
        copy.time = started.elapsed();
        Ok(copy)
    }

    /// Copies the first copy, with all that has been built in it, for runs at the same time.
    pub fn duplicate(&self, number: usize) -> io::Result<()> {
        for found in WalkDir::new(self.scratch.path.join(FIRST)) {
            let (found, _guard) = (found?, scratch::delay_removal());
            let (from, to) = (found.path(), PathBuf::from(in_copy(found.path(), number)));
            if found.path_is_symlink() {
                link(Path::new(&in_copy(fs::read_link(from)?, number)), &to, from)?;
            } else if found.file_type().is_dir() {
                fs::create_dir(to)?;
            } else if found.file_type().is_file() {
                let text = project::read_text(from).filter(|text| text.contains_str(FIRST));
                copy_file(from, &to, text.map(|text| text_in_copy(&text, number)))?;
            }
        }
        Ok(())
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
        self.scratch.path.join(FIRST).join(name)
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

    /// The text with each path into a copy leading to the original again.
    pub fn restore(&self, text: &str, number: usize) -> String {
        let (top, root) =
            (in_copy(self.top.join(""), number), self.project.here.ancestors().last());
        text.replace(&*top.to_string_lossy(), &root.unwrap_or(&self.top).to_string_lossy())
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
        fs::create_dir_all(stand_in)?;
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
            (Entry::File(_), new) => {
                copy_file(path, &to, new.filter(|new| Some(new) != text.as_ref()))
            }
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

/// A text for the first copy, made to lead into another.
pub fn text_in_copy(text: &[u8], number: usize) -> Vec<u8> {
    text.replace(FIRST, FIRST.replace('0', &number.to_string()))
}

/// The same for a path, a word of the command or a variable.
pub fn in_copy(text: impl AsRef<OsStr>, number: usize) -> OsString {
    text_in_copy(&Vec::from_os_str_lossy(text.as_ref()), number).into_os_string_lossy()
}

/// Build tools go by a file's time. So a copy keeps it, unless it gets a `new_text`: then it must be
/// newer than what was built from it.
fn copy_file(from: &Path, to: &Path, new_text: Option<Vec<u8>>) -> io::Result<()> {
    let original = fs::metadata(from)?;
    if let Some(text) = new_text {
        fs::write(to, text)?;
        return fs::set_permissions(to, original.permissions());
    }
    fs::copy(from, to)?;
    // If that fails, more is built than is needed.
    let _ = File::options()
        .read(true)
        .write(cfg!(windows))
        .open(to)
        .and_then(|file| file.set_modified(original.modified()?));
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
    if real.is_dir() { junction::create(target, place) } else { copy_file(real, place, None) }
}
