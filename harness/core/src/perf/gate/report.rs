//! What the gate decided, as data.

use serde::Serialize;

use crate::perf::growth::LineSeries;
use crate::perf::measure::PartKind;
use crate::report::{Mode, Place};

/// The gate's part of a report.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct GateReport {
    /// What regressions were measured against: the baseline's path, or a revision.
    pub(super) against: Option<String>,
    /// The baseline that was written.
    pub(super) saved: Option<String>,
    /// The version of valgrind, if it is installed.
    pub(super) valgrind: Option<String>,
    pub(super) checks: Vec<Check>,
    /// How the hot lines of each series grow.
    pub(super) lines: Vec<LineSeries>,
    /// Cases that differ from those of the baseline or the revision.
    pub(super) inputs: Vec<InputChange>,
    /// Cases that give other output than they did there, on the same input.
    pub(super) other_output: Vec<String>,
    /// Figures that could not be compared.
    pub(super) left_out: Vec<LeftOut>,
    /// The command that renews the baseline, where one was read.
    pub(super) renew: Option<String>,
    /// Whether a new baseline would bring back something that was not compared.
    pub(super) is_stale: bool,
    /// Questions that could not be put at all, a sentence each.
    pub(super) undecided: Vec<String>,
}

/// One figure held against one limit.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Check {
    pub question: Question,
    pub case: String,
    pub mode: Mode,
    /// What `before` was measured on, such as `plain` or `the baseline`.
    pub compared_with: String,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// For growth: the inputs by size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
    /// For a failure: what grew, the greatest growth first.
    pub causes: Vec<GrownPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Question {
    Overhead,
    Regression,
    Growth,
}

/// What is measured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "evidence", content = "statistic")]
pub(super) enum Metric {
    CheckWork,
    Statistic(String),
    Instructions,
    /// Seconds, from paired runs.
    CpuTime,
    /// Seconds, from paired runs.
    WallTime,
    /// Seconds, against those in the baseline.
    SavedTime,
    /// Bytes.
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Verdict {
    Pass,
    Fail,
    Undecided,
}

/// Two figures, their ratio, and what follows from it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Comparison {
    #[serde(flatten)]
    pub metric: Metric,
    pub verdict: Verdict,
    pub before: f64,
    pub after: f64,
    pub ratio: f64,
    /// The ratio's bounds: a confidence interval for times, and otherwise the extremes seen.
    pub low: f64,
    pub high: f64,
    /// The greatest ratio that passes.
    pub limit: f64,
    pub runs: u32,
}

/// Cases of growing size.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Series {
    /// The order that the work may have.
    pub order: String,
    pub is_stated: bool,
    /// The `k` of the `n^k` by which the work grows at the largest sizes, less any fixed cost.
    pub exponent: Option<f64>,
    /// A case that was left out, since it is far from the steep curve on which the others lie.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrelated: Option<String>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Point {
    pub case: String,
    pub size: u64,
    pub work: f64,
}

/// A part of the program that grew.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct GrownPart {
    pub kind: PartKind,
    pub name: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    /// `None` if the part is new, or was too small to be recorded.
    pub before: Option<u64>,
    /// The least that the baseline would have recorded, if it has no record of the part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_under: Option<u64>,
    pub after: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct InputChange {
    pub case: String,
    pub change: InputState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum InputState {
    New,
    Removed,
    Changed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct LeftOut {
    pub figures: String,
    pub reason: String,
}

impl InputState {
    pub(super) fn of(self, case: &str) -> InputChange {
        InputChange { case: case.to_owned(), change: self }
    }
}

impl GateReport {
    pub(super) fn leave_out(&mut self, figures: impl Into<String>, reason: impl Into<String>) {
        let left_out = LeftOut { figures: figures.into(), reason: reason.into() };
        if !self.left_out.contains(&left_out) {
            self.left_out.push(left_out);
        }
    }
}

#[cfg(test)]
impl Check {
    /// A regression of `case` under `cached`, from 100 to 300.
    pub(super) fn failed(case: &str, metric: Metric) -> Self {
        let comparison = Comparison {
            metric,
            verdict: Verdict::Fail,
            before: 100.0,
            after: 300.0,
            ratio: 3.0,
            low: 3.0,
            high: 3.0,
            limit: 2.0,
            runs: 2,
        };
        Check {
            question: Question::Regression,
            case: case.into(),
            mode: Mode::Cached,
            compared_with: "before".into(),
            comparison,
            series: None,
            causes: Vec::new(),
        }
    }
}
