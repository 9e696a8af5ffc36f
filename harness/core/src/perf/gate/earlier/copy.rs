//! Copies of a project's files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ordcheck_files::{move_file, remove_file, remove_tree, slashed, suffixed};
use sha2::{Digest as _, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::perf::gate::inputs::read_chunks;
use crate::run::output::Digest;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 256 << 20;

/// Some of the files under a folder, and a few from elsewhere.
pub(super) struct Files {
    /// Where each is now, by its name in a copy.
    paths: BTreeMap<PathBuf, PathBuf>,
}

/// The name in a copy of a `file` from outside the project.
pub(super) fn outside_name(file: &Path) -> PathBuf {
    Path::new(".ordcheck-outside").join(without_root(file))
}

pub(super) fn without_root(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

/// Whether both can be read and hold the same bytes.
pub(super) fn are_alike(left: &Path, right: &Path) -> bool {
    let digest = |path: &Path| {
        let mut hasher = Sha256::new();
        read_chunks(path, |chunk| hasher.update(chunk)).ok().map(|_| hasher.finalize())
    };
    digest(left).is_some_and(|left| Some(left) == digest(right))
}

impl Files {
    /// The files in `roots`, which are relative to `top`, without build folders and `left_out`.
    pub(super) fn under(top: &Path, roots: Vec<PathBuf>, left_out: &[&Path]) -> Result<Self> {
        let belongs = |entry: &DirEntry| {
            let path = entry.path();
            let is_cache = entry.file_type().is_dir() && path.join("CACHEDIR.TAG").exists();
            let is_left_out = left_out.iter().any(|other| path.starts_with(other));
            !is_cache && !is_left_out && entry.file_name() != ".git"
        };
        let (mut paths, mut bytes) = (BTreeMap::new(), 0);
        for root in roots {
            let entries =
                WalkDir::new(top.join(root)).follow_links(true).into_iter().filter_entry(belongs);
            for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
                let name = entry.path().strip_prefix(top)?.to_owned();
                if paths.insert(name, entry.path().to_owned()).is_none() {
                    bytes += entry.metadata()?.len();
                }
                let fits = paths.len() <= MOST_FILES && bytes <= MOST_BYTES;
                ensure!(fits, "`{}` holds more than 20,000 files or 256 MiB", top.display());
            }
        }
        Ok(Files { paths })
    }

    /// Adds `files`, which lie outside the project, as far as each is of a size to be kept.
    pub(super) fn with_outside(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let is_small = |file: &PathBuf| file.metadata().is_ok_and(|it| it.len() <= MOST_BYTES / 4);
        self.paths
            .extend(files.into_iter().filter(is_small).map(|file| (outside_name(&file), file)));
        self
    }

    pub(super) fn digest(&self) -> Result<String> {
        let mut hasher = Sha256::new();
        for (name, path) in &self.paths {
            hasher.update(slashed(name) + "\0");
            let length = read_chunks(path, |chunk| hasher.update(chunk))?;
            hasher.update(length.to_le_bytes());
        }
        Ok(Digest::from(hasher).short())
    }

    /// Copies the files into `folder`, which appears only once it is complete.
    pub(super) fn keep(&self, folder: &Path) -> Result<()> {
        let staged = suffixed(folder, ".partial");
        remove_tree(&staged)?;
        fs::create_dir_all(&staged)?;
        for (name, path) in &self.paths {
            copy_file(path, &staged.join(name))?;
        }
        remove_tree(folder)?;
        move_file(&staged, folder).with_context(|| format!("cannot make `{}`", folder.display()))
    }
}

pub(super) fn copy_file(from: &Path, to: &Path) -> Result<()> {
    // What is there may be read-only, or a link to a file of the user's.
    let _ = remove_file(to);
    let copied = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::copy(from, to));
    copied.with_context(|| format!("cannot copy `{}` to `{}`", from.display(), to.display()))?;
    Ok(())
}

/// Removes all but the `kept` newest entries of `folder`.
pub(super) fn forget_old(folder: &Path, kept: usize) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let dated = entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
    let mut copies: Vec<_> = dated.collect();
    copies.sort();
    for (_, copy) in copies.iter().rev().skip(kept) {
        let _ = remove_tree(copy);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_large_a_project_is_refused_and_too_large_a_file_outside_it_is_left_out() {
        let top = tempfile::tempdir().unwrap();
        let file = top.path().join("large");
        let with_size = |bytes: u64| {
            fs::File::create(&file).unwrap().set_len(bytes).unwrap();
            let outside = Files { paths: BTreeMap::new() }.with_outside([file.clone()]);
            (Files::under(top.path(), vec![PathBuf::new()], &[]).is_ok(), outside.paths.len())
        };
        let sizes = [64 << 20, (64 << 20) + 1, 256 << 20, (256 << 20) + 1];
        assert_eq!(sizes.map(with_size), [(true, 1), (true, 0), (true, 0), (false, 0)]);
    }
}
