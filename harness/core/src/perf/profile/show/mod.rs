//! A profile as sections, for every view.

mod case;
mod cells;
mod changes;
mod lines;

use serde::Serialize;

use super::{CaseProfile, Comparison};
use crate::perf::growth::{LineSeries, line_section};
use crate::report::{CommandReport, Detail, Section, plural};

/// What `cargo ordcheck profile` found.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct ProfileReport {
    /// One entry for each generator and input. In a comparison, the new side.
    pub(super) cases: Vec<CaseProfile>,
    /// Each old run against the new run that matches it.
    pub(super) comparisons: Vec<Comparison>,
    /// How the hot lines of each series of `cases` grow.
    pub(super) growth: Vec<LineSeries>,
    /// How many rows each table shows, if not all.
    #[serde(skip)]
    pub(super) top: Option<usize>,
}

impl CommandReport for ProfileReport {
    fn json(&self) -> serde_json::Result<(&'static str, serde_json::Value)> {
        Ok(("profile", serde_json::to_value(self)?))
    }

    fn totals(&self) -> Vec<String> {
        vec![plural(self.cases.len(), "case")]
    }

    /// The comparisons if there are any, and otherwise each case and each series.
    fn sections(&self, _: Detail) -> Vec<Section> {
        let top = self.top.unwrap_or(usize::MAX);
        if self.comparisons.is_empty() {
            let growth = self.growth.iter().map(|series| line_section(series, top));
            self.cases.iter().map(|profile| case::section(profile, top)).chain(growth).collect()
        } else {
            self.comparisons.iter().map(|comparison| changes::section(comparison, top)).collect()
        }
    }
}
