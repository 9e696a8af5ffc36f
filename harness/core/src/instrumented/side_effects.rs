//! Tells a test that only the checks make fail, such as one that counts a comparator's calls.

use std::collections::BTreeSet;

use anyhow::Result;

use super::arguments::Tests;
use super::session::{REPEATS, Session, Trial};
use crate::process::Ending;
use crate::records::Records;
use crate::report::{Finding, Kind, Mode, Severity};
use crate::support::{Event, Progress};

const HELP: &str = "checks call comparators, key functions and `eq` where std does not, which \
    shows if those count their calls or can panic";

/// A warning for each of the `failed` tests, if the checks are behind all of them. Otherwise none.
pub(super) fn behind_every_failure(
    session: &Session<'_>,
    failed: &BTreeSet<String>,
    progress: Progress<'_>,
) -> Result<Vec<Finding>> {
    let mut warnings = Vec::new();
    for test in failed {
        progress(Event::Status(&format!("running `{test}` without checks")));
        match excuse(session, test)? {
            Some(warning) => warnings.push(session.complete(warning, None)),
            None => return Ok(Vec::new()),
        }
    }
    Ok(warnings)
}

/// A warning, if `test` steadily passes without checks and fails with them.
fn excuse(session: &Session<'_>, test: &str) -> Result<Option<Finding>> {
    let run =
        |mode| session.run_silently(&Trial { mode, tests: Tests::Only(test), ..Trial::default() });
    let mut records = Records::default();
    for _ in 0..=REPEATS {
        if run(Some(Mode::Off))?.ending != Ending::Exited(0) {
            return Ok(None);
        }
        let checked = run(None)?;
        if !checked.failed.iter().any(|failed| failed.name.as_deref() == Some(test)) {
            return Ok(None);
        }
        records = checked.records;
    }
    let message = format!("the test `{test}` fails only with checks");
    let notes =
        ["it counts as passed, but what it does after its failure went unchecked".to_owned()];
    Ok(Some(records.point_to_extra_calls(Finding {
        severity: Severity::Warning,
        notes: notes.into(),
        help: Some(HELP.to_owned()),
        ..Finding::error(Kind::SideEffect, message)
    })))
}
