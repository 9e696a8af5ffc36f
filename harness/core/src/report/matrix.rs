//! The table of cases by modes.

use std::fmt;

use serde::Serialize;

use super::{Kind, Mode};

/// One row: a generator on one input, in one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CaseReport {
    /// `GENERATOR[::INPUT][::VARIANT]`, unique in a configuration.
    pub name: String,
    /// The generator's name.
    pub generator: String,
    /// The input, relative to the configuration file.
    pub input: Option<String>,
    /// The variant's name.
    pub variant: Option<String>,
    /// One for each mode that was asked for, in the order of [`Mode::ALL`].
    pub cells: Vec<Cell>,
    /// How the output compares with its golden; `None` if it was compared with none.
    pub golden: Option<Verdict>,
}

impl CaseReport {
    /// The first failure in the row, or else [`Verdict::Pass`].
    pub fn verdict(&self) -> Verdict {
        let mut verdicts = self.cells.iter().map(|cell| cell.verdict).chain(self.golden);
        verdicts.find(|verdict| verdict.is_failure()).unwrap_or(Verdict::Pass)
    }
}

/// One case in one mode.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    /// The mode.
    pub mode: Mode,
    /// How it went.
    pub verdict: Verdict,
    /// How often it ran, over seeds and repeats. Runs made to find a cause do not count.
    pub runs: u32,
    /// Mean wall time of a run, in seconds.
    pub seconds: f64,
    /// Mean user and system time of a run, in seconds, where the platform tells.
    pub cpu_seconds: Option<f64>,
    /// Time against `plain`: CPU time where known, else wall time.
    pub cost: Option<f64>,
    /// Checked calls in the first run; `None` where the records do not tell.
    pub checks: Option<u64>,
    /// Comparisons made by audits in the first run.
    pub check_work: Option<u64>,
    /// The shuffle seeds that ran.
    pub seeds: Vec<u64>,
}

/// How a cell went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The same bytes as the baseline, and no error.
    Pass,
    /// Only findings that `[[allow]]` covers.
    Allowed,
    /// Not judged, because the baseline had already failed.
    Skipped,
    /// It failed, with a finding of this kind.
    Fail(Kind),
}

impl Verdict {
    /// Whether it fails the run.
    pub const fn is_failure(self) -> bool {
        matches!(self, Verdict::Fail(_))
    }

    /// `ok`, `allowed`, `skipped`, or the kind's name.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "ok",
            Verdict::Allowed => "allowed",
            Verdict::Skipped => "skipped",
            Verdict::Fail(kind) => kind.name(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// What is known about how a generator was built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BuildReport {
    /// The generator's name.
    pub generator: String,
    /// Whether cargo's messages prove each build's mode. Never so for a `command`.
    pub verified: bool,
    /// One phrase that says what was proved, or why nothing was.
    pub proof: String,
}
