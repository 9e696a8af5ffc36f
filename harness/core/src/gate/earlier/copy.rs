//! Copies of a project's files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest as _, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::gate::baseline::Digest;
use crate::gate::inputs::read_chunks;
use crate::support::{remove_tree, slashed};

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 256 << 20;
/// Enough for a few baselines or branches.
const COPIES_KEPT: usize = 6;

/// Some of the files under a folder.
pub(super) struct Files {
    top: PathBuf,
    names: BTreeSet<PathBuf>,
}

impl Files {
    /// The files in `roots`, which are relative to `top`, without build folders and `left_out`.
    pub(super) fn under(top: &Path, roots: Vec<PathBuf>, left_out: &[&Path]) -> Result<Self> {
        let belongs = |entry: &DirEntry| {
            let path = entry.path();
            let is_cache = entry.file_type().is_dir() && path.join("CACHEDIR.TAG").exists();
            !is_cache
                && entry.file_name() != ".git"
                && !left_out.iter().any(|other| path.starts_with(other))
        };
        let (mut names, mut bytes) = (BTreeSet::new(), 0);
        for root in roots {
            let entries =
                WalkDir::new(top.join(root)).follow_links(true).into_iter().filter_entry(belongs);
            for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
                if names.insert(entry.path().strip_prefix(top)?.to_owned()) {
                    bytes += entry.metadata()?.len();
                }
                ensure!(
                    names.len() <= MOST_FILES && bytes <= MOST_BYTES,
                    "`{}` holds more than 20,000 files or 256 MiB",
                    top.display()
                );
            }
        }
        Ok(Files { top: top.to_owned(), names })
    }

    pub(super) fn digest(&self) -> Result<Digest> {
        let mut hasher = Sha256::new();
        for name in &self.names {
            hasher.update(slashed(name) + "\0");
            let length = read_chunks(&self.top.join(name), |chunk| hasher.update(chunk))?;
            hasher.update(length.to_le_bytes());
        }
        Ok(Digest::of(hasher))
    }

    /// Copies the files into `folder`, which appears only once it is complete.
    pub(super) fn keep(&self, folder: &Path) -> Result<()> {
        let staged = folder.with_file_name("partial");
        remove_tree(&staged)?;
        fs::create_dir_all(&staged)?;
        for name in &self.names {
            copy_file(&self.top.join(name), &staged.join(name))?;
        }
        remove_tree(folder)?;
        fs::rename(&staged, folder).with_context(|| format!("cannot make `{}`", folder.display()))
    }
}

pub(super) fn copy_file(from: &Path, to: &Path) -> Result<()> {
    // What is there may be read-only, or a link to a file of the user's.
    let _ = fs::remove_file(to);
    let copied = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::copy(from, to));
    copied
        .map(drop)
        .with_context(|| format!("cannot copy `{}` to `{}`", from.display(), to.display()))
}

/// Removes all but the newest copies in `folder`.
pub(super) fn forget_old(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut copies: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    copies.sort();
    for (_, copy) in copies.iter().rev().skip(COPIES_KEPT) {
        let _ = remove_tree(copy);
    }
}
