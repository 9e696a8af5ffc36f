//! Coverage as data, and as sections for every view.

use ordcheck_probe::__private::StoredBackend;
use serde::Serialize;

use crate::report::{
    BarChart, Column, CommandReport, Detail, Section, Table, Text, Tone, count, plural,
};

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
    pub backend: String,
    pub records: u64,
    pub used: usize,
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
    pub name: String,
    /// The file that it is written in, as the generator spelt it.
    pub file: String,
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
        let (backend, records) = (stored.backend.clone(), stored.records);
        Self { backend, records, used, total, percent, unused, hits }
    }
}

impl CommandReport for CoverageReport {
    fn json(&self) -> serde_json::Result<(&'static str, serde_json::Value)> {
        Ok(("coverage", serde_json::to_value(self)?))
    }

    fn totals(&self) -> Vec<String> {
        let sum = |of: fn(&BackendCoverage) -> usize| {
            count(self.backends.iter().map(of).sum::<usize>() as u64)
        };
        let used = format!("{} of {} definitions used", sum(|it| it.used), sum(|it| it.total));
        let under = self.backends.iter().filter(|backend| self.is_under(backend)).count();
        let least = self.fail_under.filter(|_| under > 0);
        let missed = least.map(|least| format!("{} below {least}%", plural(under, "backend")));
        [used].into_iter().chain(missed).collect()
    }

    /// Each backend's figure, then what each left unused.
    fn sections(&self, _: Detail) -> Vec<Section> {
        let mut chart = BarChart::new("Definitions used, by backend").full_scale(100.0);
        for backend in &self.backends {
            let tone = match backend.unused.len() {
                0 => Tone::Good,
                _ if self.is_under(backend) => Tone::Bad,
                _ => Tone::Plain,
            };
            chart.bar(&backend.backend, backend.percent, Text::toned(share(backend), tone));
        }
        let mut sections: Vec<Section> = self.backends.iter().map(|b| self.section(b)).collect();
        if !sections.is_empty() {
            sections.push(Section::new("Coverage").chart(chart));
        }
        sections
    }
}

impl CoverageReport {
    fn section(&self, backend: &BackendCoverage) -> Section {
        let (used, total) = (count(backend.used as u64), count(backend.total as u64));
        let records = plural(backend.records as usize, "record");
        let mut summary = format!("{}, from {records}.", share(backend));
        if let Some(least) = self.fail_under.filter(|_| self.is_under(backend)) {
            summary += &format!(" That is below the {least}% of `--fail-under`.");
        }
        let mut unused = Table::new(["Unused definition", "Defined at"].map(Column::text));
        for DefinitionUse { name, file, line, .. } in &backend.unused {
            unused.row([name.clone(), format!("{file}:{line}")]);
        }
        let title = format!("{}: {used} of {total} used", backend.backend);
        Section::new(title).paragraph(summary).table(unused)
    }
}

/// Rounded down, so that a figure never looks as if it met a limit that it missed.
fn share(backend: &BackendCoverage) -> String {
    let tenths = (backend.used * 1000).checked_div(backend.total).unwrap_or(1000);
    format!("{}.{}%", tenths / 10, tenths % 10)
}
