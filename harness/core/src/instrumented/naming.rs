//! Finds the test behind a fault that was not reached on a test's own thread.

use anyhow::Result;

use super::session::Session;
use crate::report::Finding;
use crate::support::{Event, Progress};

/// Puts the test's name in place of the thread's, where one more run can tell it.
pub(super) fn name_tests<'a>(
    session: &Session<'_>,
    faults: impl Iterator<Item = &'a mut Finding>,
    progress: Progress<'_>,
) -> Result<()> {
    let (on_main, on_workers): (Vec<_>, Vec<_>) = faults
        .filter(|fault| !fault.thread.as_deref().is_some_and(may_be_a_test))
        .partition(|fault| fault.thread.as_deref() == Some("main"));
    // A documentation test shows its output only if it fails. A worker must not panic, since the
    // test may wait for it for ever.
    for (faults, on_fault) in [(on_main, "panic"), (on_workers, "log")] {
        if faults.is_empty() {
            continue;
        }
        progress(Event::Status("running the tests one at a time, to see which reached a fault"));
        let tests = session.tests_by_place(on_fault)?;
        for fault in faults {
            if let Some(test) = fault.place().and_then(|place| tests.get(&place.to_string())) {
                fault.thread = Some(test.clone());
            }
        }
    }
    Ok(())
}

/// libtest names a test's thread by the path of its function.
fn may_be_a_test(thread: &str) -> bool {
    thread != "main" && thread.chars().all(|c| c.is_alphanumeric() || "_:#".contains(c))
}
