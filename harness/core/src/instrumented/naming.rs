//! Finds the test behind a fault that was not reached on a test's own thread.

use std::collections::HashSet;

use anyhow::Result;

use super::session::Session;
use crate::report::Finding;
use crate::support::{Event, Progress};

/// Puts the test's name in place of the thread's, where one more run can tell it.
pub(super) fn name_tests<'a>(
    session: &Session<'_>,
    known_tests: &HashSet<String>,
    faults: impl Iterator<Item = &'a mut Finding>,
    progress: Progress<'_>,
) -> Result<()> {
    let is_test = |thread: &String| match known_tests.is_empty() {
        // libtest names a test's thread by the path of its function.
        true => {
            thread != "main" && thread.chars().all(|c| c.is_alphanumeric() || "_:#".contains(c))
        }
        false => known_tests.contains(thread),
    };
    let is_named = |fault: &Finding| fault.thread.as_ref().is_some_and(is_test);
    let mut unnamed = faults.filter(|fault| !is_named(fault)).peekable();
    if unnamed.peek().is_some() {
        progress(Event::Status("running the tests one at a time, to see which reached a fault"));
        let tests = session.tests_by_place()?;
        for fault in unnamed {
            if let Some(test) = fault.place().and_then(|place| tests.get(&place.to_string())) {
                fault.thread = Some(test.clone());
            }
        }
    }
    Ok(())
}
