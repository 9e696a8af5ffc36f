//! Figures in words, for findings and tables alike.

use super::{Comparison, GrownPart, Metric};
use crate::perf::change::Change;
use crate::perf::measure::PartKind;
use crate::report::{count, duration, mebibytes};

impl Metric {
    pub(super) fn name(&self) -> &str {
        match self {
            Metric::CheckWork => "check work",
            Metric::Statistic(name) => name,
            Metric::Instructions => "instructions",
            Metric::CpuTime => "CPU time",
            Metric::WallTime => "wall time",
            Metric::SavedTime => "saved CPU time",
            Metric::Memory => "peak memory",
        }
    }

    /// Where the figures come from.
    pub(super) fn source(&self) -> &'static str {
        match self {
            Metric::CheckWork => "the library's counts",
            Metric::Statistic(_) => "the probe's statistics",
            Metric::Instructions => "callgrind",
            Metric::CpuTime | Metric::WallTime => "paired, interleaved timing",
            Metric::SavedTime => "the baseline's times",
            Metric::Memory => "peak memory",
        }
    }

    pub(super) fn figure(&self, value: f64) -> String {
        match self {
            Metric::CheckWork | Metric::Statistic(_) | Metric::Instructions => count(value as u64),
            Metric::CpuTime | Metric::WallTime | Metric::SavedTime => duration(value),
            Metric::Memory => mebibytes(value as u64),
        }
    }

    pub(super) fn is_paired(&self) -> bool {
        matches!(self, Metric::CpuTime | Metric::WallTime)
    }
}

/// A ratio, with enough digits to tell a pass from a failure at the tightest tolerance.
pub(super) fn times(ratio: f64) -> String {
    if ratio < 1.0995 { format!("{ratio:.3}×") } else { crate::report::ratio(ratio) }
}

impl Comparison {
    /// How the figures were obtained.
    pub(super) fn method(&self) -> String {
        let (runs, low, high) = (self.runs, times(self.low), times(self.high));
        let bounds = if low == high { times(self.ratio) } else { format!("{low} to {high}") };
        match &self.metric {
            Metric::CpuTime | Metric::WallTime => {
                format!("{runs} interleaved pairs of runs; 99.5% confidence interval {bounds}")
            }
            Metric::SavedTime => {
                format!("the fastest of {runs} runs, against the slowest in the baseline")
            }
            steady => format!("{}, {runs} runs: {bounds}", steady.source()),
        }
    }
}

impl PartKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            PartKind::Line => "line",
            PartKind::Function => "function",
            PartKind::Site => "call site",
            PartKind::Phase => "phase",
        }
    }

    pub(super) fn unit(self) -> &'static str {
        match self {
            PartKind::Line | PartKind::Function => "instructions",
            PartKind::Site => "check work",
            PartKind::Phase => "CPU time",
        }
    }

    pub(super) fn figure(self, amount: u64) -> String {
        match self {
            PartKind::Phase => duration(amount as f64 / 1e6),
            _ => count(amount),
        }
    }
}

impl GrownPart {
    pub(super) fn figure_before(&self) -> String {
        match (self.before, self.before_under) {
            (Some(amount), _) => self.kind.figure(amount),
            (None, Some(most)) => format!("under {}", self.kind.figure(most)),
            (None, None) => "none".to_owned(),
        }
    }

    pub(super) fn change(&self) -> Change<String> {
        let (before, after) = (self.before.map(|it| it as f64), Some(self.after as f64));
        Change { key: self.label(), before, after }
    }

    pub(super) fn label(&self) -> String {
        self.place.as_ref().map_or_else(|| self.name.clone(), ToString::to_string)
    }
}
