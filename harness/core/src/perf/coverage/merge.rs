//! Adds up records by backend.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ordcheck_probe::__private::{CoverageFile, StoredBackend, StoredSource};
use ordcheck_probe::Error;

/// The sum of some records, and those that could not be added.
#[derive(Default)]
pub(super) struct Merged {
    /// By name, with definitions by file and line. A backend with a stale record is left out.
    pub(super) profile: CoverageFile,
    pub(super) cut_short: Vec<PathBuf>,
    pub(super) stale: Vec<(PathBuf, Error)>,
}

/// Merges the backends in `paths` that `is_wanted` picks.
///
/// A record is stale if a file of its definitions has changed since, or if its definitions are
/// not those of the backend's newest record.
pub(super) fn merge(
    mut paths: Vec<PathBuf>,
    mut is_wanted: impl FnMut(&str) -> bool,
) -> Result<Merged> {
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let mut merged = Merged::default();
    let mut sums = Sums::default();
    let mut refused = BTreeSet::new();
    for path in paths {
        let file = match CoverageFile::read(&path) {
            Err(Error::CutShort { .. }) => {
                merged.cut_short.push(path);
                continue;
            }
            other => other?,
        };
        for backend in file.backends.into_iter().filter(|stored| is_wanted(&stored.backend)) {
            let name = backend.backend.clone();
            if let Err(error) = sums.add(backend, &path) {
                refused.insert(name);
                merged.stale.push((path.clone(), error));
            }
        }
    }
    merged.cut_short.sort();
    merged.stale.sort_by(|a, b| a.0.cmp(&b.0));

    for mut sum in sums.by_backend.into_values().filter(|sum| !refused.contains(&sum.backend)) {
        // These are paths of one machine, and a merged profile is meant to be committed.
        sum.sources.clear();
        sum.definitions.sort_by(|a, b| (&a.file, a.line, &a.name).cmp(&(&b.file, b.line, &b.name)));
        merged.profile.backends.push(sum);
    }
    Ok(merged)
}

#[derive(Default)]
struct Sums {
    by_backend: BTreeMap<String, StoredBackend>,
    changed: BTreeMap<StoredSource, Option<String>>,
}

impl Sums {
    fn add(&mut self, record: StoredBackend, path: &Path) -> Result<(), Error> {
        for source in &record.sources {
            let changed = self.changed.entry(source.clone());
            if let Some(file) = changed.or_insert_with(|| record.changed_copy(source)) {
                return Err(record.stale(path, format!("`{file}` has changed since")));
            }
        }
        match self.by_backend.entry(record.backend.clone()) {
            Entry::Occupied(mut sum) => sum.get_mut().absorb(&record, path),
            Entry::Vacant(place) => {
                place.insert(record);
                Ok(())
            }
        }
    }
}
