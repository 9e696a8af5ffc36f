//! Runs a case in a process of its own, and reads what it recorded.

use std::fs;
use std::process::Command;

use faults::Case;
use serde_json::Value;

/// What one run of a case left behind.
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    records: Vec<Value>,
}

impl Run {
    /// Runs the case on the library, with these `ORDCHECK_*` variables and no others.
    pub(crate) fn checked(case: &Case, settings: &[(&str, &str)]) -> Self {
        Self::new(&[case.name], settings)
    }

    /// Runs the case on std alone.
    pub(crate) fn plain(case: &Case) -> Self {
        Self::new(&[case.name, "--std"], &[])
    }

    fn new(arguments: &[&str], settings: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = std::env::var_os("NEXTEST_BIN_EXE_faults");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_faults").into()));
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("ORDCHECK_") {
                command.env_remove(name);
            }
        }
        for (name, value) in settings {
            command.env(format!("ORDCHECK_{name}"), value);
        }
        command.env("ORDCHECK_REPORT_DIR", folder.path());
        let output = command.args(arguments).output().unwrap();

        let mut records = Vec::new();
        for file in fs::read_dir(folder.path()).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            records.extend(text.lines().map(|line| line.parse::<Value>().unwrap()));
        }
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            records,
        }
    }

    /// The records with this name.
    pub(crate) fn records(&self, name: &str) -> Vec<&Value> {
        let named = self.records.iter().filter(|r| r["record"] == name);
        named.collect()
    }

    /// The findings whose severity is `error`.
    pub(crate) fn errors(&self) -> Vec<&Value> {
        let mut findings = self.records("finding");
        findings.retain(|finding| finding["severity"] == "error");
        findings
    }
}
