//! A private folder for one command's temporary files.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{remove_leftovers, remove_tree, write_atomically};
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
        Self::make(work_dir, tempfile::Builder::new().prefix("run-"))
    }

    /// As [`Scratch::new`], with a path that is the same each time. It fails if that is in use.
    pub(crate) fn named(work_dir: &Path, name: &str) -> Result<Self> {
        Self::make(work_dir, tempfile::Builder::new().prefix("run-").suffix(name).rand_bytes(0))
    }

    fn make(work_dir: &Path, builder: &tempfile::Builder<'_, '_>) -> Result<Self> {
        make_work_dir(work_dir)?;
        let parent = work_dir.join("tmp");
        // Under this lock, no folder is between being made and being locked by its owner.
        let lock = FileLock::exclusive(&work_dir.join("tmp.lock"))?;
        for folder in abandoned(&parent) {
            let _ = remove_tree(&folder);
        }
        let folder = fs::create_dir_all(&parent)
            .and_then(|()| builder.tempdir_in(&parent))
            .with_context(|| format!("cannot write in `{}`", parent.display()))?;
        let in_use = FileLock::exclusive(&folder.path().join(LOCK))?;
        drop(lock);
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

/// The folders of commands that were killed, which no longer hold their locks.
fn abandoned(parent: &Path) -> Vec<PathBuf> {
    let is_abandoned = |folder: &PathBuf| match File::open(folder.join(LOCK)) {
        Ok(lock) => lock.try_lock_shared().is_ok(),
        Err(error) => error.kind() == ErrorKind::NotFound,
    };
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"run-"));
    ours.map(|entry| entry.path()).filter(is_abandoned).collect()
}

/// Makes our folder inside a target folder, and marks both for git and for backup tools.
pub(crate) fn make_work_dir(work_dir: &Path) -> Result<()> {
    const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n\
                       # This folder holds build products. See https://bford.info/cachedir/\n";

    let (target, ignore) = (work_dir.parent().unwrap_or(work_dir), work_dir.join(".gitignore"));
    if !ignore.exists() {
        write_atomically(&ignore, b"*\n")?;
    }
    remove_leftovers(target);
    // Cargo tags only a folder that it makes. One that holds anything else may be no cache at all.
    if fs::read_dir(target).is_ok_and(|entries| entries.take(2).count() == 1) {
        write_atomically(&target.join("CACHEDIR.TAG"), TAG.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_command_left_goes_at_once_and_a_running_command_keeps_its_folder() {
        let top = tempfile::tempdir().unwrap();
        let work_dir = top.path().join("target/ordcheck");
        let running = Scratch::new(&work_dir).unwrap();
        for file in ["tmp/run-killed/in-use", "tmp/run-unlocked/output"] {
            write_atomically(&work_dir.join(file), b"").unwrap();
        }
        drop(Scratch::new(&work_dir).unwrap());
        let left = fs::read_dir(work_dir.join("tmp")).unwrap().map(|it| it.unwrap().path());
        assert_eq!(left.collect::<Vec<_>>(), [running.path()]);
    }

    #[test]
    fn a_target_folder_is_tagged_as_a_cache_only_if_it_is_new() {
        let top = tempfile::tempdir().unwrap();
        write_atomically(&top.path().join("old/notes"), b"").unwrap();
        for (target, is_tagged) in [("new", true), ("old", false)] {
            make_work_dir(&top.path().join(target).join("ordcheck")).unwrap();
            assert_eq!(top.path().join(target).join("CACHEDIR.TAG").exists(), is_tagged);
        }
    }
}
