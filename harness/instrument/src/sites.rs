//! The call sites of a finished build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Serialize;

use crate::record::{Record, UnitId};
use crate::site::{Site, SkippedUnit};

/// What was and was not instrumented.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sites {
    /// Each site once, in order. One that several crates compile is checked if any checks it.
    pub sites: Vec<Site>,
    /// Each skipped crate once, in order.
    pub skipped_units: Vec<SkippedUnit>,
    /// Why the build has std's own containers and `read_dir`, which nothing checks or shuffles.
    pub unchecked_containers: Option<String>,
}

impl Sites {
    /// What to tell the user, if the build has std's own containers.
    pub fn note_on_containers(&self) -> Option<String> {
        let reason = self.unchecked_containers.as_ref()?;
        Some(format!(
            "B-trees, heaps, hash tables and `read_dir` are neither checked nor shuffled: {reason}"
        ))
    }
}

pub(crate) fn collect(home: &Path, artifacts: impl IntoIterator<Item = impl AsRef<Path>>) -> Sites {
    let mut records: BTreeMap<UnitId, Record> =
        Record::load_all(home).map(|record| (record.unit.clone(), record)).collect();
    let mut pending: Vec<UnitId> =
        artifacts.into_iter().filter_map(|artifact| unit_of(artifact.as_ref(), &records)).collect();

    let mut found = Sites::default();
    while let Some(unit) = pending.pop() {
        if let Some(record) = records.remove(&unit) {
            pending.extend(record.dependencies);
            found.sites.extend(record.sites);
            found.skipped_units.extend(record.skipped);
            found.unchecked_containers = found.unchecked_containers.or(record.without_facade);
        }
    }
    // A checked site sorts before its skipped twin.
    found.sites.sort();
    found.sites.dedup_by(|a, b| a.identity() == b.identity());
    found.skipped_units.sort();
    found.skipped_units.dedup();
    found
}

fn unit_of(artifact: &Path, records: &BTreeMap<UnitId, Record>) -> Option<UnitId> {
    let unit = UnitId::of_artifact(artifact);
    if records.contains_key(&unit) {
        return Some(unit);
    }
    // Cargo links or copies a final artifact to a name without the hash.
    let extension = artifact.extension().unwrap_or_default();
    let same = |unit: &&UnitId| same_file(artifact, &unit.0.with_extension(extension));
    records.keys().find(same).cloned()
}

fn same_file(a: &Path, b: &Path) -> bool {
    let (Ok(first), Ok(second)) = (fs::metadata(a), fs::metadata(b)) else {
        return false;
    };
    first.len() == second.len()
        && (first.modified().ok() == second.modified().ok() || fs::read(a).ok() == fs::read(b).ok())
}
