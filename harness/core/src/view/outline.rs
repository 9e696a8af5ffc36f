//! What a report says, in what order, whatever the medium.

use std::collections::BTreeMap;

use super::{Column, Section, Table, Text, Tone, count, duration, plural};
use crate::report::{ExitStatus, Finding, GoldenChange, Kind, Report, Severity};

/// How much of a report is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What is wrong, and what was asked for by name, such as a profile.
    Least,
    /// Everything, with long lists cut short.
    Usual,
    /// Everything.
    All,
}

/// The parts that the gate, the profiler and the others add.
pub(super) fn sections(report: &Report, detail: Detail) -> Vec<Section> {
    let mut sections = Vec::new();
    sections.extend(report.profile.iter().flat_map(|profile| profile.sections()));
    sections.extend(report.coverage.iter().flat_map(|coverage| coverage.sections()));
    if detail != Detail::Least {
        sections.extend(report.gate.iter().flat_map(|gate| gate.sections()));
        sections.extend(blessed(report));
        sections.extend(report.instrumented.iter().map(|sites| sites.section(detail)));
    }
    sections
}

fn blessed(report: &Report) -> Option<Section> {
    let mut table = Table::new([Column::text("change"), Column::text("golden")]);
    for golden in &report.blessed {
        let change = match golden.change {
            GoldenChange::Created => Text::toned("created", Tone::Good),
            GoldenChange::Updated => Text::toned("updated", Tone::Warning),
            GoldenChange::Removed => Text::toned("removed", Tone::Bad),
            GoldenChange::Unchanged => continue,
        };
        table.row([change, golden.path.as_str().into()]);
    }
    (!table.rows.is_empty()).then(|| Section::new("Goldens").table(table))
}

/// Remarks that fail nothing.
pub(super) fn notes(report: &Report) -> impl Iterator<Item = String> {
    let unused = report.unused_allows.iter().map(|allow| {
        format!(
            "the `[[allow]]` on line {} of the configuration matched nothing (`{}` in `{}`)",
            allow.config_line, allow.kind, allow.file,
        )
    });
    report.notes.iter().cloned().chain(unused)
}

/// Findings to show in full, and a sentence for each kind that has more.
pub(super) struct Selection<'a> {
    pub(super) shown: Vec<&'a Finding>,
    pub(super) omissions: Vec<String>,
}

/// Errors before warnings, and at most `most_of_a_kind` of each kind, so that a thousand missing
/// goldens cannot bury one unsorted slice.
pub(super) fn select(findings: &[Finding], most_of_a_kind: usize) -> Selection<'_> {
    let mut shown: Vec<&Finding> = findings.iter().collect();
    shown.sort_by_key(|finding| (finding.severity, finding.kind));
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    shown.retain(|finding| {
        let count = counts.entry(finding.kind).or_default();
        *count += 1;
        *count <= most_of_a_kind
    });
    let crowded = counts.into_iter().filter(|&(_, count)| count > most_of_a_kind);
    let omissions = crowded.map(|(kind, count)| {
        let more = plural(count - most_of_a_kind, &format!("more `{kind}` finding"));
        format!("{more} left out; `-v` and `--json` give them all")
    });
    Selection { shown, omissions: omissions.collect() }
}

/// The result in a word or two.
pub(super) fn status(report: &Report) -> Text {
    match report.exit_status() {
        ExitStatus::Success => Text::toned("passed", Tone::Good),
        ExitStatus::Failure => Text::toned("failed", Tone::Bad),
        ExitStatus::Unable => Text::toned("could not finish", Tone::Bad),
        ExitStatus::Undecided => Text::toned("could not decide", Tone::Warning),
    }
}

/// "7 of 8 cases ok, 1 error, 2 allowed, in 3.20s"
pub(super) fn tally(report: &Report) -> String {
    let mut parts = Vec::new();
    if !report.cases.is_empty() {
        let passed = report.cases.iter().filter(|case| !case.verdict().is_failure()).count();
        parts.push(format!(
            "{} of {} ok",
            count(passed as u64),
            plural(report.cases.len(), "case")
        ));
    }
    parts.extend(report.profile.iter().map(|profile| plural(profile.cases.len(), "case")));
    if let Some(coverage) = &report.coverage {
        let used: u64 = coverage.backends.iter().map(|backend| backend.used as u64).sum();
        let total: u64 = coverage.backends.iter().map(|backend| backend.total as u64).sum();
        parts.push(format!("{} of {} definitions used", count(used), count(total)));
        let under = coverage.backends.iter().filter(|backend| coverage.is_under(backend)).count();
        if let Some(least) = coverage.fail_under.filter(|_| under > 0) {
            parts.push(format!("{} below {least}%", plural(under, "backend")));
        }
    }
    if !report.blessed.is_empty() {
        let changed = report.blessed.iter().filter(|one| one.change != GoldenChange::Unchanged);
        parts.push(format!("{} changed", plural(changed.count(), "golden")));
    }
    for severity in [Severity::Error, Severity::Warning] {
        match report.findings.iter().filter(|finding| finding.severity == severity).count() {
            0 => {}
            found => parts.push(plural(found, &severity.to_string())),
        }
    }
    if report.findings.is_empty() && report.profile.is_none() && report.coverage.is_none() {
        parts.push("no findings".to_owned());
    }
    if !report.allowed.is_empty() {
        parts.push(format!("{} allowed", count(report.allowed.len() as u64)));
    }
    if report.seconds > 0.0 {
        parts.push(format!("in {}", duration(report.seconds)));
    }
    parts.join(", ")
}

/// Splits running text at its backticks into pieces, each with whether it is code.
pub(super) fn code_spans(text: &str) -> Vec<(&str, bool)> {
    if text.matches('`').count() % 2 == 1 {
        return vec![(text, false)];
    }
    text.split('`').zip([false, true].into_iter().cycle()).collect()
}
