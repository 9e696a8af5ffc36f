//! What a silent run came to, and what differs between two.

use std::collections::BTreeSet;
use std::io::{self, BufRead};

use super::Verb;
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

    /// The filter that runs this alone. rustdoc splits a documentation test's name at its spaces.
    pub(super) fn filter(&self) -> Option<&str> {
        let Subject::Test(test) = self else { return None };
        test.name.as_deref().filter(|name| !name.contains(' '))
    }
}

pub(super) struct Outcome {
    pub(super) ending: Ending,
    pub(super) seconds: f64,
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

/// Reads the failed tests from both streams of `cargo test` or nextest, merged in order.
pub(super) fn failed_tests(verb: Verb, log: impl BufRead) -> io::Result<BTreeSet<Test>> {
    let mut failed = BTreeSet::new();
    let mut listed = Vec::new();
    let mut is_listing = false;
    for line in log.split(b'\n') {
        let line = anstream::adapter::strip_str(&String::from_utf8_lossy(&line?)).to_string();
        let line = line.trim_end();
        if verb == Verb::Nextest {
            if line.trim_start().starts_with("Summary [") {
                (is_listing, failed) = (true, BTreeSet::new());
            }
            failed.extend(nextest_failure(line).filter(|_| is_listing));
        } else if line == "failures:" {
            // libtest prints this twice: before the tests' output, and before the list of names.
            is_listing = true;
        } else if let Some(name) = line.strip_prefix("    ").filter(|_| is_listing) {
            listed.push(name.to_owned());
        } else if let Some(binary) = failed_binary(line) {
            let names =
                if listed.is_empty() { vec![None] } else { listed.drain(..).map(Some).collect() };
            failed.extend(names.into_iter().map(|name| Test { binary: binary.to_owned(), name }));
        } else {
            is_listing = false;
        }
    }
    Ok(failed)
}

/// Reads "error: test failed, to rerun pass `-p a --lib`".
fn failed_binary(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("error: ")?.1.split_once(" failed, to rerun pass `")?;
    rest.strip_suffix('`')
}

/// Reads "TRY 2 FAIL [   0.003s] (2/5) a::bin/b tests::name", where the try and the count are optional.
fn nextest_failure(line: &str) -> Option<Test> {
    let (status, rest) = line.split_once(" [")?;
    let status = status.split_whitespace().next_back()?;
    let is_failure = ["FAIL", "TIMEOUT", "TMT", "ABORT", "ABRT", "SEGV"]
        .iter()
        .any(|word| status.contains(word))
        || status.starts_with("SIG");
    let rest = rest.split_once("] ").filter(|_| is_failure && !status.ends_with("PASS"))?.1;
    let rest = if rest.starts_with('(') { rest.split_once(") ")?.1 } else { rest };
    let (binary, name) = rest.split_once(' ')?;
    Some(Test { binary: binary.to_owned(), name: Some(name.trim().to_owned()) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn failed(verb: Verb, log: &str) -> Vec<String> {
        let tests = failed_tests(verb, log.as_bytes()).unwrap();
        tests
            .iter()
            .map(|test| format!("{}|{}", test.binary, test.name.as_deref().unwrap_or("-")))
            .collect()
    }

    #[test]
    fn cargos_failures_belong_to_the_binary_named_after_them() {
        let log = "failures:\n\n---- a stdout ----\n    indented output\n\nfailures:\n    a\n    b::c\r\n\n\
                   test result: FAILED.\n\n\x1b[1merror\x1b[0m: test failed, to rerun pass `--lib`\n\
                   running 1 test\nerror: test failed, to rerun pass `--test crashes`\n\
                   failures:\n    src/lib.rs - f (line 3)\n\nerror: doctest failed, to rerun pass `--doc`\n";
        assert_eq!(
            failed(Verb::Test, log),
            ["--doc|src/lib.rs - f (line 3)", "--lib|a", "--lib|b::c", "--test crashes|-"]
        );
    }

    #[test]
    fn nextests_failures_are_those_after_its_summary() {
        let log = "  TRY 1 FAIL [   0.002s] (───) a retried\n     Summary [   0.01s] 4 tests run\n\
                   \x20       FAIL [   0.003s] ( 2/10) a tests::b\n     SIGABRT [   0.1s] a::it c\n\
                   \x20  FLAKY 2/2 [   0.002s] (4/4) a retried\nerror: test run failed\n";
        assert_eq!(failed(Verb::Nextest, log), ["a|tests::b", "a::it|c"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_log_that_names_no_failure_gives_none(log in "(failures:\n|    |Summary \\[|\\] |\\(|é|\x1b|\n| \\[|PASS){0,30}") {
            prop_assert_eq!((failed(Verb::Test, &log), failed(Verb::Nextest, &log)), (vec![], vec![]));
        }
    }
}
