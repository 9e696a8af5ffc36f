//! The one file format of coverage records and merged profiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::digest::digest;
use crate::{Error, files};

/// A record, which has one backend, or a merged profile.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CoverageFile {
    /// Counts by backend.
    pub backends: Vec<StoredBackend>,
}

/// One backend's definitions and their counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredBackend {
    /// The backend's name.
    pub backend: String,
    /// How many records the counts add up.
    pub records: u64,
    /// The definitions' files, as far as the recording process could find them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<StoredSource>,
    /// Every definition, used or not.
    pub definitions: Vec<StoredDefinition>,
}

/// A definition and its count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredDefinition {
    /// Its name, unique in its backend.
    pub name: String,
    /// The file that it is written in.
    pub file: String,
    /// Its line there.
    pub line: u32,
    /// A hash of its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// How often it was used.
    pub count: u64,
}

/// A file of definitions as it was when a record was made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StoredSource {
    /// Where it was found.
    pub path: String,
    /// A hash of its bytes.
    pub digest: String,
}

impl CoverageFile {
    /// Reads and validates a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file: Self = files::read_json(path)?;
        for StoredBackend { backend, definitions, .. } in &file.backends {
            let mut names = BTreeSet::new();
            if let Some(twice) = definitions.iter().find(|d| !names.insert(&d.name)) {
                let cause = format!("backend `{backend}` lists `{}` twice", twice.name);
                return Err(Error::malformed(path, cause));
            }
        }
        Ok(file)
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        files::to_json(self)
    }
}

impl StoredBackend {
    /// Adds the counts of `other`, read from `path`, unless it was made from other definitions.
    pub fn absorb(&mut self, other: &Self, path: &Path) -> Result<(), Error> {
        let counts = self.counts_in(other).map_err(|difference| other.stale(path, difference))?;
        for (definition, count) in self.definitions.iter_mut().zip(counts) {
            definition.count = definition.count.saturating_add(count);
        }
        self.records = self.records.saturating_add(other.records);
        Ok(())
    }

    /// The error for these counts, read from `path`, when the definitions have moved on.
    pub fn stale(&self, path: &Path, difference: String) -> Error {
        Error::Stale { path: path.to_owned(), backend: self.backend.clone(), difference }
    }

    /// The path of `source` today, if it no longer says what it did. One that was recorded in
    /// another checkout is sought by the definitions' own name for it.
    pub fn changed_copy(&self, source: &StoredSource) -> Option<String> {
        let now = StoredSource::find(&source.path).or_else(|| {
            let recorded = PathBuf::from(source.path.replace('\\', "/"));
            let files = self.definitions.iter().map(|definition| &definition.file);
            StoredSource::find(
                files.filter(|file| recorded.ends_with(file)).max_by_key(|file| file.len())?,
            )
        })?;
        (now.digest != source.digest).then_some(now.path)
    }

    /// The count that `other` has for each of our definitions, or how its definitions differ.
    fn counts_in(&self, other: &Self) -> Result<Vec<u64>, String> {
        let mut theirs: BTreeMap<_, _> = other.definitions.iter().map(|d| (&d.name, d)).collect();
        let count = |ours: &StoredDefinition| match theirs.remove(&ours.name) {
            Some(same) if same.digest == ours.digest => Ok(same.count),
            Some(_) => Err(format!("`{}` has changed", ours.name)),
            None => Err(format!("it lacks `{}`", ours.name)),
        };
        let counts = self.definitions.iter().map(count).collect::<Result<_, _>>()?;
        match theirs.keys().next() {
            Some(name) => Err(format!("`{name}` is gone")),
            None => Ok(counts),
        }
    }
}

impl StoredSource {
    /// Looks for `file` from the working folder upward, since cargo runs a test in its package's
    /// folder while `file!()` starts at the workspace's.
    pub(super) fn find(file: &str) -> Option<Self> {
        let start = std::env::current_dir().ok()?;
        // Not merely one that exists: opening a pipe would block.
        let path = start.ancestors().map(|dir| dir.join(file)).find(|path| path.is_file())?;
        let digest = digest(&files::read_bounded(&path).ok()?);
        Some(Self { digest, path: path.into_os_string().into_string().ok()? })
    }
}
