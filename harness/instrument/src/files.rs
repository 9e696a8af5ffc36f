//! The instrumenter's own files, which several builds may use at once.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

/// A hash for cache keys. It may change with the Rust release, which only costs a rebuild.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    ordcheck_files::write_atomically(path, &serde_json::to_vec(value)?)
}

pub(crate) fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Another name for a file, which follows it through an upgrade where the platform allows.
pub(crate) fn alias(original: &Path, name: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, name);
    #[cfg(not(unix))]
    return ordcheck_files::link_or_copy(original, name);
}

pub(crate) fn lock(path: &Path) -> Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = fs::File::create(path);
    let file = file.with_context(|| format!("cannot write `{}`", path.display()))?;
    // Without locks, as on some network drives, the work is at worst done twice.
    let _ = file.lock();
    Ok(file)
}
