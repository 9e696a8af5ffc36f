//! One run, and the figures that are read from it.

use crate::run::Setting;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ordcheck_probe::__private::TIMERS_VARIABLE;
use ordcheck_probe::Snapshot;
use sha2::{Digest as _, Sha256};
use tempfile::TempDir;

use crate::perf::gate::callgrind;
use crate::perf::gate::cost::{Cost, PartKind, Parts, Span, Timing, charge};
use crate::perf::gate::digest::Digest;
use crate::perf::gate::judge::RunKind;
use crate::perf::gate::sources::Sources;
use crate::perf::launcher::run_launched;
use crate::report::Mode;
use crate::run::Run;
use crate::run::cases::Case;
use crate::run::generator::{Extras, Leftovers, Runner};

pub(super) struct Sample {
    pub run: Arc<Run>,
    leftovers: Leftovers,
    /// What callgrind left.
    pub folder: TempDir,
    /// Callgrind's total, or why there is none.
    pub instructions: Option<Result<u64>>,
}

impl Sample {
    pub(super) fn take(runner: &Runner, case: &Case, mode: Mode, kind: RunKind) -> Result<Self> {
        const SLOWDOWN_UNDER_VALGRIND: u32 = 200;
        let folder = runner.scratch().folder()?;
        let mut options = Extras::default();
        let (run, leftovers) = match kind {
            RunKind::Census => {
                options.env.push((TIMERS_VARIABLE.into(), "on".into()));
                run_launched(runner, case, mode, options)?
            }
            RunKind::Instructions => {
                options.prefix = callgrind::command_prefix(folder.path());
                options.env.extend(callgrind::padding());
                options.timeout = Some(case.timeout.saturating_mul(SLOWDOWN_UNDER_VALGRIND));
                runner.run_with(case, &Setting::new(mode), &options)?
            }
            RunKind::Timing => runner.run_with(case, &Setting::new(mode), &options)?,
        };
        let instructions = (kind == RunKind::Instructions)
            .then(|| Ok(callgrind::read_counts(folder.path(), None)?.0));
        Ok(Sample { run: run.into(), leftovers, folder, instructions })
    }

    pub(super) fn add_timing(&self, cost: &mut Cost, round: u32) {
        let exit = self.run.exit;
        cost.timings.push(Timing {
            round,
            cpu: exit.cpu.unwrap_or(exit.wall).as_secs_f64(),
            wall: exit.wall.as_secs_f64(),
        });
    }

    pub(super) fn add_census(&self, cost: &mut Cost, sources: &mut Sources) -> Result<()> {
        let exit = self.run.exit;
        let microseconds = exit.cpu.unwrap_or(exit.wall).as_micros() as u64;
        cost.cpu_time = Some(Span::with(cost.cpu_time, microseconds));
        cost.memory = exit.peak_memory.map(|bytes| Span::with(cost.memory, bytes));

        cost.output =
            Some(Digest::of(Sha256::new_with_prefix(self.run.output.digest().to_string())));

        let records = &self.run.records;
        cost.reached_a_check |= records.reached_a_check();
        if let Some((calls, work)) = records.calls().zip(records.work()) {
            let mut sites = Parts::new();
            for counts in records.sites.values() {
                let place = &counts.site.place;
                charge(
                    &mut sites,
                    sources.lasting_name(place),
                    counts.calls.saturating_add(counts.work),
                    Some(place.clone()),
                );
            }
            cost.parts.insert(PartKind::Site, sites);
            cost.check_work = Some(Span::with(cost.check_work, calls.saturating_add(work)));
        } else {
            // A count that only some runs give cannot be sampled further.
            cost.check_work = None;
        }

        let snapshot = Snapshot::read_records(self.leftovers.records.path())?;
        let statistics = snapshot.statistics.iter().map(|statistic| {
            let name = statistic.key();
            let span = Span::with(cost.statistics.get(&name).copied(), statistic.value);
            (name, span)
        });
        cost.statistics = statistics.collect();
        for phase in &snapshot.phases {
            let microseconds = (phase.cpu_seconds() * 1e6) as u64;
            let phases = cost.parts.entry(PartKind::Phase).or_default();
            // The fastest run is the one least disturbed.
            let least = phases
                .remove(&phase.name)
                .map_or(microseconds, |known| known.amount.min(microseconds));
            charge(phases, phase.name.clone(), least, None);
        }
        Ok(())
    }
}

/// Divides the instructions that callgrind left in `folder` among lines and functions.
pub(super) fn add_lines(cost: &mut Cost, folder: &Path, sources: &mut Sources) -> Result<()> {
    cost.parts.extend(callgrind::read_counts(folder, Some(sources))?.1);
    Ok(())
}
