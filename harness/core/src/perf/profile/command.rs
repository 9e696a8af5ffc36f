//! `cargo ordcheck profile`, from its options to its report.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{CaseProfile, Options, ProfileReport, Source, comparison, lines, runs, saved};
use crate::perf::growth::line_findings;
use crate::perf::inputs::CasesByInput;
use crate::report::{Allows, Finding, Kind, Mode, Report, Reporter, Severity};
use crate::run::generator::Runner;
use crate::run::{Common, cases, locate_source};

/// Makes or reads a profile, and compares it with another if one is given.
pub fn profile(common: &Common<'_>, options: &Options) -> Result<Report> {
    let old = options.old.as_ref().map(|source| resolve(common, source)).transpose()?;
    let new = resolve(common, &options.new)?;
    // Files can be shown and compared without a configuration.
    let needs_runs = old.iter().chain([&new]).any(|source| matches!(source, Source::Run(_)));
    let runner =
        needs_runs.then(|| Runner::new(&common.config()?, &common.cargo_flags)).transpose()?;
    let reporter = match &runner {
        Some(runner) => common.reporter("profile", &runner.config),
        None => Reporter::new("profile", &Allows::default(), common.deny_warnings, common.progress),
    };
    let mut notes = Vec::new();
    let mut obtain = |source: &Source| match (source, &runner) {
        (Source::Run(names), Some(runner)) => {
            runs::profile_cases(runner, names, options, &reporter)
        }
        (Source::File(path), _) => load(path, &options.modes, &mut notes),
        _ => unreachable!("each source is resolved"),
    };
    // The old side goes first, since it may be unreadable, and `--save` may replace it.
    let old = old.as_ref().map(&mut obtain).transpose()?;
    let cases = obtain(&new)?;

    let growth = lines::growth(&cases);
    for finding in line_findings(&growth) {
        let case = cases.iter().find(|case| case.name == finding.occurrences[0].case);
        let file = finding.file.as_deref().zip(case);
        let path = file.and_then(|(file, case)| locate_source(file, &case.workspace));
        // A profile informs, and the gate fails.
        reporter.add(Finding { severity: Severity::Warning, path, ..finding });
    }
    let mut report = reporter.finish();
    report.notes.append(&mut notes);
    if let Some(path) = &options.save {
        if report.findings().iter().any(|it| matches!(it.kind, Kind::Crash | Kind::Timeout)) {
            let path = path.display();
            report.notes.push(format!("`{path}` was not written, since a run did not finish"));
        } else if let Err(error) = saved::save(path, &cases) {
            // The runs may have taken minutes, so they are still shown.
            report.problems.push(format!("{error:#}"));
        }
    }
    let comparisons = old.map(|old| comparison::compare(&old, &cases, &mut report.notes));
    let comparisons = comparisons.transpose()?.unwrap_or_default();
    report.own = Some(Box::new(ProfileReport { cases, comparisons, growth, top: options.top }));
    Ok(report)
}

/// Decides whether a [`Source::FileOrRun`] is a file or a run.
fn resolve(common: &Common<'_>, source: &Source) -> Result<Source> {
    let Source::FileOrRun(word) = source else { return Ok(source.clone()) };
    // A pipe from the shell's `<(..)` counts as a file, and a generator's folder does not.
    if Path::new(word).metadata().is_ok_and(|found| !found.is_dir()) {
        let names = CasesByInput::find(common).reading(Path::new(word));
        return Ok(if names.is_empty() { Source::File(word.into()) } else { Source::Run(names) });
    }
    let names = vec![word.clone()];
    let known = common.config().and_then(|config| cases::select(&config, &names));
    known.with_context(|| format!("`{word}` is not a file, so it was taken for a case"))?;
    Ok(Source::Run(names))
}

fn load(path: &Path, modes: &[Mode], notes: &mut Vec<String>) -> Result<Vec<CaseProfile>> {
    let mut cases = saved::load(path, notes)?;
    for case in &mut cases {
        case.runs.retain(|run| modes.is_empty() || run.mode.is_none_or(|it| modes.contains(&it)));
    }
    cases.retain(|case| !case.runs.is_empty());
    ensure!(!cases.is_empty(), "`{}` has no run in the modes asked for", path.display());
    Ok(cases)
}
