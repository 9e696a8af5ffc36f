//! The steps of the command.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::conclusion::Conclusion;
use super::subjects::{budgets_of, select, subjects};
use crate::config::Config;
use crate::gate::baseline::Baseline;
use crate::gate::config::Evidence;
use crate::gate::earlier::Project;
use crate::gate::history;
use crate::gate::inputs::Input;
use crate::gate::judge::{Past, Subject};
use crate::gate::measure::Bench;
use crate::gate::platform::Platform;
use crate::gate::report::{Change, GateReport, InputChange};
use crate::plan::Case;
use crate::report::Report;
use crate::support::{Diagnostic, FileLock, Progress, normalized, relative_to, slashed};

const DEFAULT_BASELINE: &str = "ordcheck-baseline.toml";

/// What the command line asks of the gate.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Generators or cases; all if empty.
    pub names: Vec<String>,
    /// A git revision to compare with, instead of the baseline.
    pub against: Option<String>,
    /// Whether to write the baseline instead of reading it.
    pub save: bool,
    /// Replaces the configured baseline; relative to the current folder.
    pub baseline: Option<PathBuf>,
    /// Replaces each generator's `evidence`.
    pub evidence: Option<Evidence>,
    /// Replaces each generator's `time-limit`.
    pub time_limit: Option<Duration>,
    /// Flags for every cargo command.
    pub cargo_args: Vec<String>,
}

impl Options {
    /// This gate's command line, with `more` for its own names and action.
    pub(super) fn command_line<'a>(
        &self,
        config: &Config,
        more: impl IntoIterator<Item = &'a str>,
    ) -> String {
        let baseline = self
            .baseline
            .iter()
            .flat_map(|path| ["--baseline".to_owned(), path.display().to_string()]);
        config.command_line("gate", more.into_iter().map(str::to_owned).chain(baseline))
    }
}

/// Measures the generators of `config` and judges their cost.
pub fn gate(config: &Config, options: &Options, progress: Progress<'_>) -> Result<Report> {
    let started = Instant::now();
    let cases = select(config, options)?;
    let platform = Platform::detect(&config.root);
    let mut subjects = subjects(config, options, &cases, !platform.valgrind.is_empty())?;
    let path = match &options.baseline {
        Some(path) => std::path::absolute(path)?,
        None => {
            config.root.join(config.gate.baseline.as_deref().unwrap_or(Path::new(DEFAULT_BASELINE)))
        }
    };
    let project = Project::around(config, normalized(&path));
    let shown_path = slashed(&relative_to(&config.root, &project.baseline));
    let renew = options.command_line(config, ["--save"]);

    let mut gate = GateReport {
        valgrind: Some(platform.valgrind.clone()).filter(|version| !version.is_empty()),
        ..GateReport::default()
    };
    let revision = options.against.as_deref().map(|name| project.revision(name)).transpose()?;
    let is_reading = revision.is_none()
        && !options.save
        && subjects.iter().any(|subject| subject.budgets.regression);
    let baseline = is_reading.then(|| Baseline::load(&project.baseline, &renew)).transpose()?;
    if let Some(baseline) = &baseline {
        history::recall(baseline, &platform, &cases, &mut subjects, &mut gate);
        gate.inputs.extend(removed(config, options, baseline, &cases));
        gate.is_stale = !gate.inputs.is_empty() || !gate.left_out.is_empty();
        (gate.against, gate.renew) = (Some(shown_path.clone()), Some(renew.clone()));
    }

    // Two gates would share the earlier trees, and spoil each other's times.
    let _alone = FileLock::exclusive(&project.work.join("lock"))?;
    let successor =
        options.save.then(|| successor(&project, options, &platform, &renew)).transpose()?;
    let find_source = |generator: &str| match &baseline {
        Some(baseline) => {
            project.saved_sources(baseline.generators.get(generator)?.sources.as_ref())
        }
        None => revision.clone(),
    };
    let mut bench =
        Bench::new(&project, &cases, subjects, &find_source, &options.cargo_args, progress)?;
    if let Some(name) = &options.against {
        gate.inputs = meet_revision(&mut bench, &cases, options)
            .with_context(|| format!("cannot set up the revision `{name}`"))?;
        gate.against = Some(name.clone());
    }
    let judgement = bench.settle(options.save)?;
    let measured = &bench.measured;

    let mut report = Report::new("gate", &config.root);
    Conclusion { config, options, cases: &cases, measured }.write(
        judgement,
        &mut report,
        &mut gate,
    );
    if let Some(baseline) = successor {
        let has_figures = measured.subjects.iter().any(|subject| !subject.is_rejected);
        if report.problems.is_empty() && has_figures && !measured.has_wrong_run() {
            save(baseline, &project, &cases, &measured.subjects, &mut report)?;
            gate.saved = Some(shown_path);
        } else {
            report.notes.push(
                "the baseline was not saved, because not every run could be counted".to_owned(),
            );
        }
    }
    report.gate = Some(gate);
    report.seconds = started.elapsed().as_secs_f64();
    Ok(report)
}

