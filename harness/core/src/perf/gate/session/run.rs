//! The steps of the command.

use std::path::{Path, absolute};

use anyhow::{Context, Result, bail};
use ordcheck_files::{normalized, relative_to, slashed};

use super::Options;
use super::conclusion::Conclusion;
use super::select::{budgets_of, gated_cases, select};
use crate::perf::gate::collect::Collector;
use crate::perf::gate::earlier::Project;
use crate::perf::gate::{
    Baseline, Evidence, GateKeys, GateReport, GatedCase, Input, InputChange, InputState, Past,
    Platform, history,
};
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
    let configured = keys.gate.baseline.as_deref().unwrap_or(Path::new(DEFAULT_BASELINE));
    let path = options.baseline.as_ref().map_or(Ok(config.root.join(configured)), absolute)?;
    let project = Project::around(config, &common.cargo_flags, normalized(&path));
    let shown_path = slashed(&relative_to(&config.root, &project.baseline));
    let renew = options.command_line(config, &["--save"]);

    let valgrind = Some(platform.valgrind.clone()).filter(|version| !version.is_empty());
    let mut gate = GateReport { valgrind, ..GateReport::default() };
    // A case that was not asked for has not been removed.
    let is_true =
        |it: &InputChange| it.change != InputState::Removed || is_asked(&keys, options, &it.case);
    let revision = options.against.as_deref().map(|name| project.revision(name)).transpose()?;
    let is_reading = revision.is_none()
        && !options.save
        && gated_cases.iter().any(|gated| gated.budgets.regression);
    let baseline = is_reading.then(|| Baseline::load(&project.baseline, &renew)).transpose()?;
    if let Some(baseline) = &baseline {
        history::apply(baseline, &platform, &cases, &mut gated_cases, &mut gate);
        gate.inputs.retain(is_true);
        gate.is_stale = !gate.inputs.is_empty() || !gate.left_out.is_empty();
        (gate.against, gate.renew) = (Some(shown_path.clone()), Some(renew.clone()));
    }

    // Two gates would share the earlier trees, and spoil each other's times.
    let _alone = FileLock::exclusive(&project.work.join("lock"))?;
    let to_update = options.save.then(|| baseline_to_update(&project, options, &platform, &renew));
    let to_update = to_update.transpose()?;
    let find_source = |generator: &str| match &baseline {
        Some(baseline) => {
            project.saved_sources(baseline.generators.get(generator)?.sources.as_deref())
        }
        None => revision.clone(),
    };
    let mut collector = Collector::new(&project, &cases, gated_cases, &find_source, &reporter)?;
    if let Some(name) = &options.against {
        gate.inputs = set_up_revision(&mut collector)
            .with_context(|| format!("cannot set up the revision `{name}`"))?;
        gate.inputs.retain(is_true);
        gate.against = Some(name.clone());
    }
    let judgement = collector.collect_until_decided(options.save)?;
    let measured = &collector.measured;

    let mut report = Conclusion { config, options, cases: &cases, measured }
        .report(judgement, &reporter, &mut gate);
    if let Some(baseline) = to_update {
        let has_figures = measured.gated_cases.iter().any(|gated| !gated.is_rejected);
        if report.problems.is_empty() && has_figures && !measured.has_wrong_run {
            save(baseline, &project, &cases, &measured.gated_cases, &mut report)?;
            gate.saved = Some(shown_path);
        } else {
            let note = "the baseline was not saved, because not every run could be counted";
            report.notes.push(note.to_owned());
        }
    }
    report.own = Some(Box::new(gate));
    Ok(report)
}

/// Whether `options` asks for every case of the generator to which `case` belongs.
fn is_asked(keys: &GateKeys, options: &Options, case: &str) -> bool {
    let name = case.split("::").next().unwrap_or(case);
    let is_configured = keys.generator.iter().any(|it| it.name == name);
    let is_skipped = is_configured && budgets_of(keys, name, options).skip;
    !is_skipped && (options.names.is_empty() || options.names.iter().any(|asked| asked == name))
}

/// Sets the revision up, marks the cases that it has, and returns how its inputs differ.
fn set_up_revision(collector: &mut Collector<'_>) -> Result<Vec<InputChange>> {
    let index = collector.earlier_tree(0)?;
    let tree = &collector.earlier[index];
    let mut changes = tree.changes.clone();
    for (gated, case) in collector.measured.gated_cases.iter_mut().zip(&tree.cases) {
        if case.is_some() && gated.budgets.regression {
            gated.past = Past::Revision;
        } else if case.is_none() && changes.iter().all(|it| it.case != gated.name) {
            changes.push(InputState::New.of(&gated.name));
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
        let why =
            "the baseline is from another toolchain or machine, so it cannot be renewed in part";
        bail!(Diagnostic::new(why).help(format!("renew all of it with `{renew}`")));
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
    let mut saved = gated_cases.iter().filter(|gated| gated.budgets.regression);
    let may_be_timed = saved.any(|gated| gated.budgets.evidence != Evidence::Instructions);
    let sources = may_be_timed.then(|| project.keep_copy()).transpose().unwrap_or_else(|error| {
        report.notes.push(format!(
            "no copy of the sources was kept, so timing will need the baseline's commit: {error:#}"
        ));
        None
    });
    history::update(&mut baseline, cases, gated_cases, sources.as_ref());
    baseline.save(&project.baseline)
}
