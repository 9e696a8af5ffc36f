//! What one case costs in one mode, over all of its runs. `collect` writes it and `judge` reads it.

use std::collections::BTreeMap;

use crate::perf::measure::{MeasuredRun, PartKind, Parts, Sources, charge};
use crate::report::{Place, Severity};
use crate::run::output::Digest;

/// A baseline keeps the parts that hold at least one in so many of their kind's sum.
pub(super) const SAVED_PARTS: u64 = 100;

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
    /// A digest of the output, as the baseline holds it.
    pub output: Option<String>,
    pub reached_a_check: bool,
    /// Whether a run recorded an error, which must be known or allowed for its cost to be here.
    pub has_fault: bool,
    /// Whether callgrind was tried and could not count this run.
    pub is_uncountable: bool,
    /// Whether callgrind saw a process try to start another program.
    pub has_exec: bool,
    /// Whether `instructions` was saved in version 1, which is wrong for such a run.
    pub miscounts_exec: bool,
    /// Whether `parts` is from a baseline, which rounds them and drops the small ones.
    pub is_rounded: bool,
}

impl Cost {
    /// The most that a part of `kind` may have cost, if `parts` does not have it.
    pub(super) fn most_unrecorded(&self, kind: PartKind) -> u64 {
        let whole = match kind {
            PartKind::Line | PartKind::Function => self.instructions,
            PartKind::Site => self.check_work,
            PartKind::Phase => self.cpu_time,
        };
        let parts = self.parts.get(&kind).into_iter().flat_map(Parts::values);
        let smallest = parts.map(|part| part.amount).min();
        let most = whole.map(|whole| whole.high / SAVED_PARTS).or(smallest);
        most.filter(|_| self.is_rounded).unwrap_or(0)
    }

    /// Widens each figure to hold one more run.
    pub(super) fn add(&mut self, measured: &MeasuredRun, sources: &mut Sources) {
        let MeasuredRun { run, measurement, .. } = measured;
        let microseconds = run.exit.cpu.unwrap_or(run.exit.wall).as_micros() as u64;
        self.cpu_time = Some(Span::with(self.cpu_time, microseconds));
        self.memory = run.exit.peak_memory.map(|bytes| Span::with(self.memory, bytes));
        self.output = Some(Digest::of(run.output.digest().to_string()).short());
        self.reached_a_check |= run.records.reached_a_check();
        self.has_fault |= run.records.findings.iter().any(|it| it.severity == Severity::Error);

        // A count that only some runs give cannot be sampled further, so it is dropped.
        let work = run.records.calls().zip(run.records.work());
        self.check_work =
            work.map(|(calls, work)| Span::with(self.check_work, calls.saturating_add(work)));
        if work.is_some() {
            let mut sites = Parts::new();
            for site in &measurement.sites {
                let place = Place { file: site.file.clone(), line: site.line, column: site.column };
                let work = site.calls.saturating_add(site.work);
                charge(&mut sites, sources.lasting_name(&place), work, Some(place));
            }
            self.parts.insert(PartKind::Site, sites);
        }
        let statistics = measurement.statistics.iter().map(|count| {
            (count.key(), Span::with(self.statistics.get(&count.key()).copied(), count.value))
        });
        self.statistics = statistics.collect();

        for phase in &measurement.phases {
            let phases = self.parts.entry(PartKind::Phase).or_default();
            // The fastest run is the one least disturbed.
            let known = phases.remove(&phase.name).map_or(u64::MAX, |known| known.amount);
            charge(phases, phase.name.clone(), known.min((phase.cpu_seconds * 1e6) as u64), None);
        }
    }
}
