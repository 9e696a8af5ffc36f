//! Which call sites were found, checked and reached.

use crate::report::CommandReport;
use std::collections::HashSet;

use ordcheck_instrument::{Sites, SkippedUnit};
use serde::Serialize;

use crate::report::{Column, Detail, Place, Section, Table, Text, Tone, count, plural};
use crate::run::records::{self, Records};

/// What `test`, `nextest` and `run` add to a report.
#[derive(Debug, Serialize)]
pub(super) struct SitesReport {
    found: usize,
    checked: usize,
    reached: usize,
    skipped: usize,
    sites: Vec<SiteReport>,
    /// Crates that were compiled unchanged, whose sites are unknown.
    skipped_crates: Vec<SkippedUnit>,
    /// Why the build has std's own containers, if it has.
    unchecked_containers: Option<String>,
    /// The types of hash table that a loop went over.
    tables: Vec<String>,
    /// The seeds that ran.
    seeds: Vec<u64>,
}

#[derive(Debug, Serialize)]
struct SiteReport {
    #[serde(flatten)]
    site: ordcheck_instrument::Site,
    reached: bool,
}

impl SiteReport {
    fn place(&self) -> Place {
        Place { file: self.site.file.clone(), line: self.site.line, column: self.site.column }
    }
}

impl SitesReport {
    pub(super) fn new(sites: Sites, records: &Records, seeds: Vec<u64>) -> Self {
        // A process that crashed has left its findings, but no counts.
        let counted = records.sites.values().map(|counts| counts.site.place.clone());
        let reached: HashSet<Place> =
            counted.chain(records.findings.iter().filter_map(|found| found.place())).collect();
        let mut reports: Vec<_> =
            sites.sites.into_iter().map(|site| SiteReport { site, reached: false }).collect();
        for report in &mut reports {
            report.reached = report.site.skipped.is_none() && reached.contains(&report.place());
        }
        // The calls of containers are known only once they have run.
        let listed: HashSet<Place> = reports.iter().map(SiteReport::place).collect();
        let mut others: Vec<_> = records.sites.values().map(|counts| &counts.site).collect();
        others.retain(|site| !listed.contains(&site.place));
        others.sort_by_key(|site| &site.place);
        reports.extend(others.into_iter().map(|site| {
            let Place { file, line, column } = site.place.clone();
            let site = ordcheck_instrument::Site::seen_running(file, line, column, &site.operation);
            SiteReport { site, reached: true }
        }));
        let tables = records.unpromised.values().filter_map(|seen| seen.table.as_ref());
        let checked = reports.iter().filter(|report| report.site.skipped.is_none()).count();
        Self {
            found: reports.len(),
            checked,
            reached: reports.iter().filter(|report| report.reached).count(),
            skipped: reports.len() - checked,
            sites: reports,
            skipped_crates: sites.skipped_units,
            unchecked_containers: sites.unchecked_containers,
            tables: tables.filter(|table| table.looped).map(records::Table::short_name).collect(),
            seeds,
        }
    }

    /// What to try when a run has passed for want of anything to check.
    pub(super) fn advice(&self, has_deps: bool) -> Option<String> {
        let advice = match (self.found, self.checked, self.reached) {
            (0, ..) if has_deps => "this run reached no checked call",
            (0, ..) => "this run reached no checked call; `--deps` checks dependencies too",
            (_, 1.., 0) => "this run reached no checked call; `-v` lists them",
            _ => return None,
        };
        Some(advice.to_owned())
    }

    /// The counts, and at [`Detail::All`] each site with its reason.
    fn section(&self, detail: Detail) -> Section {
        let [found, checked, reached, skipped] =
            [self.found, self.checked, self.reached, self.skipped].map(|n| count(n as u64));
        let mut summary =
            format!("{found} found, {checked} checked, {reached} reached, {skipped} skipped");
        if !self.skipped_crates.is_empty() {
            summary += &format!("; {} left unchecked", plural(self.skipped_crates.len(), "crate"));
        }
        if detail != Detail::All && (self.skipped > 0 || !self.skipped_crates.is_empty()) {
            summary += " (`-v` says why)";
        }
        let mut section = Section::new("Sites").paragraph(summary);
        match self.seeds[..] {
            [] if !self.tables.is_empty() => {
                let tables = plural(self.tables.len(), "type");
                section = section.paragraph(format!(
                    "loops went over {tables} of hash table; `--shuffle 4` finds those whose order escapes"
                ));
            }
            [] => {}
            [seed] => section = section.paragraph(format!("shuffled with seed {seed}")),
            [first, .., last] => {
                section = section.paragraph(format!("shuffled with seeds {first} to {last}"))
            }
        }
        if detail == Detail::All { section.table(self.table()) } else { section }
    }

    fn table(&self) -> Table {
        let mut table = Table::new(["site", "method", "state"].map(Column::text));
        let skipped = |reason| Text::toned(format!("skipped: {reason}"), Tone::Warning);
        for report in &self.sites {
            let state = match &report.site.skipped {
                Some(reason) => skipped(reason),
                None if report.reached => Text::toned("reached", Tone::Good),
                None => "checked, not reached".into(),
            };
            table.row([
                report.place().to_string().into(),
                report.site.method.as_str().into(),
                state,
            ]);
        }
        for unit in &self.skipped_crates {
            table.row([
                format!("crate {} of {}", unit.name, unit.package).into(),
                "all".into(),
                skipped(&unit.reason),
            ]);
        }
        table
    }
}

impl CommandReport for SitesReport {
    fn json(&self) -> serde_json::Result<(&'static str, serde_json::Value)> {
        Ok(("instrumented", serde_json::to_value(self)?))
    }

    fn sections(&self, detail: Detail) -> Vec<Section> {
        if detail == Detail::Least { Vec::new() } else { vec![self.section(detail)] }
    }
}
