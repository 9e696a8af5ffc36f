//! Writes after which a file is either as it was or complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Replaces the file at `path` with `bytes`, making its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically_with(path, |file| file.write_all(bytes))
}

/// Replaces the file at `path` with whatever `write` writes, making its folder if need be.
///
/// A device, a pipe or an open descriptor, such as `/dev/stderr`, is written to and not replaced.
pub(crate) fn write_atomically_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        let old = fs::metadata(path).ok().filter(|found| !found.is_dir());
        let is_descriptor =
            path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
        if is_descriptor || old.as_ref().is_some_and(|found| !found.is_file()) {
            return write(&mut File::options().append(true).open(path)?);
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `make_in` gives the file the usual permissions; tempfile's own are for its owner alone.
        let mut staged = tempfile::Builder::new()
            .prefix(".ordcheck-")
            .make_in(folder, |name| File::create_new(name))?;
        write(staged.as_file_mut())?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = staged.as_file().set_permissions(old.permissions());
        }
        staged.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().with_context(|| format!("cannot write `{}`", path.display()))
}
