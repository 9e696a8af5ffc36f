//! The two commands, from the options to the report.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use ordcheck_files::remove_leftovers;

use super::blessed::BlessedGoldens;
use super::commit::commit;
use super::edits::Plan;
use super::judge::Judged;
use super::session::Session;
use super::{Options, orphans, random, schedule, shrink};
use crate::report::{BuildReport, Diagnostic, ExitStatus, Mode, Report, Verdict};
use crate::run::cases::{self, Case};
use crate::run::config::{Config, Generator, Placeholder};
use crate::run::generator::Runner;
use crate::run::golden::clashes;
use crate::run::golden::layout::Location;
use crate::run::{Common, Setting};

/// Runs each case in each mode, and compares the outputs with each other and with the goldens.
pub fn compare(common: &Common<'_>, options: &Options) -> Result<Report> {
    start(common, options, false)
}

/// Makes the outputs the goldens. If anything at all fails, no golden changes.
pub fn bless(common: &Common<'_>, options: &Options) -> Result<Report> {
    start(common, options, true)
}

fn start(common: &Common<'_>, options: &Options, is_blessing: bool) -> Result<Report> {
    let config = common.config()?;
    let reporter = common.reporter(if is_blessing { "bless" } else { "compare" }, &config);
    let cases = select(&config, options, is_blessing)?;
    if !is_blessing {
        reporter.runs(options.extent(&config));
    }
    let mut runner = Runner::new(&config, &common.cargo_flags)?;
    runner.builder.shuffles_tables = true;
    run_all(&Session { is_blessing, ..Session::new(&runner, options, &reporter) }, cases)
}

/// The cases that were asked for, unless they are yet to be made at random.
pub(super) fn select(config: &Config, options: &Options, is_blessing: bool) -> Result<Vec<Case>> {
    if let Some(seeds) = options.seeds {
        config
            .generators
            .iter()
            .try_for_each(|it| it.verify_runs(seeds))
            .map_err(Diagnostic::new)?;
    }
    if options.random.is_some() {
        return Ok(Vec::new());
    }
    let mut cases = cases::select(config, &options.names)?;
    clashes::verify(config, &cases)?;
    if !is_blessing {
        return Ok(cases);
    }
    if options.names.is_empty() {
        clashes::verify_unread(config, &cases)?;
    } else {
        // The goldens and the inputs of cases that were not named must not be written over either.
        let all = config.generators.iter().flat_map(|it| cases::of_generator(config, it)).flatten();
        let all: Vec<Case> = all.collect();
        clashes::verify(config, &all).and_then(|()| clashes::verify_unread(config, &all))?;
    }
    cases.retain(|case| case.golden().is_some());
    if cases.is_empty() {
        let message = "there is nothing to bless: no generator that was asked for has `golden`";
        let error = config.origin.error("generator.0.name", message);
        return Err(error.help("add a line such as `golden = \"golden\"`").into());
    }
    Ok(cases)
}

/// Runs and judges `cases`, looks for orphans, and when blessing changes the goldens if all is well.
pub(super) fn run_all(session: &Session<'_>, mut cases: Vec<Case>) -> Result<Report> {
    let Session { config, options, reporter, is_blessing, .. } = *session;
    if let Some(count) = options.random {
        cases = random::cases(session, count)?;
    }
    let (builds, mut judged) = build_and_judge(session, &mut cases)?;
    let evidence: Vec<_> = judged.iter_mut().map(|it| std::mem::take(&mut it.evidence)).collect();
    let (rows, plans): (Vec<_>, Vec<_>) = judged.into_iter().map(|it| (it.row, it.plan)).unzip();
    let mut plans: Vec<_> = plans.into_iter().flatten().collect();

    for cases in by_generator(&cases).filter(|cases| options.takes_all_of(&cases[0].generator)) {
        let generator = &cases[0].generator;
        let mut edits = Vec::new();
        for orphan in orphans::find(session.runner, cases)? {
            let finding = orphan.finding(config, generator);
            if !is_blessing {
                reporter.add(finding);
            } else if reporter.verdict(&finding) != Verdict::Allowed {
                if !orphan.is_ours {
                    reporter.note(format!("{}, and was left alone", finding.message));
                }
                edits.extend(orphan.removals());
            }
        }
        let templates: BTreeSet<String> =
            cases.iter().filter_map(Case::golden).map(ToString::to_string).collect();
        let (generator, complete) = (generator.name.clone(), Some(templates));
        plans.push(Plan { generator, edits, complete, ..Plan::default() });
    }

    // Only a run of everything can tell that an entry matches nothing.
    let is_whole = options.names.is_empty() && options.modes.is_empty() && options.random.is_none();
    let unused_allows =
        if is_whole && !is_blessing { reporter.unused_allows() } else { Vec::new() };
    let mut report = reporter.finish();
    (report.builds, report.cases, report.unused_allows) = (builds, rows, unused_allows);
    if options.shrink || options.random.is_some() {
        shrink::findings(session, &cases, &evidence, &mut report)?;
    }
    if is_blessing && report.exit_status() == ExitStatus::Success {
        report.own = Some(Box::new(BlessedGoldens(commit(session.runner, plans)?)));
    } else if is_blessing {
        report.notes.push("no golden was changed".to_owned());
    }
    Ok(report)
}

