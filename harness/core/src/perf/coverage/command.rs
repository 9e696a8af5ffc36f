//! `cargo ordcheck coverage`, from its options to its report.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ordcheck_files::{slashed, write_atomically};

use super::merge::merge;
use super::report::{BackendCoverage, CoverageReport};
use crate::perf::inputs::CasesByInput;
use crate::report::{Allows, Diagnostic, Report, Reporter, plural, suggest};
use crate::run::generator::coverage::{records_under, store_of};
use crate::run::{Common, cases};

/// Every stale record is in the JSON; this many are spelt out.
const MOST_STALE_TOLD: usize = 10;

/// What to merge, and what to do with the result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Records, folders of them, generators and cases; by default every case.
    pub sources: Vec<PathBuf>,
    /// The backends to report; by default all.
    pub backends: Vec<String>,
    /// The percentage that each backend must reach.
    pub fail_under: Option<f64>,
    /// Where to write the merged profile.
    pub out: Option<PathBuf>,
}

/// Merges coverage records by backend.
pub fn coverage(common: &Common<'_>, options: &Options) -> Result<Report> {
    let reporter = Reporter::new("coverage", &Allows::default(), false, common.progress);
    let mut seen = BTreeSet::new();
    let merged = merge(find_records(common, options, &reporter)?, |backend| {
        seen.insert(backend.to_owned());
        options.backends.is_empty() || options.backends.iter().any(|name| name == backend)
    })?;
    if let Some(unknown) = options.backends.iter().find(|name| !seen.contains(*name)) {
        let error = Diagnostic::new(format!("no record is of a backend named `{unknown}`"));
        bail!(error.help(suggest(unknown, seen.iter().map(String::as_str))));
    }

    let coverage = CoverageReport {
        backends: merged.profile.backends.iter().map(BackendCoverage::from).collect(),
        fail_under: options.fail_under,
        skipped: merged.cut_short.iter().map(|path| slashed(path)).collect(),
        stale: merged.stale.iter().map(|(path, _)| slashed(path)).collect(),
    };
    let mut report = reporter.finish();
    let skipped = coverage.skipped.iter();
    report.notes.extend(skipped.map(|path| format!("skipped `{path}`, which is cut short")));
    let stale = merged.stale.iter().take(MOST_STALE_TOLD);
    report.problems.extend(stale.map(|(_, error)| error.to_string()));
    if !merged.stale.is_empty() {
        let remedy = "record again with `cargo ordcheck compare`, or into an empty folder";
        let records = plural(merged.stale.len(), "stale record");
        report.problems.push(format!("refused {records}; {remedy}"));
    } else if coverage.backends.is_empty() {
        report.problems.push("no record is whole, so there is nothing to merge".to_owned());
    } else if let Some(path) = &options.out {
        write_atomically(path, merged.profile.to_json().as_bytes())?;
    }
    report.failed = coverage.backends.iter().any(|backend| coverage.is_under(backend));
    report.own = Some(Box::new(coverage));
    Ok(report)
}

/// The files that `options` stands for, each once.
fn find_records(
    common: &Common<'_>,
    options: &Options,
    reporter: &Reporter<'_>,
) -> Result<Vec<PathBuf>> {
    let (mut paths, mut names) = (Vec::new(), Vec::new());
    let by_input = LazyCell::new(|| CasesByInput::find(common));
    let identity = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let out = options.out.as_ref().map(identity);
    for source in &options.sources {
        let cases = by_input.reading(source);
        if !cases.is_empty() {
            names.extend(cases);
            continue;
        }
        // A generator often shares its name with its folder, which holds no records.
        let found = match source.metadata() {
            Ok(found) if found.is_dir() => {
                // The last merge may lie among its own records, which it would count twice.
                let mut records = records_under(source)?;
                records.retain(|path| Some(identity(path)) != out);
                records
            }
            Ok(_) => vec![source.clone()],
            Err(_) => Vec::new(),
        };
        if found.is_empty() {
            names.push(source.to_string_lossy().into_owned());
        }
        paths.extend(found);
    }
    if options.sources.is_empty() || !names.is_empty() {
        paths.extend(kept_by_compare(common, &names, reporter)?);
    }
    let distinct: BTreeMap<_, _> = paths.into_iter().map(|path| (identity(&path), path)).collect();
    Ok(distinct.into_values().collect())
}

/// The records of the cases that exist now, so that a deleted input stops counting.
fn kept_by_compare(
    common: &Common<'_>,
    names: &[String],
    reporter: &Reporter<'_>,
) -> Result<Vec<PathBuf>> {
    let planned = common.config().and_then(|config| Ok((cases::select(&config, names)?, config)));
    let (cases, config) = match names {
        [] => planned?,
        _ => planned
            .with_context(|| format!("found no coverage records at `{}`", names.join("`, `")))?,
    };

    let (mut paths, mut recording) = (Vec::new(), BTreeSet::new());
    let (mut never_run, mut silent) = (Vec::new(), Vec::new());
    for case in &cases {
        let store = store_of(&config, case);
        if !store.is_dir() {
            never_run.push(case);
            continue;
        }
        let records = records_under(&store)?;
        if records.is_empty() {
            silent.push(case);
        } else {
            recording.insert(&case.generator.name);
        }
        paths.extend(records);
    }
    if paths.is_empty() {
        let help = if never_run.is_empty() {
            "a generator records coverage through `ordcheck_probe::Definitions::recorder`"
                .to_owned()
        } else {
            format!("`{}` records them", config.command_line("compare", names))
        };
        bail!(Diagnostic::new("there are no coverage records").help(help));
    }
    for (mut missing, cause) in
        [(never_run, "not run by `compare`"), (silent, "left no record, as when a run fails")]
    {
        missing.retain(|case| recording.contains(&case.generator.name));
        if let Some(first) = missing.first() {
            let such_as = if missing.len() > 1 { "such as " } else { "" };
            let cases = plural(missing.len(), "case");
            reporter.note(format!("{cases} not counted ({such_as}`{}`): {cause}", first.name));
        }
    }
    Ok(paths)
}
