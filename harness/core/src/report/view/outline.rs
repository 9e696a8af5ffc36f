//! What a report says, in what order, whatever the medium.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::report::{
    Detail, ExitStatus, Finding, Kind, Report, Section, Severity, Text, Tone, count, duration,
    plural,
};

/// What the command itself adds to the report.
pub(super) fn sections(report: &Report, detail: Detail) -> Vec<Section> {
    report.own.as_ref().map(|own| own.sections(detail)).unwrap_or_default()
}

/// Remarks that fail nothing.
pub(super) fn notes(report: &Report) -> impl Iterator<Item = String> {
    let unused = report.unused_allows.iter().map(|allow| {
        format!(
            "the `[[allow]]` on line {} of the configuration matched nothing (`{}` in `{}`)",
            allow.config_line, allow.kind, allow.file,
        )
    });
    let fixed = report.fixed.iter().map(|entry| format!("fixed: {entry}"));
    fixed.chain(report.notes.iter().cloned()).chain(unused)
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
    shown.sort_by_key(|finding| (Reverse(finding.severity), finding.kind));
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
    let mut parts = Vec::from_iter(report.failure.clone());
    if !report.problems.is_empty() {
        parts.push(plural(report.problems.len(), "problem"));
    }
    if !report.cases.is_empty() {
        let passed = report.cases.iter().filter(|case| !case.verdict().is_failure()).count();
        let all = plural(report.cases.len(), "case");
        parts.push(format!("{} of {all} ok", count(passed as u64)));
    }
    let own = report.own.as_ref().map(|own| own.totals()).unwrap_or_default();
    // A profile or a coverage report has totals of its own, and does not look for faults.
    let looked_for_faults = own.is_empty() || !report.cases.is_empty();
    parts.extend(own);
    for severity in [Severity::Error, Severity::Warning] {
        match report.findings.iter().filter(|finding| finding.severity == severity).count() {
            0 => {}
            found => parts.push(plural(found, &severity.to_string())),
        }
    }
    if report.findings.is_empty() && looked_for_faults {
        parts.push(if report.known.is_empty() { "no findings" } else { "no new findings" }.into());
    }
    for (number, state) in [(report.known.len(), "known"), (report.fixed.len(), "fixed")] {
        parts.extend((number > 0).then(|| format!("{} {state}", count(number as u64))));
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