/// Builds, runs and judges `cases`, leaving out those that have none of the modes asked for.
pub(super) fn build_and_judge(
    session: &Session<'_>,
    cases: &mut Vec<Case>,
) -> Result<(Vec<BuildReport>, Vec<Judged>)> {
    cases.retain(|case| !session.options.modes_of(&case.generator).is_empty());
    if cases.is_empty() {
        let error = Diagnostic::new("nothing ran: no generator that was asked for has those modes");
        return Err(error.help("add them to its `modes`").into());
    }
    cases.iter_mut().enumerate().for_each(|(position, case)| case.position = position);
    let locations = cases.iter().filter_map(|case| Location::of(session.config, case).ok()?);
    for base in locations.map(|location| location.base).collect::<BTreeSet<_>>() {
        remove_leftovers(&session.config.root.join(base));
    }
    let mut builds = Vec::new();
    for cases in by_generator(cases) {
        builds.push(build(session, &cases[0].generator)?);
        unused_keys(&cases[0].generator).for_each(|note| session.reporter.note(note));
    }
    let judged = schedule::run_and_judge(session, cases)?;
    for cases in by_generator(cases) {
        require_checks(session, cases, &judged[cases[0].position..][..cases.len()])?;
    }
    Ok((builds, judged))
}

pub(super) fn by_generator(cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    cases.chunk_by(|a, b| a.generator.name == b.generator.name)
}

fn build(session: &Session<'_>, generator: &Generator) -> Result<BuildReport> {
    let (mut proofs, mut verified) = (Vec::new(), true);
    for mode in session.options.modes_of(generator) {
        let proof = session.programs.build(generator, mode, session.reporter.progress)?;
        verified &= proof.is_some();
        let proof = match proof {
            Some(proof) if mode == Mode::Plain => format!("plain: {proof}"),
            Some(proof) => format!("checked: {proof}"),
            None => "a command gets its mode from the environment".to_owned(),
        };
        if !proofs.contains(&proof) {
            proofs.push(proof);
        }
    }
    Ok(BuildReport { generator: generator.name.clone(), verified, proof: proofs.join("; ") })
}

/// A note for each key of `generator` that has no effect, and so is probably a mistake.
fn unused_keys(generator: &Generator) -> impl Iterator<Item = String> {
    let name = &generator.name;
    let mut passed = generator.templates().into_iter().filter(|(key, _)| !key.ends_with("golden"));
    let gets_input = passed.any(|(_, word)| Placeholder::OF_INPUT.iter().any(|&it| word.uses(it)));
    let inputs = (generator.inputs.is_some() && !gets_input && generator.per_input.is_empty()).then(|| {
        format!("`{name}` has `inputs` but is never given one: put `{{input}}` in its `args` or `stdin`")
    });
    let runs = |mode: &Mode| *mode == generator.baseline() || generator.modes().contains(mode);
    let overrides = generator.overrides.keys().filter(move |mode| !runs(mode));
    inputs.into_iter().chain(overrides.map(move |mode| {
        format!("`{name}` has `override.{mode}`, but `{mode}` is not in its `modes`")
    }))
}

/// Refuses to pass a package whose `cases` never reached a check, since that proves nothing.
fn require_checks(session: &Session<'_>, cases: &[Case], judged: &[Judged]) -> Result<()> {
    let mut cells = judged.iter().flat_map(|judged| &judged.row.cells);
    let reached_a_check = judged.iter().filter_map(|judged| judged.reached_a_check).max();
    if reached_a_check != Some(false) || cells.any(|cell| cell.verdict.is_failure()) {
        return Ok(());
    }
    let generator = &cases[0].generator;
    let name = &generator.name;
    if !generator.expects_checks() {
        session
            .reporter
            .note(format!("`{name}` reached no check, so only its output was compared"));
        return Ok(());
    }
    // An input that needs no check, such as one that is refused, must also pass when run alone.
    let ran: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    for other in cases::of_generator(session.config, generator)? {
        if !ran.contains(other.name.as_str())
            && session.programs.run(&other, &Setting::new(Mode::Cached))?.records.reached_a_check()
        {
            return Ok(());
        }
    }
    session.reporter.problem(format!(
        "`{name}` reached no check on any input, so this run proved nothing: give it an input that \
         makes it sort or search, through `ordcheck` or under `instrument = \"workspace\"` or \
         `\"deps\"`, or set `expect-checks = false`"
    ));
    Ok(())
}
