//! What one run cost. Saved profiles and the JSON report store all of it.

use std::collections::BTreeMap;

use ordcheck_probe::Snapshot;
use serde::{Deserialize, Serialize};

use crate::report::{Mode, Place};
use crate::run::records::SiteCounts;

/// What one run of a generator cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Measurement {
    /// The mode that it ran in, unless it was read from another tool's tables.
    pub mode: Option<Mode>,
    /// The whole process, if the harness ran it.
    pub process: Option<ProcessCost>,
    /// Its phases, with exclusive costs.
    pub phases: Vec<PhaseCost>,
    pub statistics: Vec<Count>,
    /// Its checked call sites, the costliest first.
    pub sites: Vec<SiteCost>,
    /// What to do about a site that dominates.
    pub advice: Option<String>,
    /// Its instructions by line, if it was also run under callgrind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted: Option<CountedLines>,
}

/// The instructions of one run. Those of std and of dependencies go to the line that asked for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CountedLines {
    pub instructions: u64,
    /// The project's own lines, the hottest first.
    pub lines: Vec<LineCost>,
    /// The flame graph. Each frame is followed by those that it leads to.
    pub frames: Vec<Frame>,
}

/// What a line cost, less the project's lines that it leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineCost {
    pub file: String,
    pub line: u32,
    /// The start of its source.
    pub text: String,
    pub instructions: u64,
}

/// A line, as it is reached through `depth` others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub depth: u32,
    #[serde(flatten)]
    pub line: LineCost,
}

impl Frame {
    /// Deeper frames are taken to be side by side at this depth.
    pub(crate) const DEEPEST: usize = 60;
}

impl LineCost {
    pub(crate) fn place(&self) -> Place {
        Place { file: self.file.clone(), line: self.line, column: 0 }
    }
}

/// What a whole process cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProcessCost {
    pub wall_seconds: f64,
    /// User and system time, where the platform tells.
    pub cpu_seconds: Option<f64>,
    /// Peak resident memory, where the platform tells.
    pub peak_bytes: Option<u64>,
    /// Comparisons made by audits, unless a process died before it could report them.
    pub check_work: Option<u64>,
}

/// What one phase cost, less the phases inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PhaseCost {
    /// The title of the LLVM table that it came from; none for the probe's phases. LLVM's tables
    /// overlap, so times add up only within one.
    pub table: Option<String>,
    pub name: String,
    /// How often it ran, which LLVM does not tell.
    pub calls: Option<u64>,
    /// Seconds on the clock, unless the table had no such column.
    pub wall_seconds: Option<f64>,
    /// User and system time.
    pub cpu_seconds: f64,
    /// Comparisons made by audits.
    pub check_work: u64,
    /// Columns that hold no time, such as LLVM's `Mem` and `Instr`, by heading.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_columns: BTreeMap<String, f64>,
}

/// One counter. LLVM's table has no names, and its JSON has no descriptions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Count {
    /// The part of the program that counts it.
    pub group: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub value: u64,
}

/// What the checks at one call site cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SiteCost {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The method that was called.
    pub operation: String,
    pub calls: u64,
    /// The sum of the lengths that it was called on.
    pub total_len: u64,
    /// The greatest length seen; sampled under `cached`.
    pub max_len: u64,
    /// How many calls audited their data.
    pub audits: u64,
    /// Comparisons made by those audits.
    pub work: u64,
    /// This site's part of the run's check work, from 0 to 1.
    pub share: f64,
}

impl Measurement {
    /// The phases and statistics that the probe measured.
    pub(crate) fn from_snapshot(snapshot: Snapshot) -> Self {
        let phases = snapshot.phases.into_iter().map(|phase| PhaseCost {
            calls: Some(phase.calls),
            wall_seconds: Some(phase.wall_seconds),
            cpu_seconds: phase.cpu_seconds(),
            check_work: phase.check_work,
            name: phase.name,
            ..PhaseCost::default()
        });
        let statistics = snapshot.statistics.into_iter().map(|statistic| Count {
            group: statistic.group,
            name: Some(statistic.name),
            description: Some(statistic.description),
            value: statistic.value,
        });
        Self { phases: phases.collect(), statistics: statistics.collect(), ..Self::default() }
    }

    /// Takes `sites` as this run's, gives each its share, and ranks them.
    pub(crate) fn rank_sites(&mut self, mut sites: Vec<SiteCost>) {
        let total: f64 = sites.iter().map(|site| site.work as f64).sum();
        for site in &mut sites {
            site.share = site.work as f64 / total.max(1.0);
        }
        sites.sort_by(|a, b| {
            let cost = (b.work, b.calls).cmp(&(a.work, a.calls));
            cost.then_with(|| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)))
        });
        self.sites = sites;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.phases.is_empty() && self.statistics.is_empty() && self.sites.is_empty()
    }

    /// The run's name as a column's heading.
    pub(crate) fn label(&self) -> &'static str {
        self.mode.map_or("measured", Mode::name)
    }
}

impl PhaseCost {
    /// The time that tables show: wall time if there is one.
    pub(crate) fn seconds(&self) -> f64 {
        self.wall_seconds.unwrap_or(self.cpu_seconds)
    }
}

impl Count {
    /// `group.Name`, or only the group if it has no name.
    pub(crate) fn key(&self) -> String {
        self.name.as_ref().map_or(self.group.clone(), |name| format!("{}.{name}", self.group))
    }
}

impl From<&SiteCounts> for SiteCost {
    fn from(counts: &SiteCounts) -> Self {
        let SiteCounts { calls, total_len, max_len, audits, work, .. } = *counts;
        let (Place { file, line, column }, operation) =
            (counts.site.place.clone(), counts.site.operation.clone());
        let share = 0.0;
        SiteCost { file, line, column, operation, calls, total_len, max_len, audits, work, share }
    }
}

impl SiteCost {
    /// Whether std made the call, as for `collect`. Such a site stands for all its callers.
    pub(crate) fn is_through_std(&self) -> bool {
        let file = self.file.replace('\\', "/");
        // The second spelling is that of a toolchain with the `rust-src` component.
        file.starts_with("/rustc/") || file.contains("/rustlib/src/rust/library/")
    }

    pub(crate) fn place(&self) -> String {
        if self.is_through_std() {
            return "(any call through std)".to_owned();
        }
        format!("{}:{}:{}", self.file, self.line, self.column)
    }

    pub(crate) fn mean_len(&self) -> u64 {
        (self.total_len as f64 / self.calls.max(1) as f64).round() as u64
    }
}
