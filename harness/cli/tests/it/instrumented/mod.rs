//! `cargo ordcheck test`, `nextest` and `run` on crates that know nothing of ordcheck.

mod corpus;
mod environment;
mod evidence;
mod fixes;
mod hash_order;
mod programs;
mod tests;
mod workspaces;

use serde_json::Value;

use crate::support::Project;

/// A package with no dependency on the library. `more` ends its manifest.
fn package(more: &str) -> Project {
    let manifest = format!(
        "[package]\nname = \"plain\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n[workspace]\n{more}"
    );
    Project::new().file("Cargo.toml", manifest)
}

/// Each finding in `report.json`, as `KIND FILE:LINE`, in order.
fn findings(project: &Project) -> Vec<String> {
    let describe =
        |finding: &Value| match (finding["kind"].as_str().unwrap(), finding["file"].as_str()) {
            (kind, Some(file)) => format!("{kind} {file}:{}", finding["line"]),
            (kind, None) => kind.to_owned(),
        };
    let report = project.json("report.json");
    let mut findings: Vec<String> =
        report["findings"].as_array().unwrap().iter().map(describe).collect();
    findings.sort();
    findings
}
