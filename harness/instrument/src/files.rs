//! File helpers that are safe while other builds use the same folders.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

/// A hash for cache keys. It may change with the Rust release, which only costs a rebuild.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Has `create` make a file under another name, then moves it to `path` in one step.
pub(crate) fn replace(path: &Path, create: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let attempt = || {
        fs::create_dir_all(folder)?;
        let scratch = tempfile::tempdir_in(folder)?;
        let fresh = scratch.path().join("new");
        create(&fresh)?;
        fs::rename(fresh, path)
    };
    attempt().with_context(|| format!("cannot write `{}`", path.display()))
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    let bytes = serde_json::to_vec(value)?;
    replace(path, |fresh| fs::write(fresh, bytes))
}

pub(crate) fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// Another name for a program, which follows it through an upgrade where the platform allows.
pub(crate) fn alias(executable: &Path, name: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(executable, name);
    #[cfg(not(unix))]
    return link_or_copy(executable, name);
}

/// Resolves `.` and `..` without asking the file system.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}
