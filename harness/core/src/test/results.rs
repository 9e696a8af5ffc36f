//! Reads what `cargo test` or nextest printed, with both streams merged.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, BufRead};

use regex::Regex;

use super::Verb;
use crate::run::Test;

/// All that the harness knows about the tests of one run.
#[derive(Debug, Default)]
pub(super) struct TestResults {
    /// Their binaries are right only if the two streams were merged in order.
    pub failed: BTreeSet<Test>,
    /// The test that was running when the library first marked each fault, by `FILE:LINE:COLUMN`.
    /// It is right only if the tests ran one at a time.
    pub tests_by_fault: HashMap<String, String>,
    /// The tests that libtest named. It names none under `--quiet`.
    started: HashSet<String>,
    /// How many binaries failed, less those that listed their failed tests.
    crashed_binaries: isize,
}

impl TestResults {
    pub(super) fn read(verb: Verb, log: impl BufRead) -> io::Result<Self> {
        let lines = log.split(b'\n').map(|line| {
            let text = String::from_utf8_lossy(&line?).into_owned();
            Ok(anstream::adapter::strip_str(&text).to_string().trim_end().to_owned())
        });
        if verb == Verb::Nextest { read_nextest(lines) } else { read_libtest(lines) }
    }

    /// The names of the failed tests, or `None` if a binary failed without naming any.
    pub(super) fn failed_names(&self) -> Option<BTreeSet<String>> {
        let names = self.failed.iter().filter_map(|test| test.name.clone());
        (self.crashed_binaries <= 0).then(|| names.collect())
    }

    /// Whether `thread` is a test's own, which libtest names after the test.
    pub(super) fn is_a_test(&self, thread: &str) -> bool {
        if self.started.is_empty() {
            thread != "main" && thread.chars().all(|c| c.is_alphanumeric() || "_:#".contains(c))
        } else {
            self.started.contains(thread)
        }
    }
}

fn read_libtest(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<TestResults> {
    let mut results = TestResults::default();
    let (mut running, mut listed, mut is_listing) = (None::<String>, Vec::new(), false);
    for line in lines {
        let line = &*line?;
        if let Some(name) = line.strip_prefix("    ").filter(|_| is_listing) {
            listed.push(Some(name.to_owned()));
            continue;
        }
        // libtest prints this twice: before the tests' output, and before the list of their names.
        is_listing = line == "failures:";
        if let Some(result) = line.strip_prefix("test result: ") {
            results.crashed_binaries -= isize::from(result.starts_with("FAILED"));
            running = None;
        } else if let Some(binary) = failed_binary(line) {
            results.crashed_binaries += 1;
            if listed.is_empty() {
                listed.push(None);
            }
            results
                .failed
                .extend(listed.drain(..).map(|name| Test { binary: binary.into(), name }));
        } else if let Some(name) = started_test(line) {
            results.started.insert(name.to_owned());
            running = Some(name.to_owned());
        } else if let Some((place, test)) =
            line.strip_prefix("ordcheck: fault at ").zip(running.as_ref())
        {
            results.tests_by_fault.entry(place.to_owned()).or_insert_with(|| test.clone());
        }
    }
    Ok(results)
}

/// Reads "test a::b - should panic ... ok".
fn started_test(line: &str) -> Option<&str> {
    Some(line.strip_prefix("test ")?.split_once(" ...")?.0.trim_end_matches(" - should panic"))
}

/// Reads "error: test failed, to rerun pass `-p a --lib`".
fn failed_binary(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("error: ")?.1.split_once(" failed, to rerun pass `")?;
    rest.strip_suffix('`')
}

/// Only the failures after the summary count, since an earlier one may have passed when retried.
fn read_nextest(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<TestResults> {
    // Above a progress bar, nextest pads each line to the terminal's width instead of ending it.
    let padding = Regex::new(r"([^ \[(]) {2,}").expect("the pattern is valid");
    let mut after_summary: Option<BTreeSet<Test>> = None;
    for padded in lines {
        for line in padding.replace_all(&padded?, "$1\n").lines() {
            if line.trim_start().starts_with("Summary [") {
                after_summary = Some(BTreeSet::new());
            } else if let Some(failed) = &mut after_summary {
                failed.extend(nextest_failure(line));
            }
        }
    }
    Ok(TestResults { failed: after_summary.unwrap_or_default(), ..TestResults::default() })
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
        let tests = TestResults::read(verb, log.as_bytes()).unwrap().failed;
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
        assert_eq!(failed(Verb::Nextest, &log.replace('\n', "   ")), ["a|tests::b", "a::it|c"]);
    }

    #[test]
    fn a_marked_fault_belongs_to_the_test_that_was_running() {
        let log = "test a ... ok\ntest b - should panic ... \nordcheck: fault at a.rs:2:5\nok\n\
                   test c ... \nordcheck: fault at a.rs:2:5\ntest result: ok.\n\
                   ordcheck: fault at own_harness.rs:1:1\n\
                   test a.rs - f (line 3) ... \nordcheck: fault at a.rs:7:1\r\n";
        let expected = [("a.rs:2:5", "b"), ("a.rs:7:1", "a.rs - f (line 3)")];
        let expected = expected.map(|(place, test)| (place.to_owned(), test.to_owned()));
        assert_eq!(
            TestResults::read(Verb::Test, log.as_bytes()).unwrap().tests_by_fault,
            expected.into()
        );
    }

    #[test]
    fn failures_have_names_unless_a_binary_crashed() {
        let names = |lists: &[&str], binaries| {
            let list = |name| format!("failures:\n    {name}\n\ntest result: FAILED.\n");
            let log = lists.iter().map(list).collect::<String>()
                + &"error: test failed, to rerun pass `--lib`\n".repeat(binaries);
            TestResults::read(Verb::Test, log.as_bytes()).unwrap().failed_names()
        };
        assert_eq!(names(&["a", "b"], 2), Some(["a", "b"].map(str::to_owned).into()));
        assert_eq!(names(&["a"], 2), None);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_log_that_names_no_failure_gives_none(log in "(failures:\n|    |Summary \\[|\\] |\\(|é|\x1b|\n| \\[|PASS){0,30}") {
            prop_assert_eq!((failed(Verb::Test, &log), failed(Verb::Nextest, &log)), (vec![], vec![]));
        }
    }
}
