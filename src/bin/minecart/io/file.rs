//! Writes a file as a shell's `>` would, but never leaves it half written.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

const MOST_LINKS: usize = 40;

/// Writes beside the target and renames. A file that is there keeps its permissions.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = follow_links(path::absolute(path)?)?;
    let folder = path
        .parent()
        .filter(|folder| folder.is_dir())
        .context("the folder does not exist; create it first")?;
    // Unlike a plain temporary file, this gets the user's usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        ensure!(old.is_file(), "it is not a normal file; choose another name");
        ensure!(!old.permissions().readonly(), "the file is read-only; choose another name");
        // Renaming asks only the folder, so ask the file too.
        File::options().append(true).open(&path)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.persist(&path).map_err(|error| error.error)?;
    Ok(())
}

/// Unlike [`fs::canonicalize`], this follows a link to a file that is not there yet.
fn follow_links(mut path: PathBuf) -> Result<PathBuf> {
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its symbolic links form a loop; choose another name")
}
