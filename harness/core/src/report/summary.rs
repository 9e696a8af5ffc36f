//! The report as a whole, and the exit status that follows from it.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;

use serde::Serialize;

use super::{BuildReport, CaseReport, Finding, Kind, Severity};
use crate::coverage::CoverageReport;
use crate::gate::GateReport;
use crate::instrumented::InstrumentedReport;
use crate::profile::ProfileReport;

/// The process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    /// All is well.
    Success = 0,
    /// An error finding, a difference, a failed test or program, or a regression.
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

/// Everything that one command found.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The version of the JSON format.
    pub version: u32,
    /// The verb, such as `compare`.
    pub command: String,
    /// The folder of the configuration file, or else of the workspace.
    #[serde(skip)]
    pub root: PathBuf,
    /// What is wrong, each fault once.
    pub findings: Vec<Finding>,
    /// Findings that `[[allow]]` covers.
    pub allowed: Vec<Finding>,
    /// `[[allow]]` entries that matched nothing in a run that could have told.
    pub unused_allows: Vec<UnusedAllow>,
    /// The matrix.
    pub cases: Vec<CaseReport>,
    /// How each generator was built.
    pub builds: Vec<BuildReport>,
    /// The goldens that `bless` looked at.
    pub blessed: Vec<Blessed>,
    /// Remarks that fail nothing.
    pub notes: Vec<String>,
    /// Why part of the job could not be done. Any makes the exit status 2.
    pub problems: Vec<String>,
    /// Whether something failed that is no finding, such as a test or `--fail-under`.
    pub failed: bool,
    /// Whether the gate could not decide.
    pub undecided: bool,
    /// Whether warnings fail the run.
    pub deny_warnings: bool,
    /// Wall time of the command, in seconds.
    pub seconds: f64,
    /// What `gate` adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<GateReport>,
    /// What `profile` adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<ProfileReport>,
    /// What `coverage` adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<CoverageReport>,
    /// What `test`, `nextest` and `run` add.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instrumented: Option<InstrumentedReport>,
}

impl Report {
    /// An empty report of the verb `command`.
    pub fn new(command: &str, root: impl Into<PathBuf>) -> Self {
        Report {
            version: 1,
            command: command.to_owned(),
            root: root.into(),
            findings: Vec::new(),
            allowed: Vec::new(),
            unused_allows: Vec::new(),
            cases: Vec::new(),
            builds: Vec::new(),
            blessed: Vec::new(),
            notes: Vec::new(),
            problems: Vec::new(),
            failed: false,
            undecided: false,
            deny_warnings: false,
            seconds: 0.0,
            gate: None,
            profile: None,
            coverage: None,
            instrumented: None,
        }
    }

    /// Adds a finding, or its occurrences to the same fault already seen. One with
    /// `allowed_because` set goes to `allowed`.
    pub fn add(&mut self, finding: Finding) {
        self.add_all([finding]);
    }

    /// As [`Report::add`] for each, in linear time however many files they are about.
    pub fn add_all(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let mut merged: Vec<Finding> = Vec::new();
        let mut by_file: HashMap<_, Vec<usize>> = HashMap::new();
        let known = mem::take(&mut self.findings).into_iter().chain(mem::take(&mut self.allowed));
        for finding in known.chain(findings) {
            let near = by_file.entry((finding.file.clone(), finding.line)).or_default();
            match near.iter().find(|&&index| merged[index].is_same_fault(&finding)) {
                Some(&index) => merged[index].occurrences.extend(finding.occurrences),
                None => {
                    near.push(merged.len());
                    merged.push(finding);
                }
            }
        }
        (self.allowed, self.findings) =
            merged.into_iter().partition(|finding| finding.allowed_because.is_some());
    }

    /// Whether `finding` fails this run.
    pub fn is_fatal(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Error || self.deny_warnings
    }

    /// The exit status: a job not done outranks a failure, which outranks an undecided gate.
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

/// An `[[allow]]` entry that matched nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct UnusedAllow {
    /// Its `kind`.
    pub kind: Kind,
    /// Its `file`.
    pub file: String,
    /// Its `line`.
    pub line: Option<u32>,
    /// The line of the configuration file on which it starts.
    pub config_line: u32,
}

/// What `bless` did to one golden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Blessed {
    /// The golden, relative to the configuration file.
    pub path: String,
    /// What happened to it.
    pub change: GoldenChange,
}

/// What happened to a golden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GoldenChange {
    /// It did not exist.
    Created,
    /// It held other bytes.
    Updated,
    /// It was right already.
    Unchanged,
    /// It belonged to no output.
    Removed,
}
