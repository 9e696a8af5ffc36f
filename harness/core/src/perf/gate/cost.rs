//! What one case costs in one mode. Measuring only writes these records; judging only reads them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use crate::report::Place;

/// The range of a figure that should be the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: u64,
    pub high: u64,
    pub runs: u32,
}

impl Span {
    /// Widens `span` to hold one more run.
    pub(super) fn with(span: Option<Span>, value: u64) -> Span {
        let Span { low, high, runs } = span.unwrap_or(Span { low: value, high: value, runs: 0 });
        Span { low: low.min(value), high: high.max(value), runs: runs + 1 }
    }

    pub(super) fn middle(self) -> f64 {
        (self.low as f64 + self.high as f64) / 2.0
    }

    pub(super) fn width(self) -> f64 {
        (self.high - self.low) as f64
    }
}

/// One timed run, in seconds. Runs of the same round were made next to each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub round: u32,
    pub cpu: f64,
    pub wall: f64,
}

/// A way to divide a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PartKind {
    /// Instructions by line of the project's own source, library calls included.
    Line,
    /// Instructions by symbol, callees excluded.
    Function,
    /// Checked calls and their audits' comparisons, by call site.
    Site,
    /// Microseconds by phase.
    Phase,
}

/// A share of a cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub amount: u64,
    /// Where it is in today's source. A baseline keeps no places.
    pub place: Option<Place>,
}

/// Parts by name. A line is named by its file and text, so that it is recognised after it moves.
pub(super) type Parts = BTreeMap<String, Part>;

/// Adds `amount` to the part `name`. Of two places with one name, the costlier stands for both.
pub(super) fn charge(parts: &mut Parts, name: String, amount: u64, place: Option<Place>) {
    let part = parts.entry(name).or_insert(Part { amount: 0, place: None });
    if amount > part.amount {
        part.place = place;
    }
    part.amount = part.amount.saturating_add(amount);
}

/// Everything measured of one case in one mode.
#[derive(Clone, Debug, Default)]
pub(super) struct Cost {
    pub instructions: Option<Span>,
    /// Peak resident bytes.
    pub memory: Option<Span>,
    /// Checked calls, plus the comparisons that their audits made.
    pub check_work: Option<Span>,
    pub statistics: BTreeMap<String, Span>,
    /// In the order of their rounds. Empty in a baseline.
    pub timings: Vec<Timing>,
    /// Microseconds of CPU time in the runs that gave `memory`.
    pub cpu_time: Option<Span>,
    pub parts: BTreeMap<PartKind, Parts>,
    pub output: Option<Digest>,
    pub reached_a_check: bool,
    /// Whether callgrind was tried and could not count this run.
    pub is_uncountable: bool,
}
