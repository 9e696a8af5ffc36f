//! Short ways to make a generator and to read what was found.

use serde_json::Value;

use crate::support::{Outcome, Project};

/// A project whose generator `g` is this `sh` script, with more keys.
pub(super) fn script(body: &str, keys: &str) -> Project {
    Project::new()
        .script("gen", body)
        .config(&format!("[[generator]]\nname = 'g'\ncommand = ['./gen']\n{keys}"))
}

/// The JSON report of a command that must exit with `status`.
#[track_caller]
pub(super) fn report(project: &Project, words: &str, status: i32) -> Value {
    project.run(&format!("{words} --json report.json")).exits(status);
    project.json("report.json")
}

pub(super) fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().unwrap()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

/// The one finding of a failing `compare`, which must be of `kind`.
#[track_caller]
pub(super) fn only_finding(project: &Project, kind: &str) -> Value {
    let report = report(project, "compare", 1);
    let [finding] = findings(&report) else { panic!("{:#}", report["findings"]) };
    assert_eq!(finding["kind"], kind, "{finding:#}");
    assert!(finding["file"].is_string() && finding["line"].is_u64(), "{finding:#}");
    finding.clone()
}

/// As [`only_finding`], and its own command must show it again at the same place.
#[track_caller]
pub(super) fn reproducible(project: &Project, kind: &str) -> Value {
    let finding = only_finding(project, kind);
    let command = format!("{} --json again.json", text(&finding["reproduce"]));
    Outcome::of(project.command("sh").args(["-c", &command])).exits(1);
    let again = &project.json("again.json")["findings"][0];
    assert_eq!(
        [&again["kind"], &again["file"], &again["line"]],
        [&finding["kind"], &finding["file"], &finding["line"]]
    );
    finding
}

/// The removed and added lines of a finding's diff, each with its sign.
pub(super) fn changes(finding: &Value) -> Vec<String> {
    let items = |value: &Value| value.as_array().unwrap().clone();
    let lines = items(&finding["diff"]["files"])
        .into_iter()
        .flat_map(|file| items(&file["hunks"]))
        .flat_map(|hunk| items(&hunk["lines"]));
    let signed = |line: Value| match text(&line["tag"]) {
        "removed" => Some(format!("-{}", text(&line["text"]))),
        "added" => Some(format!("+{}", text(&line["text"]))),
        _ => None,
    };
    lines.filter_map(signed).collect()
}

/// The verdicts of the first case, by mode.
pub(super) fn verdicts(report: &Value) -> Vec<&str> {
    report["cases"][0]["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| text(&cell["verdict"]))
        .collect()
}
