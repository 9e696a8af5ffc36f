//! A folder in which new files wait beside the old ones, since a rename is atomic only within one
//! file system.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use tempfile::TempDir;

const PREFIX: &str = ".ordcheck-";
const RANDOM_LETTERS: usize = 6;
const OLD: &str = ".old";

/// It is removed on drop or, if its process is killed, by [`remove_leftovers`].
#[derive(Debug)]
pub struct Staging {
    folder: TempDir,
    /// The parent folder, with a shared lock that says that a staging folder in it is in use.
    _parent: Option<File>,
}

impl Staging {
    /// Makes one in `parent`, and that folder too if need be.
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let lock = File::open(parent).ok();
        // `remove_leftovers` holds the lock for an instant, but another program may hold it for good.
        for _ in 0..100 {
            match lock.as_ref().map(File::try_lock_shared) {
                Some(Err(TryLockError::WouldBlock)) => thread::sleep(Duration::from_millis(1)),
                _ => break,
            }
        }
        let mut builder = tempfile::Builder::new();
        let folder = builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(parent)?;
        Ok(Staging { folder, _parent: lock })
    }

    /// The place for the new contents of the file with this number.
    pub fn new_file(&self, number: usize) -> PathBuf {
        self.folder.path().join(number.to_string())
    }

    /// The place for its old contents.
    pub fn old_file(&self, number: usize) -> PathBuf {
        self.folder.path().join(format!("{number}{OLD}"))
    }
}

/// Removes the staging folders that killed processes left in `parent`.
pub fn remove_leftovers(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let found: Vec<PathBuf> = entries.filter(is_staging).map(|entry| entry.path()).collect();
    // Each was made under the lock. So if that is free now, their owners are gone.
    if !found.is_empty() && File::open(parent).is_ok_and(|parent| parent.try_lock().is_ok()) {
        for folder in found {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// A user's own `.ordcheck-backup` has such a name too, so the contents must fit as well.
fn is_staging(entry: &fs::DirEntry) -> bool {
    let is_random = |rest: &str| {
        rest.len() == RANDOM_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_numbered = |name: &OsStr| {
        name.to_str().is_some_and(|name| name.trim_end_matches(OLD).parse::<usize>().is_ok())
    };
    let is_staged = |file: fs::DirEntry| is_numbered(&file.file_name()) && !file.path().is_dir();
    entry.file_name().to_str().and_then(|name| name.strip_prefix(PREFIX)).is_some_and(is_random)
        && entry.file_type().is_ok_and(|kind| kind.is_dir())
        && fs::read_dir(entry.path()).is_ok_and(|mut all| all.all(|it| it.is_ok_and(is_staged)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_folders_are_removed_and_only_when_nobody_is_writing() {
        let top = tempfile::tempdir().unwrap();
        let files = [".ordcheck-a1B2c3/0.old", ".ordcheck-backup/notes", ".ordcheck-x/0"];
        let files = files.map(|file| top.path().join(file));
        for file in &files {
            fs::create_dir(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let in_use = Staging::new(top.path()).unwrap();
        remove_leftovers(top.path());
        assert!(in_use.folder.path().exists());
        drop(in_use);
        remove_leftovers(top.path());
        assert_eq!(files.map(|file| file.exists()), [false, true, true]);
    }
}
