//! Coverage as data.

use ordcheck_probe::__private::StoredBackend;
use serde::Serialize;

/// What `cargo ordcheck coverage` found.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct CoverageReport {
    /// One entry for each backend, by name.
    pub(crate) backends: Vec<BackendCoverage>,
    /// The percentage that each backend had to reach.
    pub(crate) fail_under: Option<f64>,
    /// Records that were cut short, and so left out.
    pub(super) skipped: Vec<String>,
    /// Records that were made from other definitions. Their backends are left out.
    pub(super) stale: Vec<String>,
}

/// The merged records of one backend.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct BackendCoverage {
    /// The backend's name.
    pub backend: String,
    /// How many records were merged.
    pub records: u64,
    /// How many definitions some input used.
    pub used: usize,
    /// How many definitions there are.
    pub total: usize,
    /// `used` as a percentage of `total`; 100 if there are no definitions.
    pub percent: f64,
    /// The definitions that no input used, by file and line.
    pub unused: Vec<DefinitionUse>,
    /// The others, the most used first.
    pub hits: Vec<DefinitionUse>,
}

/// One definition, and how often it was used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct DefinitionUse {
    /// Its name.
    pub name: String,
    /// The file that it is written in, as the generator spelt it.
    pub file: String,
    /// Its line there.
    pub line: u32,
    /// Its uses over all records.
    pub count: u64,
}

impl CoverageReport {
    /// Whether `backend` misses `--fail-under`.
    pub(crate) fn is_under(&self, backend: &BackendCoverage) -> bool {
        self.fail_under.is_some_and(|least| backend.percent < least)
    }
}

impl From<&StoredBackend> for BackendCoverage {
    fn from(stored: &StoredBackend) -> Self {
        let all = stored.definitions.iter().map(|definition| DefinitionUse {
            name: definition.name.clone(),
            file: definition.file.clone(),
            line: definition.line,
            count: definition.count,
        });
        let (unused, mut hits): (Vec<_>, Vec<_>) =
            all.partition(|definition| definition.count == 0);
        hits.sort_by_key(|definition| std::cmp::Reverse(definition.count));
        let (used, total) = (hits.len(), stored.definitions.len());
        // Multiplying first keeps 29 of 100 at exactly 29.
        let percent = if total == 0 { 100.0 } else { used as f64 * 100.0 / total as f64 };
        Self {
            backend: stored.backend.clone(),
            records: stored.records,
            used,
            total,
            percent,
            unused,
            hits,
        }
    }
}
