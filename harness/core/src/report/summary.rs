//! The report as a whole, and the exit status that follows from it.

use std::fmt::Debug;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::{
    BuildReport, CaseReport, Detail, Finding, PartlyChecked, Section, Severity, UnusedAllow,
};

/// The process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Success = 0,
    /// An error finding, a failed test or program, or too little coverage.
    Failure = 1,
    /// The command could not do its job.
    Unable = 2,
    /// The gate could not decide.
    Undecided = 3,
}

impl From<ExitStatus> for std::process::ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

/// What one command adds to a report, such as the gate's figures.
pub(crate) trait CommandReport: Debug + Send {
    /// Its field in the JSON report, with the value.
    fn json(&self) -> serde_json::Result<(&'static str, Value)>;

    /// What the views for people show of it.
    fn sections(&self, detail: Detail) -> Vec<Section>;

    /// Its phrases in the closing line, such as "2 goldens changed".
    fn totals(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Everything that one command found. `docs/reference.md` describes the fields.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub(super) command: String,
    /// The folder of the configuration file, or else of the workspace.
    #[serde(skip)]
    pub(crate) root: PathBuf,
    pub(crate) findings: Vec<Finding>,
    pub(super) allowed: Vec<Finding>,
    pub(crate) unused_allows: Vec<UnusedAllow>,
    pub(crate) cases: Vec<CaseReport>,
    pub(crate) builds: Vec<BuildReport>,
    pub(super) partly_checked: Vec<PartlyChecked>,
    /// Remarks that fail nothing.
    pub(crate) notes: Vec<String>,
    /// Why part of the job could not be done.
    pub(crate) problems: Vec<String>,
    /// Whether something failed that is no finding, such as a test or `--fail-under`.
    pub(crate) failed: bool,
    /// What that was, as a phrase of the closing line.
    #[serde(skip)]
    pub(crate) failure: Option<String>,
    /// Whether the gate could not decide.
    pub(crate) undecided: bool,
    pub(super) deny_warnings: bool,
    pub(crate) seconds: f64,
    #[serde(skip)]
    pub(crate) own: Option<Box<dyn CommandReport>>,
}

impl Report {
    /// The report of a command that `error` ended.
    pub fn of_error(command: &str, error: &anyhow::Error) -> Self {
        let problems = vec![format!("{error:#}")];
        Report { command: command.to_owned(), problems, ..Report::default() }
    }

    /// Adds an error that came after the command's own work.
    pub fn add_problem(&mut self, error: &anyhow::Error) {
        self.problems.push(format!("{error:#}"));
    }

    /// The findings that no `[[allow]]` covers, each fault once.
    pub(crate) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether `finding`, which is not allowed, fails the command.
    pub(super) fn is_fatal(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Error || self.deny_warnings
    }

    /// Decides whether the command passed. Nothing else does.
    pub fn exit_status(&self) -> ExitStatus {
        if !self.problems.is_empty() {
            ExitStatus::Unable
        } else if self.failed || self.findings.iter().any(|finding| self.is_fatal(finding)) {
            ExitStatus::Failure
        } else if self.undecided {
            ExitStatus::Undecided
        } else {
            ExitStatus::Success
        }
    }
}
