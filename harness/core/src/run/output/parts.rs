//! All that a run wrote and that counts.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ordcheck_files::slashed;
use sha2::{Digest as _, Sha256};
use walkdir::WalkDir;

use super::{Blob, BlobWriter, Digest};
use crate::run::config::{Generator, Pattern};

const MOST_FILES: usize = 200_000;
/// Once an output is this large, further files go to disk however small they are.
const IN_MEMORY: u64 = 1 << 20;

/// A stream or a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Stdout,
    /// A file, by its path under `{out}`.
    File(PathBuf),
    Stderr,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Stdout => f.write_str("stdout"),
            Part::Stderr => f.write_str("stderr"),
            Part::File(path) => write!(f, "out/{}", slashed(path)),
        }
    }
}

/// The streams and files of one run, after its filters. An empty stream is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Output {
    pub parts: BTreeMap<Part, Blob>,
}

impl Output {
    /// An output that is only `stdout`.
    pub(crate) fn from_stdout(stdout: Blob) -> Self {
        let mut output = Output::default();
        output.add_stream(Part::Stdout, stdout);
        output
    }

    pub(crate) fn add_stream(&mut self, part: Part, blob: Blob) {
        if blob.size > 0 {
            self.parts.insert(part, blob);
        }
    }

    /// Adds the files under `folder`. A link counts as the text of its target, and is not followed.
    pub(crate) fn add_tree(
        &mut self,
        folder: &Path,
        generator: &Generator,
        scratch: &Path,
    ) -> Result<()> {
        // A generator may have put a link in the folder's place.
        if folder.is_symlink() {
            return Ok(());
        }
        let unreadable = || format!("cannot read what `{}` wrote under `{{out}}`", generator.name);
        let mut size = 0;
        for (name, kind) in list_tree(folder, &generator.ignore).with_context(unreadable)? {
            let path = folder.join(&name);
            let blob = if kind.is_symlink() {
                let describe = |target: PathBuf| format!("symbolic link to {}\n", slashed(&target));
                fs::read_link(&path).map(|target| Blob::from_bytes(describe(target).into()))
            } else {
                let writer = BlobWriter::new(scratch, &generator.normalize);
                if size > IN_MEMORY { writer.on_disk() } else { writer }.read_file(&path)
            };
            let blob = blob.with_context(|| format!("cannot read `{}`", path.display()))?;
            size += blob.size;
            self.parts.insert(Part::File(name), blob);
        }
        Ok(())
    }

    /// One digest of every part's name and bytes.
    pub(crate) fn digest(&self) -> Digest {
        let mut hasher = Sha256::new();
        for (part, blob) in &self.parts {
            hasher.update(format!("{part}\0{}\n", blob.digest));
        }
        hasher.into()
    }
}

/// The files and links under `folder` that are not ignored, by their paths from there. Too many are
/// refused before any is read.
pub(crate) fn list_tree(folder: &Path, ignore: &[Pattern]) -> Result<Vec<(PathBuf, FileType)>> {
    list_at_most(MOST_FILES, folder, ignore)
}

fn list_at_most(
    most: usize,
    folder: &Path,
    ignore: &[Pattern],
) -> Result<Vec<(PathBuf, FileType)>> {
    let below = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let counts = |path: &Path| !ignore.iter().any(|it| it.matches_path_or_name(&below(path)));
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|it| counts(it.path()))
    {
        let entry = entry?;
        if entry.file_type().is_file() || entry.file_type().is_symlink() {
            ensure!(found.len() < most, "there are more than {most} files");
            found.push((below(entry.path()), entry.file_type()));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_that_are_not_ignored_count_towards_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        for name in ["a", "sub/b", "sub/c.log"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let ignore = [Pattern::new("*.log").unwrap()];
        assert_eq!(list_at_most(2, folder.path(), &ignore).unwrap().len(), 2);
        let error = list_at_most(2, folder.path(), &[]).unwrap_err();
        assert_eq!(error.to_string(), "there are more than 2 files");
    }
}
