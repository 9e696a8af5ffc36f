//! Sends a finding wherever the settings say.

use alloc::collections::BTreeSet;
use alloc::string::String;
use std::sync::{Mutex, PoisonError};

use super::{backtrace, is_indirect, records, snippet};
use crate::settings::{capture_finding, is_capturing};
use crate::{FaultKind, Finding, OnFault, Settings, Severity};

/// Returns unless the finding is an error under [`OnFault::Panic`].
#[cold]
#[track_caller]
pub(crate) fn deliver(mut finding: Finding) {
    if is_indirect(&finding.file) {
        move_to_user_line(&mut finding);
    }
    if is_capturing() {
        return capture_finding(finding);
    }
    let is_first = is_first(&finding);
    let recorded = is_first && records::finding(&finding);
    // A second panic while unwinding would abort, and hide the first.
    let panics = Settings::current().on_fault == OnFault::Panic && !std::thread::panicking();
    if finding.severity == Severity::Error && panics {
        panic!("{}", snippet::render(&finding));
    }
    if is_first && !recorded {
        // Past the test runner's capture, which would hide it in a passing test. A closed stderr is ignored.
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "{}", snippet::render(&finding));
    }
}

fn move_to_user_line(finding: &mut Finding) {
    let callers = backtrace::callers();
    match callers.iter().find(|frame| !frame.is_downloaded()).or(callers.first()) {
        Some(frame) => {
            (finding.file, finding.line, finding.column) =
                (frame.spelling(), frame.line, frame.column)
        }
        None => {
            finding.help += "; to see your own line here, build with `debug = \"line-tables-only\"`"
        }
    }
}

fn is_first(finding: &Finding) -> bool {
    type Identity = (String, u32, u32, FaultKind, Severity);
    static SEEN: Mutex<BTreeSet<Identity>> = Mutex::new(BTreeSet::new());
    SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(finding.identity())
}
