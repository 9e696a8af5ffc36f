//! Runs a case at its own speed, and reads what the system, the library and the probe counted.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ordcheck_files::remove_file;
use ordcheck_probe::__private::TIMERS_VARIABLE;
use ordcheck_probe::Snapshot;

use super::launcher::run_launched;
use super::{Measurement, ProcessCost, SiteCost};
use crate::report::Mode;
use crate::run::Run;
use crate::run::cases::Case;
use crate::run::generator::{Extras, Leftovers, Runner};

/// What the probe's timers record.
#[derive(Clone, Copy)]
pub(crate) enum Timers {
    Totals,
    /// Also a trace of every span.
    Trace,
}

pub(crate) struct MeasuredRun {
    pub run: Arc<Run>,
    pub measurement: Measurement,
    pub leftovers: Leftovers,
    /// A sentence for each of the probe's records that could not be read.
    pub warnings: Vec<String>,
}

/// Runs `case` once in `mode`. Nothing else should be running meanwhile.
pub(crate) fn measure(
    runner: &Runner,
    case: &Case,
    mode: Mode,
    timers: Timers,
) -> Result<MeasuredRun> {
    let timers = match timers {
        Timers::Totals => "on",
        Timers::Trace => "trace",
    };
    let env = vec![(TIMERS_VARIABLE.into(), timers.into())];
    let extras = Extras { env, keep_stderr: true, ..Extras::default() };
    let (run, leftovers) = run_launched(runner, case, mode, extras)?;

    let mut warnings = Vec::new();
    let snapshot = whole_records(leftovers.records.path(), &mut warnings)?;
    let mut measurement = Measurement::from_snapshot(snapshot);
    measurement.rank_sites(run.records.sites.values().map(SiteCost::from).collect());
    measurement.mode = Some(mode);
    measurement.process = Some(ProcessCost {
        wall_seconds: run.exit.wall.as_secs_f64(),
        cpu_seconds: run.exit.cpu.map(|cpu| cpu.as_secs_f64()),
        peak_bytes: run.exit.peak_memory,
        check_work: run.records.work().filter(|_| mode.runs_checks()),
    });
    Ok(MeasuredRun { run: Arc::new(run), measurement, leftovers, warnings })
}

/// The sum of the probe's records in `folder`, less those that are cut short.
fn whole_records(folder: &Path, warnings: &mut Vec<String>) -> Result<Snapshot> {
    loop {
        match Snapshot::read_records(folder) {
            Err(ordcheck_probe::Error::CutShort { path, .. }) => {
                let name = path.file_name().unwrap_or_default().display();
                warnings.push(format!(
                    "skipped the phases and statistics in `{name}`, which is cut short"
                ));
                remove_file(&path)?;
            }
            other => return Ok(other?),
        }
    }
}
