//! Findings as the lines that `cargo build --message-format=json` prints, for editors.

use std::path::Path;

use cargo_metadata::Metadata;
use ordcheck_files::{resolved, slashed};
use serde_json::{Value, json};

use super::facts::{self, Role};
use super::places::Mark;
use super::{terminal, unstyled, visible};
use crate::report::{Finding, Report};

/// What a message's `rendered` field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rendering {
    /// One line, and not the whole finding.
    pub is_short: bool,
    pub is_coloured: bool,
}

/// One line for each problem and each new finding. `workspace` says which package each is in.
pub fn compiler_messages(report: &Report, workspace: Option<&Metadata>, how: Rendering) -> String {
    let root = resolved(workspace.map_or(&report.root, |it| it.workspace_root.as_std_path()));
    let problems = report.problems.iter().map(|problem| {
        let mut message = child("error", &visible::lines(problem));
        message["rendered"] = format!("error: {}\n", visible::lines(problem)).into();
        line(message, &root, workspace)
    });
    let findings = report.findings.iter().map(|finding| {
        let mark = Mark::of(finding, &report.root);
        line(diagnostic(report, finding, &mark, &root, how), &mark.path, workspace)
    });
    // The user's program has written to the same stream, and may not have ended its line.
    let is_mid_line = report.command == "run" && report.findings.len() + report.problems.len() > 0;
    is_mid_line.then(|| "\n".to_owned()).into_iter().chain(problems).chain(findings).collect()
}

fn diagnostic(
    report: &Report,
    finding: &Finding,
    mark: &Mark,
    root: &Path,
    how: Rendering,
) -> Value {
    let level = if report.is_fatal(finding) { "error" } else { "warning" };
    let related = Mark::related(finding, &report.root);
    let related = related.iter().map(|(mark, label)| span(mark, Some(label), root));
    let children = facts::facts(finding).into_iter().map(|fact| match fact.role {
        Role::Help => child("help", &fact.text),
        Role::Reproduce => child("help", &format!("reproduce: {}", fact.text)),
        Role::Proof | Role::Note => child("note", &fact.text),
    });
    let (kind, message) = (finding.kind, visible::line(&finding.message));
    let rendered = if how.is_short {
        let file = visible::line(&file_name(mark, root)).into_owned();
        format!("{file}:{}:{}: {level}[{kind}]: {message}\n", mark.line, mark.columns.start)
    } else {
        terminal::finding(finding, &report.root) + "\n"
    };
    json!({
        "$message_type": "diagnostic",
        "message": message,
        // An editor shows the part before `::` as the source, as it does for clippy.
        "code": { "code": format!("ordcheck::{kind}"), "explanation": null },
        "level": level,
        "spans": Vec::from_iter([span(mark, None, root)].into_iter().chain(related)),
        "children": Vec::from_iter(children),
        "rendered": if how.is_coloured { rendered } else { unstyled(&rendered) },
    })
}

fn child(level: &str, message: &str) -> Value {
    json!({
        "message": message, "code": null, "level": level, "spans": [], "children": [],
        "rendered": null,
    })
}

/// The span with no label is the primary one.
fn span(mark: &Mark, label: Option<&str>, root: &Path) -> Value {
    let Mark { line, text, columns, bytes, .. } = mark;
    json!({
        "file_name": file_name(mark, root),
        "byte_start": bytes.start, "byte_end": bytes.end,
        "line_start": line, "line_end": line,
        "column_start": columns.start, "column_end": columns.end,
        "is_primary": label.is_none(),
        "text": [{ "text": text, "highlight_start": columns.start, "highlight_end": columns.end }],
        "label": label,
        "suggested_replacement": null, "suggestion_applicability": null, "expansion": null,
    })
}

fn file_name(mark: &Mark, root: &Path) -> String {
    slashed(mark.path.strip_prefix(root).unwrap_or(&mark.path))
}

/// `message`, from the member and the target that are nearest to `file`.
fn line(message: Value, file: &Path, workspace: Option<&Metadata>) -> String {
    let packages = workspace.iter().flat_map(|workspace| &workspace.packages);
    let targets = packages.flat_map(|package| package.targets.iter().map(move |it| (package, it)));
    let nearest = targets.rev().max_by_key(|(_, target)| {
        let parts = target.src_path.as_std_path().iter().zip(file);
        parts.take_while(|(a, b)| a == b).count()
    });
    let (id, manifest, target) = match nearest {
        Some((package, target)) => (json!(package.id), json!(package.manifest_path), json!(target)),
        // A generator that is a command has no package, and readers refuse a message without one.
        None => {
            let target = json!({ "name": "ordcheck", "kind": ["bin"], "src_path": slashed(file) });
            (json!("ordcheck"), json!(""), target)
        }
    };
    // Scripts look for the reason at the start of the line, where cargo puts it.
    format!(
        "{{\"reason\":\"compiler-message\",\"package_id\":{id},\"manifest_path\":{manifest},\
         \"target\":{target},\"message\":{message}}}\n"
    )
}
