//! The steps of the command.

use crate::run::Common;
use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::{normalized, relative_to, slashed};

use super::Options;
use super::conclusion::Conclusion;
use super::subjects::{budgets_of, select, subjects};
use crate::perf::gate::baseline::Baseline;
use crate::perf::gate::config::{Evidence, GateKeys};
use crate::perf::gate::earlier::Project;
use crate::perf::gate::history;
use crate::perf::gate::inputs::Input;
use crate::perf::gate::judge::{Past, Subject};
use crate::perf::gate::measure::Bench;
use crate::perf::gate::platform::Platform;
use crate::perf::gate::report::{Change, GateReport, InputChange};
use crate::report::{Diagnostic, Report};
use crate::run::cases::Case;

use crate::run::process::FileLock;

const DEFAULT_BASELINE: &str = "ordcheck-baseline.toml";

/// Measures the generators of `config` and judges their cost.
pub fn gate(common: &Common<'_>, options: &Options) -> Result<Report> {
    let config = &common.config()?;
    let keys: GateKeys = config.command_keys()?;
    let reporter = common.reporter("gate", config);
    let cases = select(config, &keys, options)?;
    let platform = Platform::detect(&config.root);
    let mut subjects = subjects(&keys, options, &cases, !platform.valgrind.is_empty())?;
    let path = match &options.baseline {
        Some(path) => std::path::absolute(path)?,
        None => {
            config.root.join(keys.gate.baseline.as_deref().unwrap_or(Path::new(DEFAULT_BASELINE)))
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
        gate.inputs.extend(removed(&keys, options, baseline, &cases));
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
        Bench::new(&project, &cases, subjects, &find_source, &common.cargo_flags, &reporter)?;
    if let Some(name) = &options.against {
        gate.inputs = meet_revision(&mut bench, &cases, options)
            .with_context(|| format!("cannot set up the revision `{name}`"))?;
        gate.against = Some(name.clone());
    }
    let judgement = bench.settle(options.save)?;
    let measured = &bench.measured;

    let mut report = Conclusion { config, options, cases: &cases, measured }
        .report(judgement, &reporter, &mut gate);
    if let Some(baseline) = successor {
        let has_figures = measured.subjects.iter().any(|subject| !subject.is_rejected);
        if report.problems.is_empty() && has_figures && !measured.has_wrong_run {
            save(baseline, &project, &cases, &measured.subjects, &mut report)?;
            gate.saved = Some(shown_path);
        } else {
            report.notes.push(
                "the baseline was not saved, because not every run could be counted".to_owned(),
            );
        }
    }
    report.own = Some(Box::new(gate));
    Ok(report)
}

/// The baseline's cases that are gone, as far as the generators that were asked for go.
fn removed(
    keys: &GateKeys,
    options: &Options,
    baseline: &Baseline,
    cases: &[(Case, Input)],
) -> Vec<InputChange> {
    let is_skipped = |name: &str| {
        keys.generator.iter().any(|it| it.name == name) && budgets_of(keys, name, options).skip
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
