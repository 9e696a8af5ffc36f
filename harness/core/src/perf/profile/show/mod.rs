//! A profile as sections, for every view.

mod case;
mod cells;
mod changes;

use serde::Serialize;

use super::{CaseProfile, Comparison};
use crate::report::{CommandReport, Detail, Section, plural};

/// What `cargo ordcheck profile` found.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct ProfileReport {
    /// One entry for each generator and input. In a comparison, the new side.
    pub(super) cases: Vec<CaseProfile>,
    /// Each old run against the new run that matches it.
    pub(super) comparisons: Vec<Comparison>,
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

    /// The comparisons if there are any, and otherwise each case.
    fn sections(&self, _: Detail) -> Vec<Section> {
        let top = self.top.unwrap_or(usize::MAX);
        if self.comparisons.is_empty() {
            self.cases.iter().map(|profile| case::section(profile, top)).collect()
        } else {
            self.comparisons.iter().map(|comparison| changes::section(comparison, top)).collect()
        }
    }
}
