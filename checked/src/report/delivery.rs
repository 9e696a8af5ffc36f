//! Sends a finding wherever the settings say.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use core::cell::Cell;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::{backtrace, hook, records, snippet};
use crate::finding::{FaultKind, Finding, Severity};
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
    if is_first {
        REPEATS.with(|repeats| repeats.0.set(0));
    }
    let is_recorded = is_first && records::finding(finding);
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
        panic!("{}", render());
    }
    if is_first && !is_recorded {
        // `eprintln!` would go to the test runner, which hides it if the test passes.
        let _ = writeln!(std::io::stderr(), "{}", render());
    }
}

/// Moves a finding from a line of std or serde to the user's line that led there. Returns `None`
/// for a warning that is likely to be a repeat.
pub(crate) fn trace_to_user_line(mut finding: Finding, is_captured: bool) -> Option<Finding> {
    if finding.severity == Severity::Warning && !is_captured && !REPEATS.with(Repeats::allow_trace)
    {
        return None;
    }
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
    Some(finding)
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
