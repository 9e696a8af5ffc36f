//! Coverage as sections, for every view.

use super::{BackendCoverage, CoverageReport};
use crate::report::{BarChart, Column, Section, Table, Text, Tone, count, plural};
use crate::report::{CommandReport, Detail};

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
        [used]
            .into_iter()
            .chain(least.map(|least| format!("{} below {least}%", plural(under, "backend"))))
            .collect()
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
        for definition in &backend.unused {
            unused
                .row([definition.name.clone(), format!("{}:{}", definition.file, definition.line)]);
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
