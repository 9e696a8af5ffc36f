//! The ways in which a file is replaced or removed. A replaced file is never seen half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::staging::{Staging, remove_leftovers};

/// Replaces the file at `path` with `bytes`, making its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically_with(path, |file| file.write_all(bytes))
}

/// Replaces the file at `path` with whatever `write` writes, and keeps its permissions.
///
/// A [stream](is_stream) is written to and not replaced.
pub fn write_atomically_with(
    path: &Path,
    mut write: impl FnMut(&mut File) -> io::Result<()>,
) -> Result<()> {
    if is_stream(path) {
        let written = File::options().append(true).open(path).and_then(|mut it| write(&mut it));
        return written.with_context(|| format!("cannot write `{}`", path.display()));
    }
    remove_leftovers(folder_of(path));
    create_atomically(path, |fresh| {
        let mut file = File::create_new(fresh)?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        write(&mut file)
    })
}

/// Makes a file at `path` with all of `bytes` at once. It is an error if anything is there.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    remove_leftovers(folder_of(path));
    let attempt = || {
        let staging = Staging::new(folder_of(path))?;
        fs::write(staging.new_file(0), bytes)?;
        link_or_copy(&staging.new_file(0), path)
    };
    attempt().with_context(|| format!("cannot write `{}`", path.display()))
}

/// Whether `path` is a device, a pipe or an open descriptor, such as `/dev/stderr`.
pub fn is_stream(path: &Path) -> bool {
    (path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc")))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Has `create` make a new file or link near `path`, and then renames that to `path`.
pub fn create_atomically(path: &Path, create: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let staging = Staging::new(folder_of(path))?;
        create(&staging.new_file(0))?;
        fs::rename(staging.new_file(0), path)
    };
    attempt().with_context(|| format!("cannot write `{}`", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives the file `from` the new name `to` as well, or copies it where that cannot be done.
pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    match fs::hard_link(from, to) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(from, to).map(drop),
        linked => linked,
    }
}

/// Renames `from` to `to` within one file system, making the folder of `to` if need be.
pub fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::rename(from, to)
}

/// Removes the file or link at `path`, if there is one.
pub fn remove_file(path: &Path) -> io::Result<()> {
    unless_absent(fs::remove_file(path))
}

/// Removes the folder `path` if it is empty, and says whether it did.
pub fn remove_empty_folder(path: &Path) -> bool {
    fs::remove_dir(path).is_ok()
}

/// Removes the folder `path` with all that it holds, if it exists.
pub fn remove_tree(path: &Path) -> Result<()> {
    unless_absent(fs::remove_dir_all(path))
        .with_context(|| format!("cannot remove `{}`", path.display()))
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_or_links_the_same_file_leaves_just_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, b"old").unwrap();
        let half_written =
            |file: &mut File| file.write_all(b"ne").and(Err(ErrorKind::Other.into()));
        assert!(write_atomically_with(&path, half_written).is_err());
        create_atomically(&path, |fresh| link_or_copy(&path, fresh)).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
