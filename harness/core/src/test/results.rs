//! The results of a run's tests, and how to read them from what `cargo test` printed. Stable libtest
//! has no output for programs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, BufRead};

use crate::run::Test;

/// All that the harness knows about the tests of one run.
#[derive(Debug, Default)]
pub(super) struct TestResults {
    /// Their binaries are right only if the two streams were merged in order.
    pub failed: BTreeSet<Test>,
    /// `None` unless each failure has a name, and the names agree with the tools' own counts.
    pub failures: Option<Failures>,
    /// The test that was running when the library first marked each fault, by `FILE:LINE:COLUMN`.
    /// It is right only if the tests ran one at a time.
    pub tests_by_fault: HashMap<String, String>,
    /// Whether libtest gave an error and started no test, as it does for a flag that it refuses.
    pub was_refused: bool,
    /// The tests that libtest named. It names none under `--quiet`.
    started: HashSet<String>,
}

/// What failed, in a form that does not depend on how the two streams were merged.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Failures {
    /// Sorted, with a name repeated for each binary in which it failed.
    pub names: Vec<String>,
    pub binaries: BTreeSet<String>,
}

impl Failures {
    pub(super) fn of<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Self {
        let mut failures = Failures::default();
        for test in tests {
            failures.names.extend(test.name.clone());
            failures.binaries.insert(test.binary.clone());
        }
        failures.names.sort();
        failures
    }
}

impl TestResults {
    /// The results of a run in which just these tests failed.
    pub(super) fn of_failures(tests: impl Iterator<Item = Test>) -> Self {
        let failed: BTreeSet<Test> = tests.collect();
        TestResults { failures: Some(Failures::of(&failed)), failed, ..TestResults::default() }
    }

