//! Leaves the user's `Cargo.lock` as it was found.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{remove_leftovers, resolved, write_atomically};

use crate::run::process::DeferredSignals;

/// Stable cargo cannot build without creating or updating the lock file in the workspace. Dropping
/// this puts the file back.
pub(crate) struct KeptLockFile {
    path: PathBuf,
    before: Option<Vec<u8>>,
    /// What cargo made of it. Any later change is the user's own.
    resolved: Option<Vec<u8>>,
    /// A signal between two runs would otherwise end us with the file still changed.
    _signals: DeferredSignals,
}

impl KeptLockFile {
    pub(crate) fn in_workspace(root: &Path) -> Result<Self> {
        remove_leftovers(root);
        // Cargo writes through a link.
        let path = resolved(&root.join("Cargo.lock"));
        let before = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.with_context(|| format!("cannot read `{}`", path.display()))?),
        };
        Ok(Self { path, before, resolved: None, _signals: DeferredSignals::begin() })
    }

    /// Lets cargo's changes stand.
    pub(crate) fn accept(&mut self) {
        self.before = fs::read(&self.path).ok();
    }

    /// Call this once cargo has resolved the dependencies.
    pub(crate) fn note_resolved(&mut self) {
        self.resolved = fs::read(&self.path).ok();
    }
}

impl Drop for KeptLockFile {
    fn drop(&mut self) {
        let now = fs::read(&self.path).ok();
        if now == self.before || (self.resolved.is_some() && now != self.resolved) {
            return;
        }
        // If this fails, what remains is the lock file that plain cargo would have written.
        match &self.before {
            None => drop(ordcheck_files::remove_file(&self.path)),
            Some(before) => drop(write_atomically(&self.path, before)),
        }
    }
}
