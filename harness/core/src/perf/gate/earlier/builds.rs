//! The builds of earlier trees, which are kept so that each tree is compiled once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use ordcheck_files::write_atomically;
use walkdir::WalkDir;

use super::copy::forget_old;
use super::{Project, Source};

/// Enough for a baseline and a few branches.
const BUILDS_KEPT: usize = 4;

/// The folder for the builds of `source`. Those of the trees used least recently are removed,
/// unless they are among the `in_use` that this command has opened.
pub(super) fn folder_for(project: &Project<'_>, source: &Source, in_use: usize) -> Result<PathBuf> {
    let (Source::Commit(name) | Source::Copy(name)) = source;
    let all = project.work.join("builds");
    let folder = all.join(name);
    // This also marks the folder as the one used last.
    write_atomically(&folder.join("used"), b"")?;
    forget_old(&all, BUILDS_KEPT.max(in_use + 1));
    Ok(folder)
}

/// Gives everything under `top` one time of change, since cargo goes by that. It is the same time
/// as before if `state`, which tells all that may differ in one source, is the same.
pub(super) fn date(top: &Path, builds: &Path, state: &str) -> Result<()> {
    let marker = builds.join("state");
    if fs::read_to_string(&marker).ok().as_deref() != Some(state) {
        write_atomically(&marker, state.as_bytes())?;
    }
    let since = fs::metadata(&marker)?.modified()?;
    for entry in WalkDir::new(top).into_iter().flatten() {
        if entry.file_type().is_file() {
            set_time(entry.path(), since)?;
        } else if entry.file_type().is_dir() {
            // A build script may watch a folder. Windows opens none, which only costs a build.
            let _ = set_time(entry.path(), since);
        }
    }
    Ok(())
}

fn set_time(path: &Path, time: SystemTime) -> std::io::Result<()> {
    File::options().write(true).open(path).or_else(|_| File::open(path))?.set_modified(time)
}
