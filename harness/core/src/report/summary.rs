//! The report as a whole, and the exit status that follows from it.

use std::fmt::Debug;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::known::{Entry, FILE_NAME, Ledger};
use super::{
    BuildReport, CaseReport, Detail, Finding, PartlyChecked, Section, Severity, UnusedAllow, plural,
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
    pub(super) known: Vec<Finding>,
    /// The known findings that this run has shown to be gone.
    pub(super) fixed: Vec<Entry>,
    #[serde(skip)]
    pub(super) ledger: Ledger,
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

    /// Lists the known findings that are fixed, and under `--accept` brings their file up to date.
    /// It comes last, since it needs to know whether anything went wrong.
    pub fn settle_known(&mut self) {
        let Report { ledger, known, findings, allowed, .. } = &*self;
        let is_whole = self.problems.is_empty() && !self.failed;
        let settled = ledger.settle(known, findings.iter().chain(allowed), is_whole);
        let refused = findings.iter().filter(|finding| !ledger.can_hold(finding)).count();
        let (new, open) =
            (known.iter().filter(|it| !ledger.has(it)).count(), findings.len() - refused);
        if !ledger.accepts {
            if !settled.fixed.is_empty() {
                self.notes.push(format!("`--accept` drops what is fixed from `{FILE_NAME}`"));
            } else if open > 2 && ledger.is_empty() && ledger.extent.is_some() {
                self.notes
                    .push("`--accept` records these as known, so that only new ones fail".into());
            }
            self.fixed = settled.fixed;
            return;
        }

        let recorded = self.problems.is_empty().then(|| ledger.record(&settled));
        if let Some(Ok(())) = recorded {
            let (new, dropped) = (plural(new, "new finding"), settled.fixed.len());
            self.notes.push(format!("`{FILE_NAME}`: {new} recorded, and {dropped} dropped"));
            self.notes.extend((settled.unreached > 0).then(|| {
                let kept = plural(settled.unreached, "known finding");
                format!("{kept} kept, since this run skipped or only sampled what showed them")
            }));
            self.notes.extend((refused > 0).then(|| {
                let left = plural(refused, "finding");
                format!(
                    "{left} not recorded: `--accept` takes only faults of order that are proved"
                )
            }));
            self.fixed = settled.fixed;
            return;
        }
        let (old, new): (_, Vec<_>) = self.known.drain(..).partition(|it| self.ledger.has(it));
        self.known = old;
        self.findings.extend(new.into_iter().map(|it| Finding { allowed_because: None, ..it }));
        self.problems.extend(recorded.and_then(Result::err).map(|error| format!("{error:#}")));
        self.notes.push(format!("`{FILE_NAME}` was not changed"));
    }

    /// Puts a note in the place of each finding that another test shows. `other` is given its
    /// fingerprint, and names that test. The exit status stays.
    pub(crate) fn leave_to_others(&mut self, other: impl Fn(String) -> Option<String>) {
        self.failed |= self.findings.iter().any(|finding| self.is_fatal(finding));
        self.findings.retain(|finding| {
            let Some(test) = other(self.ledger.fingerprint(finding)) else { return true };
            self.notes.push(format!("it has the `{}` finding that `{test}` shows", finding.kind));
            false
        });
    }

    /// The findings that are neither allowed nor known, each fault once.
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
