//! Runs cases one at a time, with timers on, and gathers what each run leaves.

use crate::run::process::Ending;
use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::write_atomically_with;
use ordcheck_probe::__private::{TIMERS_VARIABLE, TRACE_PREFIX, record_files};
use ordcheck_probe::Snapshot;

use super::saved::MAX_BYTES;
use super::{CaseProfile, Options, ProcessCost, RunProfile, SiteCost, advice, llvm};
use crate::perf::launcher::run_launched;
use crate::report::{Event, Finding, Mode, Reporter};
use crate::run::Run;
use crate::run::cases::{self, Case};
use crate::run::config::{Generator, Template};
use crate::run::generator::{Extras, Leftovers, Runner};
use crate::run::output::Part;
use crate::run::records::SiteCounts;

/// Profiles the cases that `names` picks. Faults and crashes on the way go into `report`.
pub(super) fn measure(
    runner: &Runner,
    names: &[String],
    options: &Options,
    reporter: &Reporter<'_>,
) -> Result<Vec<CaseProfile>> {
    let progress = reporter.progress;
    let mut cases = cases::select(&runner.config, names)?;
    for case in &mut cases {
        case.extra_args.extend(options.arguments.iter().map(Template::literal));
        // All building comes first, so that no compiler competes with a measurement.
        for mode in modes(&case.generator, options) {
            runner.build(&case.generator, mode, progress)?;
            progress(Event::Planned(1));
        }
    }

    let mut profiles = Vec::new();
    for case in &cases {
        let mut runs = Vec::new();
        for mode in modes(&case.generator, options) {
            let label = format!("{} under {mode}", case.name);
            progress(Event::Started(&label));
            let (run, leftovers) = run_launched(runner, case, mode, extras(options))?;
            // Having no output is no fault here, since `llc -o /dev/null` is how passes are timed.
            let failure =
                run.failure.clone().filter(|_| run.exit.ending != Ending::Exited(case.status));
            for finding in run.faults().chain(failure) {
                reporter
                    .add(Finding { occurrences: vec![case.occurrence(&run.setting)], ..finding });
            }
            let mut warnings = Vec::new();
            runs.push(
                read_run(case, &run, &leftovers, &mut warnings)
                    .with_context(|| format!("cannot profile {label}"))?,
            );
            warnings.iter().for_each(|warning| reporter.note(format!("{label}: {warning}")));
            if let Some(folder) = &options.trace
                && !keep_traces(case, mode, leftovers.records.path(), folder)?
            {
                reporter.note(format!(
                    "{label}: no trace, since it left none through `ordcheck-probe`"
                ));
            }
            progress(Event::Advanced(1));
        }
        profiles.push(CaseProfile { name: case.name.clone(), runs });
    }
    Ok(profiles)
}

/// The modes asked for, or else the generator's own. `shuffle` costs what `cached` does plus a
/// search for ties, so it runs only on request or when it is the only mode.
fn modes(generator: &Generator, options: &Options) -> Vec<Mode> {
    if !options.modes.is_empty() {
        return Mode::ALL.into_iter().filter(|mode| options.modes.contains(mode)).collect();
    }
    let mut modes = generator.modes();
    if modes.len() > 1 {
        modes.retain(|&mode| mode != Mode::Shuffle);
    }
    modes
}

fn extras(options: &Options) -> Extras {
    let timers = if options.trace.is_some() { "trace" } else { "on" };
    let env = vec![(TIMERS_VARIABLE.into(), timers.into())];
    Extras { env, keep_stderr: true, ..Extras::default() }
}

fn read_run(
    case: &Case,
    run: &Run,
    leftovers: &Leftovers,
    warnings: &mut Vec<String>,
) -> Result<RunProfile> {
    let mut profile = RunProfile::from_snapshot(whole_records(leftovers.records.path(), warnings)?);

    // LLVM's `-info-output-file=-` moves the tables to stdout.
    let stdout = run
        .output
        .parts
        .get(&Part::Stdout)
        .filter(|_| !case.generator.runs_package(run.setting.mode));
    let mut tables = llvm::Printed::default();
    for (name, stream) in [("stderr", leftovers.stderr.as_ref()), ("stdout", stdout)] {
        let Some(stream) = stream else { continue };
        if stream.size > MAX_BYTES {
            warnings.push(format!(
                "only the first {} MiB of {name} were searched for tables",
                MAX_BYTES >> 20
            ));
        }
        let printed = llvm::read(&String::from_utf8_lossy(&stream.head(MAX_BYTES)?));
        warnings.extend(printed.warnings.iter().map(|warning| format!("in {name}, {warning}")));
        tables.absorb(printed);
    }
    tables.add_to(&mut profile);

    if run.records.reached_a_check() && !run.records.is_complete() {
        warnings.push(
            "a process ended without counting its checks, so call sites are missing".to_owned(),
        );
    }
    profile.rank_sites(run.records.sites.values().map(site_cost).collect());
    profile.advice = advice::advise(run.setting.mode, &profile.sites);
    profile.mode = Some(run.setting.mode);
    profile.process = Some(ProcessCost {
        wall_seconds: run.exit.wall.as_secs_f64(),
        cpu_seconds: run.exit.cpu.map(|cpu| cpu.as_secs_f64()),
        peak_bytes: run.exit.peak_memory,
        check_work: run.records.work().filter(|_| run.setting.mode.runs_checks()),
    });
    Ok(profile)
}

/// The sum of the probe's records in a run's scratch folder, less those that are cut short.
fn whole_records(folder: &Path, warnings: &mut Vec<String>) -> Result<Snapshot> {
    loop {
        match Snapshot::read_records(folder) {
            Err(ordcheck_probe::Error::CutShort { path, .. }) => {
                let name = path.file_name().unwrap_or_default().display();
                warnings.push(format!(
                    "skipped the phases and statistics in `{name}`, which is cut short"
                ));
                ordcheck_files::remove_file(&path)?;
            }
            other => return Ok(other?),
        }
    }
}

fn site_cost(counts: &SiteCounts) -> SiteCost {
    let SiteCounts { ref site, calls, total_len, max_len, audits, work } = *counts;
    SiteCost {
        file: site.place.file.clone(),
        line: site.place.line,
        column: site.place.column,
        operation: site.operation.clone(),
        calls,
        total_len,
        max_len,
        audits,
        work,
        share: 0.0,
    }
}

/// Copies the trace of each of the run's processes into `folder`, and tells whether there was one.
fn keep_traces(case: &Case, mode: Mode, records: &Path, folder: &Path) -> Result<bool> {
    let stem =
        case.input.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    // The case's own name tells it apart; a long stem would only overflow the file's.
    let stem: String = stem.chars().take(32).collect();
    let traces = record_files(records, TRACE_PREFIX)?;
    for (index, trace) in traces.iter().enumerate() {
        let process = if index == 0 { String::new() } else { index.to_string() };
        let parts = [&case.file_name(), &*stem, mode.name(), &process];
        let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
        let mut trace = File::open(trace)?;
        let copy = |file: &mut File| io::copy(&mut trace, file).map(drop);
        write_atomically_with(&folder.join(name + ".json"), copy)?;
    }
    Ok(!traces.is_empty())
}
