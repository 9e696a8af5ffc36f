//! One run, and the figures that are read from it.

use std::path::Path;

use anyhow::Result;
use ordcheck_probe::Snapshot;
use sha2::{Digest as _, Sha256};
use tempfile::TempDir;

use crate::gate::callgrind;
use crate::gate::cost::{Cost, PartKind, Parts, Span, Timing, charge};
use crate::gate::digest::Digest;
use crate::gate::judge::RunKind;
use crate::gate::launcher::{self, Usage};
use crate::gate::sources::Sources;
use crate::plan::Case;
use crate::report::Mode;
use crate::run::{Run, RunOptions, Runner};

const USAGE_FILE: &str = "usage";

pub(super) struct Sample {
    pub run: Run,
    /// What the launcher or callgrind left.
    pub folder: TempDir,
    /// Callgrind's total, or why there is none.
    pub instructions: Option<Result<u64>>,
}

impl Sample {
    pub(super) fn take(runner: &Runner, case: &Case, mode: Mode, kind: RunKind) -> Result<Self> {
        const SLOWDOWN_UNDER_VALGRIND: u32 = 200;
        let folder = tempfile::tempdir_in(runner.scratch())?;
        let record = folder.path().join(USAGE_FILE);
        let mut options = RunOptions::new(mode);
        match kind {
            RunKind::Census => {
                options.prefix = launcher::command_prefix(&record)?;
                options.env.push(("ORDCHECK_TIMERS".into(), "on".into()));
            }
            RunKind::Instructions => {
                options.prefix = callgrind::command_prefix(folder.path());
                options.env.extend(callgrind::padding());
                options.timeout = Some(case.timeout.saturating_mul(SLOWDOWN_UNDER_VALGRIND));
            }
            RunKind::Timing => {}
        }
        let run = runner.run(case, &options)?;
        if kind == RunKind::Census
            && !record.exists()
            && matches!(run.exit.ending, crate::process::Ending::Exited(_))
        {
            // The program could not be started. Without the launcher, the error points at its cause.
            runner.run(case, &RunOptions::new(mode))?;
            anyhow::bail!("cannot measure `{}`: {}", case.name, run.stderr_tail.trim());
        }
        let instructions = (kind == RunKind::Instructions)
            .then(|| Ok(callgrind::read_counts(folder.path(), None)?.0));
        Ok(Sample { run, folder, instructions })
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
        let usage = Usage::read(&self.folder.path().join(USAGE_FILE));
        let usage = usage.ok_or_else(|| anyhow::anyhow!("the launcher left no record"))?;
        cost.cpu_time = Some(Span::with(cost.cpu_time, usage.cpu_microseconds));
        cost.memory = usage.peak_memory.map(|bytes| Span::with(cost.memory, bytes));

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

        let snapshot = Snapshot::read_records(self.run.records_dir())?;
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
