//! Workflow commands for GitHub Actions: annotations, and the step summary.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::RandomState;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::{resolved, slashed};

use super::{markdown, places, source, unstyled, visible};
use crate::report::{Finding, Report, UserLine};

/// GitHub shows no more annotations of a level in one step; the summary has the rest.
const MOST_OF_A_LEVEL: usize = 10;

/// GitHub drops a step's whole summary if it is larger.
const MAX_SUMMARY_BYTES: u64 = 1 << 20;

/// One line for each problem and finding. `checkout` is `GITHUB_WORKSPACE`, where it is set.
pub fn annotations(report: &Report, checkout: Option<&Path>) -> String {
    let repository = places::repository_root(&report.root, checkout);
    let problems = report.problems.iter().map(|problem| {
        format!("::error title=ordcheck::{}\n", escape_data(&visible::lines(problem)))
    });
    let (errors, warnings): (Vec<_>, Vec<_>) =
        kinds_in_turn(&report.findings).partition(|finding| report.is_fatal(finding));
    let annotated = |finding| annotation(report, finding, &repository);
    let errors = problems.chain(errors.into_iter().map(annotated)).take(MOST_OF_A_LEVEL);
    errors.chain(warnings.into_iter().map(annotated).take(MOST_OF_A_LEVEL)).collect()
}

/// The first finding of each kind, then the second of each, so that no kind hides the others.
fn kinds_in_turn(findings: &[Finding]) -> impl Iterator<Item = &Finding> {
    let (mut findings, mut counts) = (Vec::from_iter(findings), HashMap::new());
    findings.sort_by_cached_key(|finding| {
        let kind = (Reverse(finding.severity), finding.kind);
        (*counts.entry(kind).and_modify(|count| *count += 1).or_insert(0), kind)
    });
    findings.into_iter()
}

/// Wraps `text` so that the runner obeys none of the commands that a generator's output may hold.
pub fn shield_from_runner(text: &str) -> String {
    let holds_a_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
    if !unstyled(text).lines().any(holds_a_command) {
        return text.to_owned();
    }
    let token = format!("ordcheck-{:016x}", RandomState::new().hash_one(text));
    format!("::stop-commands::{token}\n{text}::{token}::\n")
}

/// Adds the report to the file that `GITHUB_STEP_SUMMARY` names, within the room that is left.
pub fn append_step_summary(report: &Report, path: &Path) -> Result<()> {
    let append = || {
        let mut file = File::options().append(true).create(true).open(path)?;
        let room = MAX_SUMMARY_BYTES.saturating_sub(file.metadata()?.len());
        file.write_all(markdown::summary(report, room as usize).as_bytes())
    };
    append().with_context(|| format!("cannot write the step summary `{}`", path.display()))
}

fn annotation(report: &Report, finding: &Finding, repository: &Path) -> String {
    let mut properties = Vec::new();
    let (path, line, column) = match &finding.user_line {
        Some(UserLine { place, path }) => {
            (Some(path.clone()), Some(place.line), Some(place.column).filter(|&column| column > 0))
        }
        None => (source::path_of(finding, &report.root), finding.line, finding.column),
    };
    let path = path.map(|path| resolved(&path));
    let file = path.as_deref().and_then(|path| path.strip_prefix(repository).ok());
    if let Some(file) = file {
        properties.push(format!("file={}", escape_property(&slashed(file))));
        properties.extend(line.map(|line| format!("line={line}")));
        properties.extend(column.map(|column| format!("col={column}")));
    }
    properties.push(format!("title=ordcheck {}", finding.kind));

    let lines = places::lines(finding, file.is_none() || finding.user_line.is_some());
    let level = if report.is_fatal(finding) { "error" } else { "warning" };
    format!("::{level} {}::{}\n", properties.join(","), escape_data(&lines.join("\n")))
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    visible::line(&escape_data(text)).replace(':', "%3A").replace(',', "%2C")
}