/// The baseline's cases that are gone, as far as the generators that were asked for go.
fn removed(
    config: &Config,
    options: &Options,
    baseline: &Baseline,
    cases: &[(Case, Input)],
) -> Vec<InputChange> {
    let is_skipped = |name: &str| {
        config.generators.iter().any(|it| it.name == name && budgets_of(config, it, options).skip)
    };
    let is_asked = |name: &str| {
        (options.names.is_empty() && !is_skipped(name))
            || options.names.iter().any(|asked| asked == name)
    };
    history::removed(
        baseline,
        &cases.iter().map(|(case, _)| case.name.clone()).collect::<BTreeSet<_>>(),
        is_asked,
    )
}

/// Sets the revision up, marks the cases that it has, and returns how its inputs differ.
fn meet_revision(
    bench: &mut Bench<'_>,
    cases: &[(Case, Input)],
    options: &Options,
) -> Result<Vec<InputChange>> {
    let index = bench.earlier_tree(0)?;
    let tree = &bench.earlier[index];
    for (subject, case) in bench.measured.subjects.iter_mut().zip(&tree.cases) {
        if subject.budgets.regression && case.is_some() {
            subject.past = Past::Revision;
        }
    }
    let is_asked = |case: &str| {
        options.names.is_empty()
            || options.names.iter().any(|name| case.split("::").next() == Some(name))
    };
    let mut changes = tree.changes.clone();
    changes.retain(|it| it.change != Change::Removed || is_asked(&it.case));
    for ((case, _), _) in
        cases.iter().zip(&tree.cases).filter(|(_, counterpart)| counterpart.is_none())
    {
        if changes.iter().all(|it| it.case != case.name) {
            changes.push(InputChange { case: case.name.clone(), change: Change::New });
        }
    }
    Ok(changes)
}

/// What a new baseline starts from: nothing, or the old one if only some generators are renewed.
fn successor(
    project: &Project<'_>,
    options: &Options,
    platform: &Platform,
    renew: &str,
) -> Result<Baseline> {
    if options.names.is_empty() || !project.baseline.exists() {
        return Ok(Baseline::new(platform.clone()));
    }
    let old = Baseline::load(&project.baseline, renew)?;
    if old.platform != *platform {
        let error = Diagnostic::new(
            "the baseline is from another toolchain or machine, so it cannot be renewed in part",
        );
        return Err(error.help(format!("renew all of it with `{renew}`")).into());
    }
    Ok(old)
}

fn save(
    mut baseline: Baseline,
    project: &Project<'_>,
    cases: &[(Case, Input)],
    subjects: &[Subject],
    report: &mut Report,
) -> Result<()> {
    let may_be_timed = subjects.iter().any(|subject| {
        subject.budgets.regression && subject.budgets.evidence != Evidence::Instructions
    });
    let sources = may_be_timed.then(|| project.keep_copy()).transpose().unwrap_or_else(|error| {
        report.notes.push(format!(
            "no copy of the sources was kept, so timing will need the baseline's commit: {error:#}"
        ));
        None
    });
    history::record(&mut baseline, cases, subjects, sources.as_ref());
    baseline.save(&project.baseline)
}
