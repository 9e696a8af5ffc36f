//! All that a run wrote and that counts.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest as _, Sha256};
use walkdir::WalkDir;

use super::{Blob, BlobWriter, Digest};
use crate::config::Generator;
use crate::support::slashed;

const MOST_FILES: usize = 200_000;
/// Once an output is this large, further files go to disk however small they are.
const IN_MEMORY: u64 = 1 << 20;

/// A stream or a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Standard output.
    Stdout,
    /// A file, by its path under `{out}`.
    File(PathBuf),
    /// Standard error.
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
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The parts.
    pub parts: BTreeMap<Part, Blob>,
}

impl Output {
    /// An output that is only `stdout`.
    pub fn from_stdout(stdout: Blob) -> Self {
        let mut output = Output::default();
        output.add_stream(Part::Stdout, stdout);
        output
    }

    pub(super) fn add_stream(&mut self, part: Part, blob: Blob) {
        if blob.size > 0 {
            self.parts.insert(part, blob);
        }
    }

    /// Adds the files under `folder`. A link counts as the text of its target, and is not followed.
    pub(super) fn add_tree(
        &mut self,
        folder: &Path,
        generator: &Generator,
        scratch: &Path,
    ) -> Result<()> {
        let below = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let counts = |path: &Path| {
            !generator.ignore.iter().any(|pattern| pattern.matches_path_or_name(&below(path)))
        };
        let mut size = 0;
        let walk = WalkDir::new(folder).follow_root_links(false).min_depth(1);
        for entry in walk.into_iter().filter_entry(|entry| counts(entry.path())) {
            let entry = entry.context("cannot read the files under `{out}`")?;
            let blob = if entry.file_type().is_file() {
                let writer = BlobWriter::new(scratch, &generator.normalize);
                if size > IN_MEMORY { writer.on_disk() } else { writer }.read_file(entry.path())
            } else if entry.path_is_symlink() {
                let describe = |target: PathBuf| format!("symbolic link to {}\n", slashed(&target));
                std::fs::read_link(entry.path())
                    .map(|target| Blob::from_bytes(describe(target).into()))
            } else {
                continue;
            };
            let blob = blob.with_context(|| format!("cannot read `{}`", entry.path().display()))?;
            size += blob.size;
            self.parts.insert(Part::File(below(entry.path())), blob);
            ensure!(
                self.parts.len() <= MOST_FILES,
                "`{}` wrote more than {MOST_FILES} files",
                generator.name
            );
        }
        Ok(())
    }

    /// One digest of every part's name and bytes.
    pub fn digest(&self) -> Digest {
        let mut hasher = Sha256::new();
        for (part, blob) in &self.parts {
            hasher.update(format!("{part}\0{}\n", blob.digest));
        }
        Digest(hasher.finalize().into())
    }
}
