//! The results of a run that can change, each by itself.

use crate::run::process::Ending;
use crate::run::{Run, Test};

/// One result. Each gets its own cause, so a flaky test does not hide another test's tie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// How the run ended, and all that it wrote.
    Whole,
    Test(Test),
}

impl Subject {
    /// The results in which two runs differ.
    pub(super) fn changed(a: &Run, b: &Run) -> Vec<Subject> {
        let tests = a.failed_tests.symmetric_difference(&b.failed_tests);
        // A run that was cut short has not said which tests failed.
        let tests = tests.filter(|_| !a.was_cut_short() && !b.was_cut_short());
        let tests: Vec<Subject> = tests.cloned().map(Subject::Test).collect();
        if tests.is_empty() && !a.agrees_with(b) { vec![Subject::Whole] } else { tests }
    }

    /// Whether this result is the same in both runs.
    pub(super) fn agrees(&self, a: &Run, b: &Run) -> bool {
        match self {
            Subject::Whole => a.agrees_with(b),
            Subject::Test(test) => result_of(test, a) == result_of(test, b),
        }
    }

    /// Whether it is a success in `run`. Two failures agree even if they have different causes.
    pub(super) fn succeeds(&self, run: &Run) -> bool {
        match self {
            Subject::Whole => run.exit.ending == Ending::Exited(0),
            Subject::Test(test) => result_of(test, run) == "passes",
        }
    }

    /// The name under which this can be run without the other tests.
    pub(super) fn test_name(&self) -> Option<&str> {
        match self {
            Subject::Whole => None,
            Subject::Test(test) => test.name.as_deref(),
        }
    }
}

/// What `test` does in `run`, as a verb.
pub(super) fn result_of(test: &Test, run: &Run) -> &'static str {
    let its_binary = Test { binary: test.binary.clone(), name: None };
    if run.failed_tests.contains(test) {
        "fails"
    } else if run.was_cut_short() || run.failed_tests.contains(&its_binary) {
        "does not finish"
    } else {
        "passes"
    }
}
