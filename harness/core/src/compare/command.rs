//! The two verbs, from the options to the report.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::Result;

use super::judge::Judged;
use super::session::Session;
use super::{Options, golden, random, schedule};
use crate::build::BuildOptions;
use crate::config::{Config, Generator, Placeholder};
use crate::plan::{self, Case};
use crate::report::{BuildReport, ExitStatus, Mode, Report};
use crate::run::{RunOptions, Runner};
use crate::support::{Diagnostic, Progress};

/// Runs each case in each mode, and compares the outputs with each other and with the goldens.
pub fn compare(config: &Config, options: &Options, progress: Progress<'_>) -> Result<Report> {
    execute(config, options, progress, false)
}

/// Makes the outputs the goldens. If anything at all fails, no golden changes.
pub fn bless(config: &Config, options: &Options, progress: Progress<'_>) -> Result<Report> {
    execute(config, options, progress, true)
}

fn execute(
    config: &Config,
    options: &Options,
    progress: Progress<'_>,
    blessing: bool,
) -> Result<Report> {
    let started = Instant::now();
    let cases = select(config, options, blessing)?;
    let build = BuildOptions { cargo_args: options.cargo_args.clone(), ..BuildOptions::default() };
    let runner = Runner::new(config, build)?;
    let mut session = Session::new(&runner, options, progress);
    session.blessing = blessing;
    let report = conclude(&session, cases)?;
    Ok(Report { seconds: started.elapsed().as_secs_f64(), ..report })
}

/// The cases that were asked for, unless they are yet to be made at random.
pub(super) fn select(config: &Config, options: &Options, blessing: bool) -> Result<Vec<Case>> {
    if let Some(seeds) = options.seeds {
        config
            .generators
            .iter()
            .try_for_each(|it| it.verify_runs(seeds))
            .map_err(Diagnostic::new)?;
    }
    let mut cases =
        if options.random.is_some() { Vec::new() } else { plan::cases(config, &options.names)? };
    golden::verify_layout(config, &cases)?;
    if blessing && !options.names.is_empty() {
        // The goldens and the inputs of cases that were not named must not be written over either.
        let all = config.generators.iter().flat_map(|it| plan::cases_of(config, it)).flatten();
        golden::verify_layout(config, &all.collect::<Vec<_>>())?;
    }
    if blessing {
        cases.retain(|case| case.golden().is_some());
        if cases.is_empty() {
            let error = config.origin.error(
                "generator.0.name",
                "there is nothing to bless: no generator that was asked for has `golden`",
            );
            return Err(error.help("add a line such as `golden = \"golden\"`").into());
        }
    }
    Ok(cases)
}

/// Runs and judges `cases`, looks for orphans, and changes the goldens if all is well.
pub(super) fn conclude(session: &Session<'_>, mut cases: Vec<Case>) -> Result<Report> {
    let (config, options, blessing) = (session.config(), session.options, session.blessing);
    let mut report = Report::new(if blessing { "bless" } else { "compare" }, &config.root);
    if let Some(count) = options.random {
        cases = random::cases(session, count, &mut report)?;
    }

    let mut judged = examine(session, &mut cases, &mut report)?;
    random::keep_failures(session, &cases, &mut judged)?;
    let mut edits: Vec<_> =
        judged.iter_mut().flat_map(|judged| std::mem::take(&mut judged.edits)).collect();
    let allowed_ties: Vec<_> =
        judged.iter_mut().flat_map(|judged| std::mem::take(&mut judged.allowed_ties)).collect();
    fold(judged, &mut report);
    for cases in by_generator(&cases).filter(|cases| options.takes_all_of(&cases[0].generator)) {
        let orphans = golden::orphans(config, cases)?;
        let (removable, others): (Vec<_>, Vec<_>) =
            orphans.into_iter().partition(|orphan| blessing && orphan.is_ours);
        edits.extend(
            removable.into_iter().flat_map(|orphan| orphan.removals(config, &cases[0].generator)),
        );
        let findings = others.iter().map(|orphan| orphan.finding(config, &cases[0].generator));
        match blessing {
            true => report.notes.extend(
                findings
                    .filter(|it| it.allowed_because.is_none())
                    .map(|it| format!("{}, and was left alone", it.message)),
            ),
            false => report.add_all(findings),
        }
    }
    if options.names.is_empty() && options.modes.is_empty() && options.random.is_none() && !blessing
    {
        report.unused_allows = config.allows.unused(report.allowed.iter().chain(&allowed_ties));
    }
    if blessing && report.exit_status() == ExitStatus::Success {
        report.blessed = golden::commit(config, edits)?;
    } else if blessing {
        report.notes.push("no golden was changed".to_owned());
    }
    Ok(report)
}

