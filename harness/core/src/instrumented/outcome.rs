//! What a silent run came to, and what differs between two.

use std::collections::BTreeSet;

use super::Verb;
use super::arguments::Tests;
use crate::process::Ending;
use crate::records::Records;
use crate::run::Output;

/// A test that failed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Test {
    /// Cargo's flags for the test's binary, or nextest's name for it.
    pub(super) binary: String,
    /// `None` if the binary failed without naming a test, as when it crashes.
    pub(super) name: Option<String>,
}

/// Something whose result may change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Test(Test),
    /// How the command ended, and for `run` its output.
    Whole,
}

impl Subject {
    pub(super) fn describe(&self, verb: Verb) -> String {
        match self {
            Subject::Test(Test { name: Some(name), .. }) => {
                format!("the result of the test `{name}`")
            }
            Subject::Test(Test { binary, name: None }) => {
                format!("the result of the tests of `{binary}`")
            }
            Subject::Whole if verb == Verb::Run => "the output".to_owned(),
            Subject::Whole => "the result of the tests".to_owned(),
        }
    }

    /// Runs this alone, if it can be.
    pub(super) fn alone(&self) -> Option<Tests<'_>> {
        let Subject::Test(test) = self else { return None };
        test.name.as_deref().map(Tests::Only)
    }
}

pub(super) struct Outcome {
    pub(super) ending: Ending,
    pub(super) failed: BTreeSet<Test>,
    /// The stdout of `run`.
    pub(super) output: Option<Output>,
    pub(super) records: Records,
}

impl Outcome {
    pub(super) fn differs_in(&self, other: &Outcome, subject: &Subject) -> bool {
        match subject {
            Subject::Test(test) => self.failed.contains(test) != other.failed.contains(test),
            Subject::Whole => {
                let digest = |outcome: &Outcome| outcome.output.as_ref().map(Output::digest);
                self.ending != other.ending || digest(self) != digest(other)
            }
        }
    }

    pub(super) fn differences(&self, other: &Outcome) -> Vec<Subject> {
        let tests: Vec<_> =
            self.failed.symmetric_difference(&other.failed).cloned().map(Subject::Test).collect();
        // A run that was cut off has not said which tests failed.
        let is_cut_off = [self, other].iter().any(|outcome| outcome.ending == Ending::TimedOut);
        if (tests.is_empty() || is_cut_off) && self.differs_in(other, &Subject::Whole) {
            vec![Subject::Whole]
        } else {
            tests
        }
    }
}
