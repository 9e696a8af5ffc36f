//! Asks `blame` about tests that the checks may have broken, and about the seeds.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::Verb;
use super::results::Failures;
use super::session::Session;
use crate::blame::{Blame, Cause, Target};
use crate::report::{Event, Finding, Kind, Mode, Notices, Reporter, Severity};
use crate::run::process::Ending;
use crate::run::{Run, Setting};

/// The user's command, as `blame` sees it.
struct CommandTarget<'a> {
    session: &'a Session<'a>,
    /// The only test that ever runs, if there is one.
    test: Option<&'a str>,
    on_finding: &'a mut dyn FnMut(Finding),
}

impl Target for CommandTarget<'_> {
    fn result_name(&self) -> String {
        let is_a_program = self.session.options.verb == Verb::Run;
        if is_a_program { "the output" } else { "the result of the tests" }.to_owned()
    }

    fn run(&mut self, setting: &Setting, test: Option<&str>) -> Result<Run> {
        self.session.run_silently(setting, test.or(self.test))
    }

    fn found(&mut self, Cause { mut finding, run, .. }: Cause) -> Result<()> {
        // Neither says that the user's code relies on an order, which is all that these commands check.
        if matches!(finding.kind, Kind::Nondeterministic | Kind::SideEffect) {
            finding.severity = Severity::Warning;
        }
        (self.on_finding)(self.session.complete(finding, run.setting.seed));
        Ok(())
    }
}

/// Whether each of the `failed` tests passes without checks, as one that counts a comparator's
/// calls does. If so, each gets a warning.
pub(super) fn only_checks_fail(
    session: &Session<'_>,
    blame: &Blame<'_>,
    reporter: &Reporter<'_>,
    failed: &Failures,
) -> Result<bool> {
    let (mut warnings, mut explained) = (Vec::new(), Vec::new());
    for name in failed.names.iter().collect::<BTreeSet<_>>() {
        (reporter.progress)(Event::Status(&format!("running `{name}` without checks")));
        let unchecked = session.run_silently(&Setting::new(Mode::Off), Some(name))?;
        if unchecked.exit.ending != Ending::Exited(0) {
            return Ok(false);
        }
        let checked = session.run_silently(&Setting::new(session.options.mode), Some(name))?;
        let known = explained.len();
        let tests = checked.failed_tests.iter().filter(|test| test.name.as_ref() == Some(name));
        explained.extend(tests.cloned());
        if explained.len() == known {
            return Ok(false);
        }

        let mut found = Vec::new();
        let on_finding = &mut |finding| found.push(finding);
        let mut target = CommandTarget { session, test: Some(name), on_finding };
        let is_steady = blame.explain(&mut target, &[Arc::new(unchecked), Arc::new(checked)])?;
        found.retain(|finding| finding.kind == Kind::SideEffect);
        if !is_steady || found.is_empty() || found.iter().any(|finding| finding.undecided) {
            reporter.note(format!(
                "`{name}` passed without checks, but they are not proved to be the cause"
            ));
            return Ok(false);
        }
        warnings.append(&mut found);
    }
    // A binary may have crashed, or another test of the same name have failed for its own reasons.
    if explained.is_empty() || Failures::of(&explained) != *failed {
        return Ok(false);
    }
    for warning in warnings {
        reporter.add(
            warning.note("it counts as passed, but what it does after its failure went unchecked"),
        );
    }
    Ok(true)
}

/// Runs the command under `seeds`, and reports what changes its results. `first_ending` is how the
/// run that the user saw ended.
pub(super) fn shuffle(
    session: &Session<'_>,
    blame: &Blame<'_>,
    notices: &Notices<'_>,
    first_ending: Ending,
    seeds: &[u64],
) -> Result<()> {
    let reporter = notices.reporter;
    let on_finding = &mut |finding| _ = notices.add(finding);
    let target = &mut CommandTarget { session, test: None, on_finding };
    let mode = session.options.mode;
    (reporter.progress)(Event::Status("running with a seed but no shuffling, for comparison"));
    let control = Arc::new(target.run(&Setting::seeded(mode, Some(seeds[0])).only(&[]), None)?);
    // Shuffled runs that are ended too would seem to agree with it.
    if control.was_cut_short() {
        let ending = control.exit.ending;
        reporter.problem(format!("nothing was shuffled, since the run to compare with {ending}"));
        return Ok(());
    }

    // Either of the two runs may be flaky. If neither is, a seed's extra calls made the difference.
    if control.exit.ending != first_ending {
        let again = Arc::new(target.run(&control.setting, None)?);
        if blame.explain(target, &[Arc::clone(&control), again])? {
            // Of the first run, only the ending can be compared.
            let again = target.run(&Setting::new(mode), None)?;
            let mut first = again.clone();
            first.exit.ending = first_ending;
            blame.explain(target, &[Arc::new(first), Arc::new(again)])?;
        }
    }
    blame.try_seeds(target, control, seeds)
}

/// Tries other orders on some of the `failed` tests. Every run has the same hash order unless it is
/// shuffled, so a test that plain cargo fails only now and then may always fail here.
pub(super) fn shuffle_failed_tests(
    session: &Session<'_>,
    blame: &Blame<'_>,
    notices: &Notices<'_>,
    failed: &BTreeSet<String>,
) -> Result<()> {
    /// Most failures have another cause, and must not keep the user waiting.
    const MOST_TESTS: usize = 3;
    const SEEDS: [u64; 4] = [1, 2, 3, 4];

    for name in failed.iter().take(MOST_TESTS) {
        let on_finding = &mut |finding| _ = notices.add(finding);
        let target = &mut CommandTarget { session, test: Some(name), on_finding };
        let control =
            target.run(&Setting::seeded(session.options.mode, Some(1)).only(&[]), None)?;
        if control.records.unpromised.values().any(|seen| seen.table.is_some() && seen.is_reached())
        {
            blame.try_seeds(target, Arc::new(control), &SEEDS)?;
        }
    }
    Ok(())
}
