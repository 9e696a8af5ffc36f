//! Measures cases one at a time, and adds what only a profile shows: LLVM's tables and advice.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::write_atomically_with;
use ordcheck_probe::__private::{TRACE_PREFIX, record_files};

use super::saved::MAX_BYTES;
use super::{CaseProfile, Options, advice, lines, llvm};
use crate::perf::measure::{MeasuredRun, Timers, measure};
use crate::report::{Event, Finding, Mode, Reporter};
use crate::run::cases::{self, Case};
use crate::run::config::{Generator, Template};
use crate::run::generator::Runner;
use crate::run::output::Part;
use crate::run::process::Ending;

/// Profiles the cases that `names` picks. Faults and crashes on the way are reported.
pub(super) fn profile_cases(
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

    let timers = if options.trace.is_some() { Timers::Trace } else { Timers::Totals };
    let (mut profiles, mut finished) = (Vec::new(), Vec::new());
    for case in &cases {
        let mut runs = Vec::new();
        for mode in modes(&case.generator, options) {
            let label = format!("{} under {mode}", case.name);
            progress(Event::Started(&label));
            let mut measured = measure(runner, case, mode, timers)?;
            complete(case, mode, &mut measured)
                .with_context(|| format!("cannot profile {label}"))?;
            let MeasuredRun { run, measurement, leftovers, mut warnings } = measured;
            // Having no output is no fault here, since `llc -o /dev/null` is how passes are timed.
            let failure =
                run.failure.clone().filter(|_| run.exit.ending != Ending::Exited(case.status));
            for finding in run.faults().chain(failure) {
                reporter
                    .add(Finding { occurrences: vec![case.occurrence(&run.setting)], ..finding });
            }
            if let Some(folder) = &options.trace
                && !keep_traces(case, mode, leftovers.records.path(), folder)?
            {
                warnings.push("no trace, since it left none through `ordcheck-probe`".to_owned());
            }
            warnings.iter().for_each(|warning| reporter.note(format!("{label}: {warning}")));
            if run.exit.ending == Ending::Exited(case.status) {
                finished.push((profiles.len(), runs.len()));
            }
            runs.push(measurement);
            progress(Event::Advanced(1));
        }
        profiles.push(CaseProfile { name: case.name.clone(), runs, ..CaseProfile::default() });
    }
    // These runs go side by side, so they come after all that are timed.
    lines::add_lines(runner, &cases, &mut profiles, finished, (options.lines, reporter))?;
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

/// Adds the tables that the run printed, the advice, and a warning for what is missing.
fn complete(case: &Case, mode: Mode, measured: &mut MeasuredRun) -> Result<()> {
    let MeasuredRun { run, measurement, leftovers, warnings } = measured;
    // LLVM's `-info-output-file=-` moves the tables to stdout.
    let stdout = run.output.parts.get(&Part::Stdout).filter(|_| !case.generator.runs_package(mode));
    let mut tables = llvm::Printed::default();
    for (name, stream) in [("stderr", leftovers.stderr.as_ref()), ("stdout", stdout)] {
        let Some(stream) = stream else { continue };
        if stream.size > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            warnings.push(format!("only the first {most} MiB of {name} were searched for tables"));
        }
        let printed = llvm::read(&String::from_utf8_lossy(&stream.head(MAX_BYTES)?));
        warnings.extend(printed.warnings.iter().map(|warning| format!("in {name}, {warning}")));
        tables.absorb(printed);
    }
    tables.add_to(measurement);
    if run.records.reached_a_check() && !run.records.is_complete() {
        warnings
            .push("a process ended without counting its checks, so call sites are missing".into());
    }
    measurement.advice = advice::advise(mode, &measurement.sites);
    Ok(())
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
