//! The call sites of a finished build.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::record::{Record, UnitId};

/// A call of one of std's ordering methods.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// The file, as `Location::file` spells it.
    pub file: String,
    /// The line that the runtime reports, from 1. For a call in a macro's body, that is the line
    /// where the macro is used, and each use is a site.
    pub line: u32,
    /// The column that the runtime reports, from 1.
    pub column: u32,
    /// The method's name.
    pub method: String,
    /// The package that holds the call.
    pub package: String,
    /// The absolute path of the file in which the call is written.
    pub path: PathBuf,
    /// The line of `path` on which the method's name is written.
    pub written_line: u32,
    /// Why the call was left alone, or `None` if it is checked.
    pub skipped: Option<String>,
}

impl Site {
    fn identity(&self) -> impl PartialEq {
        let written = (&self.path, self.written_line);
        (&self.file, self.line, self.column, &self.method, written)
    }
}

/// A crate that was in scope but was compiled unchanged, so that its sites are unknown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedUnit {
    /// The package that holds the crate.
    pub package: String,
    /// The crate's name.
    pub name: String,
    /// Why it was left alone.
    pub reason: String,
    /// Whether it should have had checks, and adding them failed.
    pub is_failure: bool,
}

/// What was and was not instrumented.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sites {
    /// Each site once, in order. One that several crates compile is checked if any checks it.
    pub sites: Vec<Site>,
    /// Each skipped crate once, in order.
    pub skipped_units: Vec<SkippedUnit>,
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
