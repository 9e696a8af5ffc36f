//! Taking, merging, storing and reading snapshots.

use std::cmp::Ordering;
use std::path::Path;
use std::sync::Mutex;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Error, files, lock, records};

/// Each gives what one part of the probe has measured so far.
static SOURCES: Mutex<Vec<fn() -> Snapshot>> = Mutex::new(Vec::new());

/// Makes `source` part of every snapshot, the one that is recorded at exit included.
pub(crate) fn add_source(source: fn() -> Snapshot) {
    let mut sources = lock(&SOURCES);
    if sources.is_empty() {
        records::at_exit(write_record);
    }
    sources.push(source);
}

fn write_record() {
    let snapshot = Snapshot::take();
    if !snapshot.is_empty() {
        records::write(records::SNAPSHOT_PREFIX, || snapshot.to_json());
    }
}

/// Far above any measurement, and low enough that no sum becomes infinite, which JSON cannot hold.
const MAX_SECONDS: f64 = 1e15;

/// What the timers and counters of all threads have measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// Each phase's exclusive cost, by descending wall time. Phases that share a name share a row.
    pub phases: Vec<PhaseTime>,
    /// The outermost phases, with inclusive costs, by descending wall time. It has up to 60 levels;
    /// a deeper phase is in `phases` alone.
    pub tree: Vec<PhaseNode>,
    /// The counters that are not zero, by group and then name.
    pub statistics: Vec<Statistic>,
}

/// The cost of a phase, summed over its calls and threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseTime {
    /// The phase's name.
    pub name: String,
    /// How often it was started, recursion included.
    pub calls: u64,
    /// CPU time in the program. On Unix systems other than Linux it includes the system time.
    #[serde(deserialize_with = "seconds")]
    pub user_seconds: f64,
    /// CPU time in the kernel.
    #[serde(deserialize_with = "seconds")]
    pub system_seconds: f64,
    /// Time on the clock.
    #[serde(deserialize_with = "seconds")]
    pub wall_seconds: f64,
    /// Comparisons made by ordcheck's audits.
    pub check_work: u64,
}

/// A phase at one place in the nesting. Recursive calls are folded into the outermost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseNode {
    /// Its cost, with that of the phases inside it.
    pub inclusive: PhaseTime,
    /// The phases started inside it, by descending wall time.
    pub children: Vec<PhaseNode>,
}

/// The value of one counter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistic {
    /// The part of the program that counts it.
    pub group: String,
    /// Its name in the group. A family's member has its key appended, as in `picks.Top.Stall`.
    pub name: String,
    /// What it counts.
    pub description: String,
    /// The count.
    pub value: u64,
}

impl Statistic {
    /// `group.name`, as in LLVM's `-stats-json`.
    pub fn key(&self) -> String {
        format!("{}.{}", self.group, self.name)
    }
}

impl PhaseTime {
    /// User and system time together.
    pub fn cpu_seconds(&self) -> f64 {
        self.user_seconds + self.system_seconds
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        let add = |sum: &mut f64, more: f64| *sum = (*sum + more).min(MAX_SECONDS);
        self.calls = self.calls.saturating_add(other.calls);
        add(&mut self.user_seconds, other.user_seconds);
        add(&mut self.system_seconds, other.system_seconds);
        add(&mut self.wall_seconds, other.wall_seconds);
        self.check_work = self.check_work.saturating_add(other.check_work);
    }

    fn slowest_first(&self, other: &Self) -> Ordering {
        other.wall_seconds.total_cmp(&self.wall_seconds)
    }
}

impl Snapshot {
    /// All that this process has measured so far. Measuring goes on.
    ///
    /// Running phases count up to now. For one that runs on another thread, the CPU time and
    /// check work count up to when that thread last started or stopped a timer.
    pub fn take() -> Self {
        let (mut snapshot, sources) = (Self::default(), lock(&SOURCES).clone());
        sources.into_iter().for_each(|source| snapshot.merge(source()));
        snapshot
    }

    /// Reads a file that holds [`to_json`](Self::to_json)'s text.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, cut short, malformed, of another version or over 256 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        files::read_json(path.as_ref())
    }

    /// The sum of the records that processes left in `folder`, their `ORDCHECK_REPORT_DIR`.
    /// It is empty if there are none.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, or [`read`](Self::read) fails on a record.
    pub fn read_records(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let mut sum = Self::default();
        for path in records::record_files(folder.as_ref(), records::SNAPSHOT_PREFIX)? {
            sum.merge(Self::read(path)?);
        }
        Ok(sum)
    }

    /// Whether no phase ran and nothing was counted.
    pub fn is_empty(&self) -> bool {
        self.phases.is_empty() && self.statistics.is_empty()
    }

    /// The exclusive cost of the phase called `name`, if it ran.
    pub fn phase(&self, name: &str) -> Option<&PhaseTime> {
        self.phases.iter().find(|phase| phase.name == name)
    }

    /// The value of a counter, which is zero if it was never used.
    pub fn statistic(&self, group: &str, name: &str) -> u64 {
        let found = self.statistics.iter().find(|s| s.group == group && s.name == name);
        found.map_or(0, |statistic| statistic.value)
    }

    /// Phases, tree and statistics as versioned JSON.
    pub fn to_json(&self) -> String {
        files::to_json(self)
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.phases.extend(other.phases);
        add_up(&mut self.phases, |a, b| a.name.cmp(&b.name), |sum, phase| sum.absorb(phase));
        self.phases.sort_by(PhaseTime::slowest_first);

        self.tree.extend(other.tree);
        add_up_tree(&mut self.tree);

        self.statistics.extend(other.statistics);
        add_up(
            &mut self.statistics,
            |a, b| (&a.group, &a.name).cmp(&(&b.group, &b.name)),
            |sum, statistic| sum.value = sum.value.saturating_add(statistic.value),
        );
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match f64::deserialize(deserializer)? {
        seconds @ 0.0..=MAX_SECONDS => Ok(seconds),
        other => Err(D::Error::custom(format!("{other:?} is not a time in seconds"))),
    }
}

/// Sorts `rows`, and folds each run of equal rows into its first.
fn add_up<T>(rows: &mut Vec<T>, order: fn(&T, &T) -> Ordering, add: fn(&mut T, &mut T)) {
    rows.sort_by(order);
    rows.dedup_by(|row, sum| {
        let same = order(row, sum).is_eq();
        if same {
            add(sum, row);
        }
        same
    });
}

fn add_up_tree(siblings: &mut Vec<PhaseNode>) {
    add_up(
        siblings,
        |a, b| a.inclusive.name.cmp(&b.inclusive.name),
        |sum, node| {
            sum.inclusive.absorb(&node.inclusive);
            sum.children.append(&mut node.children);
        },
    );
    siblings.sort_by(|a, b| a.inclusive.slowest_first(&b.inclusive));
    for node in siblings {
        add_up_tree(&mut node.children);
    }
}