/// Builds, runs and judges `cases`, leaving out those that have none of the modes asked for.
pub(super) fn examine(
    session: &Session<'_>,
    cases: &mut Vec<Case>,
    report: &mut Report,
) -> Result<Vec<Judged>> {
    report.deny_warnings = session.options.deny_warnings;
    cases.retain(|case| !session.options.modes_of(&case.generator).is_empty());
    if cases.is_empty() {
        let error = Diagnostic::new("nothing ran: no generator that was asked for has those modes");
        return Err(error.help("add them to its `modes`").into());
    }
    for cases in by_generator(cases) {
        report.builds.push(build(session, &cases[0].generator)?);
        report.notes.extend(unused_inputs(&cases[0].generator));
        report.notes.extend(unused_overrides(&cases[0].generator));
    }
    let judged = schedule::examine(session, cases)?;
    let mut rest = &judged[..];
    for cases in by_generator(cases) {
        let own = rest.split_off(..cases.len()).unwrap_or_default();
        let generator = &cases[0].generator;
        let name = &generator.name;
        if !reached_no_check(own) {
            continue;
        } else if !generator.expects_checks() {
            report
                .notes
                .push(format!("`{name}` reached no check, so only its output was compared"));
        } else if !another_input_reaches_a_check(session, cases)? {
            report.problems.push(format!(
                "`{name}` reached no check on any input, so this run proved nothing: give it an \
                 input that makes it sort or search, through `ordcheck` or under \
                 `instrument = \"workspace\"` or `\"deps\"`, or set `expect-checks = false`"
            ));
        }
    }
    Ok(judged)
}

pub(super) fn fold(judged: Vec<Judged>, report: &mut Report) {
    let mut findings = Vec::new();
    for judged in judged {
        report.cases.push(judged.row);
        findings.extend(judged.findings);
    }
    report.add_all(findings);
}

fn by_generator(cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    cases.chunk_by(|a, b| a.generator.name == b.generator.name)
}

fn build(session: &Session<'_>, generator: &Generator) -> Result<BuildReport> {
    let mut proofs = Vec::new();
    let mut verified = true;
    for mode in session.options.modes_of(generator) {
        let program = session.runner.build(generator, mode, session.progress)?;
        verified &= program.is_some();
        let proof = match program {
            Some(program) => format!(
                "{}: {}",
                if mode == Mode::Plain { "plain" } else { "checked" },
                program.proof
            ),
            None => "a command gets its mode from the environment".to_owned(),
        };
        if !proofs.contains(&proof) {
            proofs.push(proof);
        }
    }
    Ok(BuildReport { generator: generator.name.clone(), verified, proof: proofs.join("; ") })
}

fn unused_inputs(generator: &Generator) -> Option<String> {
    let mut passed = generator.templates().into_iter().filter(|(key, _)| !key.ends_with("golden"));
    let is_used =
        passed.any(|(_, template)| Placeholder::OF_INPUT.iter().any(|&it| template.uses(it)));
    (generator.inputs.is_some() && !is_used && generator.per_input.is_empty()).then(|| {
        format!(
            "`{}` has `inputs` but is never given one: put `{{input}}` in its `args` or `stdin`",
            generator.name
        )
    })
}

fn unused_overrides(generator: &Generator) -> impl Iterator<Item = String> {
    let runs = |mode: &Mode| *mode == generator.baseline() || generator.modes().contains(mode);
    generator.overrides.keys().filter(move |mode| !runs(mode)).map(|mode| {
        format!("`{}` has `override.{mode}`, but `{mode}` is not in its `modes`", generator.name)
    })
}

/// Whether there were checked runs of a package, and they passed without reaching a check.
fn reached_no_check(judged: &[Judged]) -> bool {
    let mut cells = judged.iter().flat_map(|judged| &judged.row.cells);
    !cells.any(|cell| cell.verdict.is_failure())
        && judged.iter().filter_map(|judged| judged.reached_a_check).max() == Some(false)
}

/// An input that needs no check, such as one that is refused, must pass alone as among the rest.
fn another_input_reaches_a_check(session: &Session<'_>, cases: &[Case]) -> Result<bool> {
    let ran: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    for other in plan::cases_of(session.config(), &cases[0].generator)? {
        if !ran.contains(other.name.as_str())
            && session.target.run(&other, &RunOptions::new(Mode::Cached))?.records.reached_a_check()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
