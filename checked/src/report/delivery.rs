//! Sends a finding wherever the settings say.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::backtrace::{self, Frame, is_downloaded};
use super::indirect::is_indirect;
use super::{hook, records, snippet};
use crate::finding::{FaultKind, Finding, Severity};
use crate::place::place_id;
use crate::rng::hash;
use crate::settings::OnFault;

/// The settings that decide what becomes of a finding.
pub(crate) struct Delivery {
    pub(crate) on_fault: OnFault,
    pub(crate) shows_values: bool,
}

/// Returns unless the finding is an error under [`OnFault::Panic`], and there is no hook.
#[cold]
#[track_caller]
pub(crate) fn deliver(finding: &Finding, delivery: &Delivery) {
    let is_first = is_first(finding);
    let is_recorded = is_first && records::finding(finding, false);
    if let Some(hook) = hook::current() {
        if is_first {
            hook(finding);
        }
        return;
    }
    // The caller's source line may hold the values as literals.
    let render =
        || if delivery.shows_values { snippet::render(finding) } else { finding.to_string() };
    // A second panic while unwinding would abort, and hide the first.
    let panics = delivery.on_fault == OnFault::Panic && !std::thread::panicking();
    if finding.severity == Severity::Error && panics {
        // A property test fails again and again on smaller inputs, and the last is the plainest.
        if !is_first {
            records::finding(finding, true);
        }
        panic!("{}", render());
    }
    if is_first && !is_recorded {
        // `eprintln!` would go to the test runner, which hides it if the test passes.
        let _ = writeln!(std::io::stderr(), "{}", render());
    }
}

/// Whether a site in `file` gives a finding for each of the user's lines that leads there. Only
/// the harness tells those apart in a dependency, since that takes a backtrace.
pub(crate) fn is_shared(file: &str) -> bool {
    is_indirect(file) || records::are_kept() && is_downloaded(file)
}

/// Whether the same calls have led to this finding before. Reading a backtrace costs as much as
/// thousands of small `collect` calls, and a correct program may give the same warning in each.
pub(crate) fn is_repeat(finding: &Finding) -> bool {
    /// Recursion can make any number of stacks. Past these, only errors are followed up.
    const MOST_STACKS: usize = 1024;
    static SEEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

    let Finding { file, line, column, kind, severity, .. } = finding;
    let place = place_id(file, *line, *column);
    let id = hash([backtrace::stack_id(), place, *kind as u64, *severity as u64]);
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    match seen.len() {
        ..MOST_STACKS => !seen.insert(id),
        _ => *severity == Severity::Warning || seen.contains(&id),
    }
}

/// Moves a finding from a line of std or serde to the user's line that led there. Returns `None`
/// if that is the work of a dependency which is not to be checked.
pub(crate) fn at_users_line(mut finding: Finding) -> Option<Finding> {
    if !is_indirect(&finding.file) {
        return Some(finding);
    }
    let callers = backtrace::callers();
    #[cfg(ordcheck_runtime)]
    if crate::runtime::scope::excludes_callers(&callers) {
        return None;
    }
    match callers.iter().find(|frame| !is_downloaded(&frame.file)).or(callers.first()) {
        Some(frame) => {
            let Frame { file, line, column } = frame.respelt();
            (finding.file, finding.line, finding.column) = (file, line, column)
        }
        None => {
            finding.help += "; to see your own line here, build with `debug = \"line-tables-only\"`"
        }
    }
    Some(finding)
}

fn is_first(finding: &Finding) -> bool {
    type Identity = (String, u32, u32, FaultKind, Severity);
    static SEEN: Mutex<BTreeSet<(Identity, Option<u64>)>> = Mutex::new(BTreeSet::new());

    let callers = is_shared(&finding.file).then(backtrace::callers).unwrap_or_default();
    let users = callers.iter().find(|frame| !is_downloaded(&frame.file));
    let users = users.map(|frame| place_id(&frame.file, frame.line, frame.column));
    SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert((finding.identity(), users))
}
