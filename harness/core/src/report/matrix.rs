//! The table of cases by modes, as data.

use std::fmt;

use serde::Serialize;

use super::{Kind, Mode};

/// One row: a generator on one input, in one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct CaseReport {
    pub name: String,
    pub generator: String,
    /// Relative to the configuration file.
    pub input: Option<String>,
    pub variant: Option<String>,
    /// One for each mode that ran, in the order of [`Mode::ALL`].
    pub cells: Vec<Cell>,
    /// `None` if the output was compared with no golden.
    pub golden: Option<Verdict>,
}

impl CaseReport {
    /// The first failure in the row, or else [`Verdict::Pass`].
    pub(crate) fn verdict(&self) -> Verdict {
        let mut verdicts = self.cells.iter().map(|cell| cell.verdict).chain(self.golden);
        verdicts.find(|verdict| verdict.is_failure()).unwrap_or(Verdict::Pass)
    }
}

/// One case in one mode.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Cell {
    pub mode: Mode,
    pub verdict: Verdict,
    /// Over all seeds and repeats. Runs made to find a cause do not count.
    pub runs: u32,
    /// The mean wall time of a run.
    pub seconds: f64,
    /// The mean user and system time of a run, where the platform tells.
    pub cpu_seconds: Option<f64>,
    /// The time against `plain`: CPU time where it is known, and otherwise wall time.
    pub cost: Option<f64>,
    /// Checked calls in the first run, where the records tell.
    pub checks: Option<u64>,
    /// Comparisons made by audits in the first run.
    pub check_work: Option<u64>,
    pub seeds: Vec<u64>,
}

/// What a finding means for the command, and so how a cell went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    /// `[[allow]]` covers what was found.
    Allowed,
    /// What was found is in `ordcheck-known.toml`.
    Known,
    /// Not judged, because another run of the case crashed or was flaky.
    Skipped,
    Fail(Kind),
}

impl Verdict {
    pub(crate) const fn is_failure(self) -> bool {
        matches!(self, Verdict::Fail(_))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Pass => f.write_str("ok"),
            Verdict::Allowed => f.write_str("allowed"),
            Verdict::Known => f.write_str("known"),
            Verdict::Skipped => f.write_str("skipped"),
            Verdict::Fail(kind) => kind.fmt(f),
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What is known about how a generator was built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct BuildReport {
    pub generator: String,
    /// Whether cargo's messages prove each build's mode. They never do for a `command`.
    pub verified: bool,
    /// One phrase that says what was proved, or why nothing was.
    pub proof: String,
}
