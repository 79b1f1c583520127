//! The environment variables that keep a solver in the copy.
//!
//! Redirecting our own variables is most of it. But some tools also keep settings outside the
//! project, where we cannot redirect them, and there a variable takes precedence.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use bstr::ByteSlice;
use rayon::prelude::*;

use super::copy::ProjectCopy;

/// Tools that find a project's Python by the project's path, with the arguments that print it.
const PYTHON_FINDERS: [(&str, &[&str]); 2] =
    [("poetry", &["env", "info", "--path"]), ("pipenv", &["--venv"])];

pub type Variables = BTreeMap<OsString, OsString>;

/// `program` is the first word of the solver's command.
pub fn for_copy(copy: &ProjectCopy, program: &Path) -> Result<Variables> {
    let mut variables = Variables::new();
    for (name, value) in env::vars_os().chain(python_environment(program)) {
        let redirected = copy.redirect_words(&[&name, &value])?.pop().unwrap_or(value);
        variables.insert(name, redirected);
    }
    let mut set = |name: &str, value: OsString| variables.insert(name.into(), value);
    set("PWD", copy.copy_of(&copy.project.here).into());

    #[cfg(unix)]
    if let Some(home) = env::home_dir().and_then(|home| dunce::canonicalize(home).ok())
        && copy.project.is_below(&home)
    {
        let _guard = super::scratch::delay_removal();
        copy.stand_in_for(&home, &copy.private_path("home"))?;
        set("HOME", copy.private_path("home").into());
    }

    let cargo_settings = cargo_settings();
    for (setting, name) in
        [("target-dir", "CARGO_TARGET_DIR"), ("build-dir", "CARGO_BUILD_BUILD_DIR")]
    {
        if cargo_settings.contains(setting) {
            set(name, copy.private_path("target").into());
        }
    }

    // Poetry would leave a new environment among the person's own, if it finds none.
    set("POETRY_VIRTUALENVS_IN_PROJECT", "true".into());
    // After `pip install -e`, a Python outside the project imports the real files, unless the
    // copy comes first on its search path.
    let packages = python_packages(copy);
    if !packages.is_empty() {
        let search_path = variables.entry("PYTHONPATH".into()).or_default();
        let given = env::split_paths(search_path).filter(|path| path != Path::new(""));
        *search_path = env::join_paths(given.chain(packages))?;
    }
    Ok(variables)
}

/// The text of the settings that Cargo applies to every project.
fn cargo_settings() -> String {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    ["config.toml", "config"].iter().flat_map(|name| fs::read_to_string(home.join(name))).collect()
}

/// The environment that the tool would use in the real project.
fn python_environment(program: &Path) -> Option<(OsString, OsString)> {
    let name = program.file_stem()?;
    let (_, arguments) = PYTHON_FINDERS.iter().find(|(tool, _)| name == *tool)?;
    let printed = Command::new(program).args(*arguments).output().ok()?.stdout;
    let folder = printed.trim_ascii().to_path_lossy();
    folder.is_dir().then(|| ("VIRTUAL_ENV".into(), folder.as_os_str().into()))
}

/// The folders in the copy from which the project's own Python packages are imported.
fn python_packages(copy: &ProjectCopy) -> Vec<PathBuf> {
    let is_manifest = |file: &&Path| file.ends_with("pyproject.toml") || file.ends_with("setup.py");
    let manifests = copy.project.own_files().filter(is_manifest);
    let mut folders: Vec<PathBuf> =
        manifests.filter_map(Path::parent).map(Path::to_owned).collect();
    // The package that the person is working in comes first.
    folders.sort_by_key(|folder| !copy.project.here.starts_with(folder));
    let source =
        |folder: PathBuf| if folder.join("src").is_dir() { folder.join("src") } else { folder };
    folders.into_iter().map(|folder| copy.copy_of(&source(folder))).collect()
}
