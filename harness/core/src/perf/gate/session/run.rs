//! The steps of the command.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use ordcheck_files::{normalized, relative_to, slashed};

use super::Options;
use super::conclusion::Conclusion;
use super::select::{budgets_of, gated_cases, select};
use crate::perf::gate::baseline::Baseline;
use crate::perf::gate::collect::Collector;
use crate::perf::gate::config::{Evidence, GateKeys};
use crate::perf::gate::earlier::Project;
use crate::perf::gate::history;
use crate::perf::gate::inputs::Input;
use crate::perf::gate::judge::{GatedCase, Past};
use crate::perf::gate::platform::Platform;
use crate::perf::gate::report::{GateReport, InputChange, InputState};
use crate::report::{Diagnostic, Report};
use crate::run::Common;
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
    let mut gated_cases = gated_cases(&keys, options, &cases, !platform.valgrind.is_empty())?;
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
        && gated_cases.iter().any(|gated| gated.budgets.regression);
    let baseline = is_reading.then(|| Baseline::load(&project.baseline, &renew)).transpose()?;
    if let Some(baseline) = &baseline {
        history::apply(baseline, &platform, &cases, &mut gated_cases, &mut gate);
        gate.inputs.extend(removed(&keys, options, baseline, &cases));
        gate.is_stale = !gate.inputs.is_empty() || !gate.left_out.is_empty();
        (gate.against, gate.renew) = (Some(shown_path.clone()), Some(renew.clone()));
    }

    // Two gates would share the earlier trees, and spoil each other's times.
    let _alone = FileLock::exclusive(&project.work.join("lock"))?;
    let baseline_to_update = options
        .save
        .then(|| baseline_to_update(&project, options, &platform, &renew))
        .transpose()?;
    let find_source = |generator: &str| match &baseline {
        Some(baseline) => {
            project.saved_sources(baseline.generators.get(generator)?.sources.as_deref())
        }
        None => revision.clone(),
    };
    let mut collector = Collector::new(
        &project,
        &cases,
        gated_cases,
        &find_source,
        &common.cargo_flags,
        &reporter,
    )?;
    if let Some(name) = &options.against {
        gate.inputs = set_up_revision(&mut collector, &cases, options)
            .with_context(|| format!("cannot set up the revision `{name}`"))?;
        gate.against = Some(name.clone());
    }
    let judgement = collector.collect_until_decided(options.save)?;
    let measured = &collector.measured;

    let mut report = Conclusion { config, options, cases: &cases, measured }
        .report(judgement, &reporter, &mut gate);
    if let Some(baseline) = baseline_to_update {
        let has_figures = measured.gated_cases.iter().any(|gated| !gated.is_rejected);
        if report.problems.is_empty() && has_figures && !measured.has_wrong_run {
            save(baseline, &project, &cases, &measured.gated_cases, &mut report)?;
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
fn set_up_revision(
    collector: &mut Collector<'_>,
    cases: &[(Case, Input)],
    options: &Options,
) -> Result<Vec<InputChange>> {
    let index = collector.earlier_tree(0)?;
    let tree = &collector.earlier[index];
    for (gated, case) in collector.measured.gated_cases.iter_mut().zip(&tree.cases) {
        if gated.budgets.regression && case.is_some() {
            gated.past = Past::Revision;
        }
    }
    let is_asked = |case: &str| {
        options.names.is_empty()
            || options.names.iter().any(|name| case.split("::").next() == Some(name))
    };
    let mut changes = tree.changes.clone();
    changes.retain(|it| it.change != InputState::Removed || is_asked(&it.case));
    for ((case, _), _) in
        cases.iter().zip(&tree.cases).filter(|(_, counterpart)| counterpart.is_none())
    {
        if changes.iter().all(|it| it.case != case.name) {
            changes.push(InputChange { case: case.name.clone(), change: InputState::New });
        }
    }
    Ok(changes)
}

/// What a new baseline starts from: nothing, or the old one if only some generators are renewed.
fn baseline_to_update(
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
    gated_cases: &[GatedCase],
    report: &mut Report,
) -> Result<()> {
    let may_be_timed = gated_cases
        .iter()
        .any(|gated| gated.budgets.regression && gated.budgets.evidence != Evidence::Instructions);
    let sources = may_be_timed.then(|| project.keep_copy()).transpose().unwrap_or_else(|error| {
        report.notes.push(format!(
            "no copy of the sources was kept, so timing will need the baseline's commit: {error:#}"
        ));
        None
    });
    history::update(&mut baseline, cases, gated_cases, sources.as_ref());
    baseline.save(&project.baseline)
}
