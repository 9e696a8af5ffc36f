//! Sends a finding wherever the settings say.

use alloc::collections::BTreeSet;
use alloc::string::String;
use core::cell::Cell;
use std::sync::{Mutex, PoisonError};

use super::{backtrace, is_indirect, records, snippet};
use crate::settings::{capture_finding, is_capturing};
use crate::{FaultKind, Finding, OnFault, Settings, Severity};

/// Returns unless the finding is an error under [`OnFault::Panic`].
#[cold]
#[track_caller]
pub(crate) fn deliver(mut finding: Finding) {
    let is_traced = is_indirect(&finding.file);
    let is_rationed = is_traced && finding.severity == Severity::Warning && !is_capturing();
    if is_rationed && !REPEATS.with(Repeats::allow_trace) {
        return;
    }
    if is_traced {
        move_to_user_line(&mut finding);
    }
    if is_capturing() {
        return capture_finding(finding);
    }
    let is_first = is_first(&finding);
    if is_rationed && is_first {
        REPEATS.with(|repeats| repeats.0.set(0));
    }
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

/// The warnings that have needed a backtrace since the last one that named a new line.
///
/// A backtrace costs as much as thousands of small `collect` calls, and a correct program may give
/// the same warning in each.
struct Repeats(Cell<u32>);

std::thread_local! {
    static REPEATS: Repeats = const { Repeats(Cell::new(0)) };
}

impl Repeats {
    fn allow_trace(&self) -> bool {
        /// A prime, so that lines which take turns are each traced in time.
        const PERIOD: u32 = 251;
        let count = self.0.replace(self.0.get().wrapping_add(1));
        count < PERIOD || count.is_multiple_of(PERIOD)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_warnings_are_traced_at_first_and_then_seldom_on_every_turn() {
        let repeats = Repeats(Cell::new(0));
        assert!((0..200).all(|_| repeats.allow_trace()));
        let traced: alloc::vec::Vec<_> = (0..100_000).filter(|_| repeats.allow_trace()).collect();
        assert!(traced.len() < 500);
        assert!((0..8).all(|turn| traced[100..].iter().any(|call| call % 8 == turn)));
    }
}
