//! The sites to suspect when the checks' own calls change what a program does.

use std::cmp::Reverse;

use super::Records;
use crate::report::Finding;
use crate::support::listed;

impl Records {
    /// `finding`, at the one site whose checks made extra comparisons, or with a note of several.
    pub(crate) fn point_to_extra_calls(&self, mut finding: Finding) -> Finding {
        let mut sites: Vec<_> = self.sites.values().filter(|counts| counts.work > 0).collect();
        sites.sort_by_key(|counts| Reverse(counts.work));
        match sites[..] {
            [] => {}
            [only] => {
                finding = Finding { path: None, ..finding.at(&only.site.place) };
                finding.operation = Some(only.site.operation.clone());
                let note = "this is the only call whose checks made extra comparisons";
                finding.notes.push(note.to_owned());
            }
            _ => {
                let places = sites.iter().map(|counts| counts.site.place.to_string());
                finding.notes.push(format!("checks made extra comparisons at {}", listed(places)));
            }
        }
        finding
    }
}
