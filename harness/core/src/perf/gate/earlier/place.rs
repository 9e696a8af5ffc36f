//! Where an earlier tree lies while it is in use.
//!
//! Cargo, rustup and git all look upward from a folder for their settings. Under `target`, an
//! earlier tree would find today's, so it goes into the user's cache folder.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{canonical, resolved};
use tempfile::TempDir;

use super::copy::without_root;
use crate::run::output::short_hash;
use crate::run::process::Scratch;

/// An empty folder outside the project, which is removed on drop.
pub(super) struct Place {
    /// It stands for the root of the file system.
    root: PathBuf,
    _scratch: Scratch,
    _temporary: Option<TempDir>,
}

impl Place {
    /// The place of the tree whose builds are kept in `builds`. Its path is the same each time,
    /// since a build holds the paths of its sources.
    pub(super) fn new(top: &Path, builds: &Path) -> Result<Self> {
        let name = short_hash(&builds.to_string_lossy());
        let inside = |folder: &Path| Scratch::named(&folder.join("ordcheck/trees"), &name);
        let configured = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let cache = configured.or_else(|| Some(env::home_dir()?.join(".cache")));
        let cache = cache.filter(|it| it.is_absolute() && !resolved(it).starts_with(top));
        // In a container, the home folder may be read-only or be the project itself.
        let (scratch, temporary) = match cache.and_then(|cache| inside(&cache).ok()) {
            Some(scratch) => (scratch, None),
            None => {
                let temporary = tempfile::tempdir().context("cannot make a temporary folder")?;
                (inside(temporary.path())?, Some(temporary))
            }
        };
        let root = canonical(scratch.path())?;
        anyhow::ensure!(
            !root.starts_with(top),
            "there is no folder for it outside the project: set `XDG_CACHE_HOME` to one"
        );
        Ok(Place { root, _scratch: scratch, _temporary: temporary })
    }

    /// The folder that stands here for the real `folder`.
    pub(super) fn of(&self, folder: &Path) -> PathBuf {
        self.root.join(without_root(folder))
    }

    /// Whether a search upward from here reaches the real `folder`.
    pub(super) fn lies_in(&self, folder: &Path) -> bool {
        self.root.starts_with(folder)
    }
}
