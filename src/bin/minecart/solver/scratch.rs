//! A private temporary folder that is removed when we end, also if a signal ends us.

use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io, mem};

/// Begins the name of each such folder.
pub const PREFIX: &str = "minecart-judge-";

/// The folder to remove on a signal.
static IN_USE: RwLock<Option<PathBuf>> = RwLock::new(None);

/// The folder. Dropping it removes it.
#[derive(Debug)]
pub struct Scratch {
    /// Has no links in it, so that it is spelt as the solver's own messages will spell it.
    pub path: PathBuf,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut in_use = IN_USE.write().unwrap_or_else(PoisonError::into_inner);
        let mut builder = tempfile::Builder::new();
        // The project may hold secrets. On Windows, each user has a temporary folder of their own.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let path = dunce::canonicalize(builder.prefix(PREFIX).tempdir()?.keep())?;
        *in_use = Some(path.clone());
        Ok(Self { path })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _guard = delay_removal();
        // If it cannot be removed, the system clears its temporary files some day.
        let _ = remove(&self.path);
    }
}

/// A file that is added while a signal removes the folder would be left behind. So whoever adds
/// one holds this guard.
pub fn delay_removal() -> RwLockReadGuard<'static, Option<PathBuf>> {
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
