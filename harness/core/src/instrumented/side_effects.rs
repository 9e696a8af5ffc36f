//! Tells a test that only the checks make fail, such as one that counts a comparator's calls.

use anyhow::Result;

use super::arguments::Tests;
use super::outcome::{Outcome, Subject};
use super::session::{REPEATS, Session, Trial};
use crate::process::Ending;
use crate::report::{Finding, Kind, Mode, Severity};
use crate::support::{Event, Progress};

/// A warning for each failed test, if all of them steadily pass without checks. Otherwise none.
pub(super) fn behind_every_failure(
    session: &Session<'_>,
    progress: Progress<'_>,
) -> Result<Vec<Finding>> {
    progress(Event::Status("running the tests without checks, to see whether they still fail"));
    let run = |mode, tests| session.run_silently(&Trial { mode, tests, ..Trial::default() });
    let unchecked = run(Some(Mode::Off), Tests::UntilOneFails)?;
    if unchecked.ending != Ending::Exited(0) {
        return Ok(Vec::new());
    }
    let checked = run(None, Tests::All)?;
    let subjects = unchecked.differences(&checked);
    let mut findings = Vec::new();
    for subject in &subjects {
        let fails = |outcome: &Outcome| outcome.differs_in(&unchecked, subject);
        let alone = subject.alone().map(|test| run(None, test)).transpose()?.filter(fails);
        let tests = subject.alone().filter(|_| alone.is_some()).unwrap_or_default();
        for _ in 0..REPEATS {
            if fails(&run(Some(Mode::Off), tests)?) || !fails(&run(None, tests)?) {
                return Ok(Vec::new());
            }
        }
        let finding = warning(session, subject, alone.as_ref().unwrap_or(&checked));
        findings.push(session.complete(finding, None));
    }
    Ok(findings)
}

fn warning(session: &Session<'_>, subject: &Subject, checked: &Outcome) -> Finding {
    let message = format!("the checks change {}", subject.describe(session.options.verb));
    let finding = Finding {
        severity: Severity::Warning,
        notes: vec!["it passes without them, and so counts as passed".to_owned()],
        help: Some("checks call comparators and key functions more often than std does, and a test that counts those calls can tell".to_owned()),
        ..Finding::error(Kind::SideEffect, message)
    };
    checked.records.point_to_extra_calls(finding)
}
