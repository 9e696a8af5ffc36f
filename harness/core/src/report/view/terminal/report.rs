//! The whole report, part by part.

use super::style::{NOTE, style_of};
use super::{finding, sections};
use crate::report::view::{matrix, outline, visible};
use crate::report::{Detail, ExitStatus, Report};

const MOST_FINDINGS_OF_A_KIND: usize = 20;

/// Findings, then sections, then the matrix and one closing line. The problems are not included,
/// since they belong on stderr.
pub fn terminal(report: &Report, detail: Detail) -> String {
    let mut parts = findings_and_notes(report, detail);
    parts.extend(outline::sections(report, detail).iter().map(sections::section));
    if detail != Detail::Least {
        parts.extend(matrix::section(report, detail).iter().map(sections::section));
    }
    if detail != Detail::Least || report.exit_status() != ExitStatus::Success {
        parts.push(closing_line(report));
    }
    parts.join("\n")
}

/// The findings alone, for a test's failure message.
pub(crate) fn findings(report: &Report) -> String {
    findings_and_notes(report, Detail::Usual).join("\n")
}

fn findings_and_notes(report: &Report, detail: Detail) -> Vec<String> {
    let (most, allowed) = match detail {
        Detail::All => (usize::MAX, [&report.allowed[..], &report.known]),
        _ => (MOST_FINDINGS_OF_A_KIND, [&[][..]; 2]),
    };
    let selection = outline::select(&report.findings, most);
    let findings = allowed.into_iter().flatten().chain(selection.shown);
    let mut parts: Vec<String> = findings.map(|one| finding(one, &report.root)).collect();

    let mut notes = selection.omissions;
    if detail != Detail::Least {
        notes.extend(outline::notes(report));
    }
    let note = |text: &String| format!("{NOTE}note{NOTE:#}: {}\n", visible::lines(text));
    parts.extend((!notes.is_empty()).then(|| notes.iter().map(note).collect()));
    parts
}

fn closing_line(report: &Report) -> String {
    let status = outline::status(report);
    let style = style_of(status.tone).bold();
    let (command, tally) = (&report.command, outline::tally(report));
    format!("{style}ordcheck {command} {}{style:#}: {tally}\n", status.text)
}
