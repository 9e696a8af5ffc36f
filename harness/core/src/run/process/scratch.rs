//! A private folder for one command's temporary files.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use ordcheck_files::{remove_tree, write_atomically};
use tempfile::TempDir;

use super::FileLock;

const LOCK: &str = "in-use";

/// A folder that is removed on drop or, if its process is killed, by a later command.
///
/// It lies in the build folder, because the system's temporary folder is often held in memory.
#[derive(Debug)]
pub(crate) struct Scratch {
    _in_use: FileLock,
    folder: TempDir,
}

impl Scratch {
    /// Makes one under `work_dir`, a folder that belongs to ordcheck.
    pub(crate) fn new(work_dir: &Path) -> Result<Self> {
        let parent = work_dir.join("tmp");
        let folder = fs::create_dir_all(&parent)
            .and_then(|()| tempfile::Builder::new().prefix("run-").tempdir_in(&parent))
            .with_context(|| format!("cannot write in `{}`", parent.display()))?;
        let in_use = FileLock::exclusive(&folder.path().join(LOCK))?;
        let ignore = work_dir.join(".gitignore");
        if !ignore.exists() {
            write_atomically(&ignore, b"*\n")?;
        }
        remove_abandoned(&parent);
        Ok(Scratch { _in_use: in_use, folder })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A new, empty folder inside this one, which is removed on drop.
    pub(crate) fn folder(&self) -> Result<TempDir> {
        let unwritable = || format!("cannot write in `{}`", self.path().display());
        tempfile::tempdir_in(self.path()).with_context(unwritable)
    }
}

/// Removes the folders of commands that were killed, which no longer hold their locks.
fn remove_abandoned(parent: &Path) {
    // A younger folder's owner may be just about to lock it.
    const SETTLED: Duration = Duration::from_secs(10);
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let Ok(lock) = File::open(entry.path().join(LOCK)) else { continue };
        let age =
            lock.metadata().and_then(|lock| lock.modified()).ok().and_then(|at| at.elapsed().ok());
        if age.is_some_and(|age| age > SETTLED) && lock.try_lock().is_ok() {
            drop(lock);
            let _ = remove_tree(&entry.path());
        }
    }
}