    /// Reads the output of `cargo test --no-fail-fast`.
    pub(super) fn read(log: impl BufRead) -> io::Result<Self> {
        let mut reader = Reader::default();
        for line in log.split(b'\n') {
            let text = String::from_utf8_lossy(&line?).into_owned();
            reader.take(anstream::adapter::strip_str(&text).to_string().trim_end());
        }
        let Reader { mut results, mut failures, .. } = reader;
        failures.names.sort();
        let is_complete =
            !reader.has_miscounted && reader.failed_targets == Some(failures.binaries.len());
        results.failures = is_complete.then_some(failures);
        results.was_refused = reader.has_error && !reader.has_started;
        Ok(results)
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

#[derive(Default)]
struct Reader {
    results: TestResults,
    failures: Failures,
    running: Option<String>,
    is_listing: bool,
    /// The names under the latest "failures:".
    listed: Vec<String>,
    /// The failed tests whose binary cargo has yet to name.
    pending: Vec<String>,
    has_miscounted: bool,
    /// Cargo's closing count of the binaries that failed.
    failed_targets: Option<usize>,
    has_started: bool,
    /// Whether there was an error that is not cargo's about a failed binary.
    has_error: bool,
}

impl Reader {
    fn take(&mut self, line: &str) {
        if let Some(name) = line.strip_prefix("    ").filter(|_| self.is_listing) {
            return self.listed.push(name.to_owned());
        }
        // libtest prints this twice: before the tests' output, and before the list of their names.
        self.is_listing = line == "failures:";
        if self.is_listing {
            self.listed.clear();
        } else if let Some(result) = line.strip_prefix("test result: ") {
            self.has_miscounted |= failed_count(result) != Some(self.listed.len());
            self.failures.names.extend(self.listed.iter().cloned());
            self.pending.append(&mut self.listed);
            self.running = None;
        } else if let Some(binary) = failed_binary(line) {
            let crash = self.pending.is_empty().then_some(None);
            let names = self.pending.drain(..).map(Some).chain(crash);
            self.results.failed.extend(names.map(|name| Test { binary: binary.into(), name }));
            self.failures.binaries.insert(binary.to_owned());
        } else if let Some(error) = line.strip_prefix("error: ") {
            self.failed_targets = failed_targets(error);
            self.has_error |= self.failed_targets.is_none();
        } else if let Some(name) = started_test(line) {
            self.results.started.insert(name.to_owned());
            self.running = Some(name.to_owned());
        } else if let Some((place, test)) =
            line.strip_prefix("ordcheck: fault at ").zip(self.running.as_ref())
        {
            self.results.tests_by_fault.entry(place.to_owned()).or_insert_with(|| test.clone());
        } else {
            self.has_started |= line.starts_with("running ") && line.contains(" test");
        }
    }
}

/// Reads "FAILED. 1 passed; 2 failed; 0 ignored".
fn failed_count(result: &str) -> Option<usize> {
    result.split("; ").find_map(|count| count.strip_suffix(" failed")?.parse().ok())
}

/// Reads "2 targets failed:".
fn failed_targets(error: &str) -> Option<usize> {
    error.strip_suffix(" failed:")?.split_once(" target")?.0.parse().ok()
}

/// Reads "test a::b - should panic ... ok".
fn started_test(line: &str) -> Option<&str> {
    Some(line.strip_prefix("test ")?.split_once(" ...")?.0.trim_end_matches(" - should panic"))
}

/// Reads "error: test failed, to rerun pass `-p a --lib`".
fn failed_binary(line: &str) -> Option<&str> {
    let (before, binary) = line.rsplit_once(" failed, to rerun pass `")?;
    binary.strip_suffix('`').filter(|_| before.contains("error: "))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(log: &str) -> TestResults {
        TestResults::read(log.as_bytes()).unwrap()
    }

    fn failed(log: &str) -> Vec<String> {
        let describe =
            |test: &Test| format!("{}|{}", test.binary, test.name.as_deref().unwrap_or("-"));
        read(log).failed.iter().map(describe).collect()
    }

    #[test]
    fn cargos_failures_belong_to_the_binary_named_after_them() {
        let log = "failures:\n\n---- a stdout ----\n    indented output\n\nfailures:\n    a\n    b::c\r\n\n\
                   test result: FAILED.\n\n\x1b[1merror\x1b[0m: test failed, to rerun pass `--lib`\n\
                   running 1 test\nerror: test failed, to rerun pass `--test crashes`\n\
                   failures:\n    src/lib.rs - f (line 3)\n\ntest result: FAILED.\n\
                   error: doctest failed, to rerun pass `--doc`\n";
        assert_eq!(
            failed(log),
            ["--doc|src/lib.rs - f (line 3)", "--lib|a", "--lib|b::c", "--test crashes|-"]
        );
    }

    #[test]
    fn a_marked_fault_belongs_to_the_test_that_was_running() {
        let log = "test a ... ok\ntest b - should panic ... \nordcheck: fault at a.rs:2:5\nok\n\
                   test c ... \nordcheck: fault at a.rs:2:5\ntest result: ok.\n\
                   ordcheck: fault at own_harness.rs:1:1\n\
                   test a.rs - f (line 3) ... \nordcheck: fault at a.rs:7:1\r\n";
        let expected = [("a.rs:2:5", "b"), ("a.rs:7:1", "a.rs - f (line 3)")];
        let expected = expected.map(|(place, test)| (place.to_owned(), test.to_owned()));
        assert_eq!(read(log).tests_by_fault, expected.into());
    }

    #[test]
    fn failures_are_known_only_if_every_count_agrees() {
        let list = "failures:\n    a\n\ntest result: FAILED. 0 passed; 1 failed; 0 ignored\n";
        let log = format!(
            "{list}{list}error: test failed, to rerun pass `--lib`\n\
             error: test failed, to rerun pass `--test it`\nerror: 2 targets failed:\n"
        );
        let failures = read(&log).failures.unwrap();
        assert_eq!((failures.names.join(" "), failures.binaries.len()), ("a a".to_owned(), 2));
        for (right, wrong) in
            [("1 failed", "2 failed"), ("2 targets", "3 targets"), ("error: 2", "")]
        {
            assert_eq!(read(&log.replacen(right, wrong, 1)).failures, None, "{wrong}");
        }
    }

    #[test]
    fn a_flag_was_refused_if_there_is_an_error_and_no_test_started() {
        let failed = "error: test failed, to rerun pass `--lib`\nerror: 1 target failed:\n";
        let refused = format!("error: Unrecognized option: 'nonsense'\n{failed}");
        let logs = [&refused, failed, &format!("running 1 test\n{refused}")];
        assert_eq!(logs.map(|log| read(log).was_refused), [true, false, false]);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_log_that_names_no_binary_gives_no_failure(log in "(failures:\n|    |test result: |error: |é|\x1b|\n|1 failed){0,30}") {
            prop_assert!(failed(&log).is_empty());
        }
    }
}
