//! The report as SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::slashed;
use serde_json::{Value, json};

use super::places::{self, Mark};
use super::visible;
use crate::report::{Finding, Kind, Report};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT: &str = "%SRCROOT%";

/// One run, with a result for each new finding and a suppressed one for each known finding.
pub fn sarif(report: &Report) -> Result<String> {
    let repository = places::repository_root(&report.root, None);
    let findings = || report.findings.iter().chain(&report.known);
    let kinds = Vec::from_iter(findings().map(|finding| finding.kind).collect::<BTreeSet<_>>());
    let rules = kinds.iter().map(|&kind| {
        json!({
            "id": kind,
            "shortDescription": { "text": meaning(kind) },
            "fullDescription": { "text": meaning(kind) },
            "help": { "text": "The message has the proof, and a command that shows it again." },
        })
    });
    let problems = report
        .problems
        .iter()
        .map(|problem| json!({ "level": "error", "message": message(&visible::lines(problem)) }));
    let mut run = json!({
        "tool": { "driver": {
            "name": "ordcheck",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(rules),
        } },
        // A host keeps the results of each category apart, so one command closes none of another's.
        "automationDetails": { "id": format!("ordcheck/{}/", report.command) },
        "invocations": [{
            "executionSuccessful": report.problems.is_empty(),
            "exitCode": report.exit_status() as u8,
            "toolExecutionNotifications": Vec::from_iter(problems),
        }],
        "columnKind": "unicodeCodePoints",
    });
    if repository.is_absolute() {
        let uri = file_uri(&repository).trim_end_matches('/').to_owned() + "/";
        run["originalUriBaseIds"] = json!({ ROOT: { "uri": uri } });
    }
    // An empty list would say that all was looked at, and that every earlier result is fixed.
    if report.problems.is_empty() || findings().next().is_some() {
        let results = findings().enumerate().map(|(index, finding)| {
            let mut result = result(report, finding, &repository);
            result["ruleIndex"] = kinds.partition_point(|&kind| kind < finding.kind).into();
            if index >= report.findings.len() {
                let why = finding.allowed_because.as_deref().unwrap_or_default();
                result["suppressions"] =
                    json!([{ "kind": "external", "status": "accepted", "justification": why }]);
            }
            result
        });
        run["results"] = results.collect();
    }
    let log = json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] });
    Ok(serde_json::to_string_pretty(&log).context("cannot write the report as SARIF")? + "\n")
}

fn result(report: &Report, finding: &Finding, repository: &Path) -> Value {
    let related = Mark::related(finding, &report.root).into_iter().zip(1..);
    let related = related.map(|((mark, text), id)| {
        json!({ "id": id, "physicalLocation": location(&mark, repository), "message": message(&text) })
    });
    json!({
        "ruleId": finding.kind,
        "level": if report.is_fatal(finding) { "error" } else { "warning" },
        "message": message(&places::lines(finding, finding.user_line.is_some()).join("\n")),
        "locations": [{ "physicalLocation": location(&Mark::of(finding, &report.root), repository) }],
        "relatedLocations": Vec::from_iter(related),
        "partialFingerprints": { "ordcheck/v1": report.ledger.fingerprint(finding) },
    })
}

/// A viewer would make a link of `[text](target)`.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "] (") })
}

fn location(mark: &Mark, repository: &Path) -> Value {
    let file = match mark.path.strip_prefix(repository) {
        Ok(inside) => json!({ "uri": encoded(inside), "uriBaseId": ROOT }),
        Err(_) => json!({ "uri": file_uri(&mark.path) }),
    };
    let (start, end) = (mark.columns.start, mark.columns.end);
    let region = json!({ "startLine": mark.line, "startColumn": start, "endColumn": end });
    json!({ "artifactLocation": file, "region": region })
}

fn file_uri(path: &Path) -> String {
    format!("file:///{}", encoded(path).trim_start_matches('/'))
}

fn encoded(path: &Path) -> String {
    let byte = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    slashed(path).bytes().map(byte).collect()
}

fn meaning(kind: Kind) -> &'static str {
    match kind {
        Kind::Unsorted => "Data is not sorted as the call needs",
        Kind::Comparator => "A comparison breaks a law of ordering",
        Kind::InconsistentTraits => "Two of a type's comparison and hashing traits disagree",
        Kind::MutatedKey => "A key changed while it was in a container",
        Kind::TieDependence => "A result depends on the order of ties",
        Kind::HashOrder => "A result depends on the order of a hash table",
        Kind::DirOrder => "A result depends on the order in which a folder is listed",
        Kind::SideEffect => "The checks themselves change a result",
        Kind::Nondeterministic => "A result differs from run to run",
        Kind::GoldenMismatch => "An output differs from its golden",
        Kind::GoldenMissing => "An output has no golden",
        Kind::GoldenOrphaned => "A golden belongs to no input",
        Kind::Crash => "A generator failed",
        Kind::Timeout => "A generator did not finish in time",
        Kind::Regression => "A program costs more than the gate allows",
    }
}
