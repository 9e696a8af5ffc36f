//! A profile as sections, for every view.

mod case;
mod changes;
mod parts;

pub(super) use parts::{percent, rounded};

use super::ProfileReport;
use crate::view::Section;

impl ProfileReport {
    /// The comparisons if there are any, and otherwise each case.
    pub(crate) fn sections(&self) -> Vec<Section> {
        let top = self.top.unwrap_or(usize::MAX);
        if self.comparisons.is_empty() {
            self.cases.iter().map(|profile| case::section(profile, top)).collect()
        } else {
            self.comparisons.iter().map(|comparison| changes::section(comparison, top)).collect()
        }
    }
}
