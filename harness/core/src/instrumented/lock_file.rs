//! Leaves the user's `Cargo.lock` as it was found.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::support::write_atomically;

/// Stable cargo can only build with the lock file in its place, and creates or updates it as it
/// must. Dropping this undoes that.
pub(super) struct KeptLockFile {
    path: PathBuf,
    before: Option<Vec<u8>>,
}

impl KeptLockFile {
    pub(super) fn in_workspace(root: &Path) -> Result<Self> {
        let path = root.join("Cargo.lock");
        let before = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.with_context(|| format!("cannot read `{}`", path.display()))?),
        };
        Ok(Self { path, before })
    }
}

impl Drop for KeptLockFile {
    fn drop(&mut self) {
        // If this fails, what remains is the lock file that plain cargo would have written.
        match &self.before {
            None => drop(fs::remove_file(&self.path)),
            Some(before) if fs::read(&self.path).is_ok_and(|now| now == *before) => {}
            Some(before) => drop(write_atomically(&self.path, before)),
        }
    }
}
