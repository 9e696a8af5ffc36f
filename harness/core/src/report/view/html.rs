//! The report as one page that needs no script, no network and no other file.
//!
//! The templates escape every value. This file gives them text in which invisible characters have
//! been spelt out.

use std::collections::HashMap;

use anyhow::{Context, Result};
use askama::Template;

use super::facts::{self, Fact};
use super::source::{self, Quotation};
use super::{changes, matrix, outline, visible};
use crate::report::{
    Block, CaseReport, Detail, Finding, Kind, LineTag, Mode, Report, Section, Text, Tone, Verdict,
    count, plural,
};

const CONTEXT_LINES: usize = 3;
const MOST_FINDINGS_OF_A_KIND: usize = 200;

/// The page.
pub fn html(report: &Report) -> Result<String> {
    let selection = outline::select(&report.findings, MOST_FINDINGS_OF_A_KIND);
    let allowed = outline::select(&report.allowed, MOST_FINDINGS_OF_A_KIND).shown;
    let mut anchors = HashMap::new();
    for (index, finding) in selection.shown.iter().enumerate() {
        for run in &finding.occurrences {
            anchors.entry((run.case.as_str(), finding.kind)).or_insert(index + 1);
        }
    }
    let known = outline::select(&report.known, MOST_FINDINGS_OF_A_KIND).shown;
    let findings = selection.shown.into_iter().chain(allowed).chain(known);
    let page = Page {
        report,
        status: outline::status(report),
        cards: findings.map(|finding| Card::new(finding, report)).collect(),
        notes: selection.omissions.into_iter().chain(outline::notes(report)).collect(),
        modes: matrix::modes(report),
        has_goldens: matrix::has_goldens(report),
        anchors,
        sections: outline::sections(report, Detail::All),
    };
    page.render().context("cannot write the report as HTML")
}

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    report: &'a Report,
    status: Text,
    cards: Vec<Card<'a>>,
    notes: Vec<String>,
    modes: Vec<Mode>,
    has_goldens: bool,
    /// For each case and kind, the number of the first card that explains it.
    anchors: HashMap<(&'a str, Kind), usize>,
    sections: Vec<Section>,
}

impl Page<'_> {
    fn anchor(&self, case: &CaseReport, verdict: &Verdict) -> Option<usize> {
        let Verdict::Fail(kind) = verdict else { return None };
        self.anchors.get(&(case.name.as_str(), *kind)).copied()
    }

    /// Whether hiding the cases that passed would change the table.
    fn is_mixed(&self) -> bool {
        let failed = self.report.cases.iter().filter(|case| case.verdict().is_failure()).count();
        0 < failed && failed < self.report.cases.len()
    }
}

struct Card<'a> {
    finding: &'a Finding,
    level: Text,
    location: Option<String>,
    quotation: Option<Quotation>,
    facts: Vec<Fact>,
    stderr: Option<String>,
}

impl<'a> Card<'a> {
    fn new(finding: &'a Finding, report: &Report) -> Self {
        let tone = if report.is_fatal(finding) { Tone::Bad } else { Tone::Warning };
        let level = match &finding.allowed_because {
            Some(_) => Text::toned("allowed", Tone::Muted),
            None => Text::toned(finding.severity.to_string(), tone),
        };
        let stderr = finding.stderr.as_deref().filter(|stderr| !stderr.trim().is_empty());
        Self {
            finding,
            level,
            location: facts::location(finding),
            quotation: source::quote(finding, &report.root, CONTEXT_LINES),
            facts: facts::facts(finding),
            stderr: stderr.map(visible::lines),
        }
    }
}

impl Quotation {
    /// The marked line: before the mark, under it, and after it.
    fn marked_parts(&self) -> (&str, &str, &str) {
        let line = &self.lines[self.marked_line];
        (&line[..self.marked.start], &line[self.marked.clone()], &line[self.marked.end..])
    }
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Tone::Plain => "plain",
            Tone::Good => "good",
            Tone::Warning => "warning",
            Tone::Bad => "bad",
            Tone::Muted => "muted",
        }
    }
}

fn line_class(tag: &LineTag) -> &'static str {
    match tag {
        LineTag::Context => "context",
        LineTag::Removed => "removed",
        LineTag::Added => "added",
    }
}
