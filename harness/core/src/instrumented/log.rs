//! Reads both streams of `cargo test` or nextest, merged in order.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, BufRead};

use regex::Regex;

use super::Verb;
use super::outcome::Test;

/// The tests that failed.
pub(super) fn failed_tests(verb: Verb, log: impl BufRead) -> io::Result<BTreeSet<Test>> {
    if verb == Verb::Nextest { failed_under_nextest(log) } else { failed_under_cargo(log) }
}

fn failed_under_cargo(log: impl BufRead) -> io::Result<BTreeSet<Test>> {
    let mut failed = BTreeSet::new();
    let mut listed = Vec::new();
    let mut is_listing = false;
    for line in plain_lines(log) {
        let line = &*line?;
        if line == "failures:" {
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

fn failed_under_nextest(log: impl BufRead) -> io::Result<BTreeSet<Test>> {
    // Above a progress bar, nextest pads each line to the terminal's width instead of ending it.
    let padding = Regex::new(r"([^ \[(]) {2,}").expect("the pattern is valid");
    let mut after_summary: Option<BTreeSet<Test>> = None;
    for padded in plain_lines(log) {
        for line in padding.replace_all(&padded?, "$1\n").lines() {
            if line.trim_start().starts_with("Summary [") {
                after_summary = Some(BTreeSet::new());
            } else if let Some(failed) = &mut after_summary {
                failed.extend(nextest_failure(line));
            }
        }
    }
    Ok(after_summary.unwrap_or_default())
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

/// The names of the failed tests, or `None` if a binary failed without naming any. Here stderr may
/// come after all of stdout.
pub(super) fn failed_names<R: BufRead>(
    verb: Verb,
    log: impl Fn() -> io::Result<R>,
) -> io::Result<Option<BTreeSet<String>>> {
    let (mut binaries, mut lists) = (0, 0);
    for line in plain_lines(log()?) {
        let line = line?;
        binaries += usize::from(failed_binary(&line).is_some());
        lists += usize::from(line.starts_with("test result: FAILED"));
    }
    let names = failed_tests(verb, log()?)?.into_iter().filter_map(|test| test.name);
    Ok((binaries <= lists).then(|| names.collect()))
}

/// The tests that libtest has named. It names none under `--quiet`.
pub(super) fn test_names(log: impl BufRead) -> io::Result<HashSet<String>> {
    let name = |line: String| started_test(&line).map(str::to_owned);
    plain_lines(log).filter_map(|line| line.map(name).transpose()).collect()
}

/// The test that was running when the library first marked each fault, by `FILE:LINE:COLUMN`.
pub(super) fn tests_by_place(log: impl BufRead) -> io::Result<HashMap<String, String>> {
    let mut tests = HashMap::new();
    let mut current = None;
    for line in plain_lines(log) {
        let line = line?;
        if line.starts_with("test result: ") {
            current = None;
        } else if let Some(name) = started_test(&line) {
            current = Some(name.to_owned());
        } else if let Some((place, test)) =
            line.strip_prefix("ordcheck: fault at ").zip(current.as_ref())
        {
            tests.entry(place.to_owned()).or_insert_with(|| test.clone());
        }
    }
    Ok(tests)
}

/// Reads "test a::b - should panic ... ok".
fn started_test(line: &str) -> Option<&str> {
    Some(line.strip_prefix("test ")?.split_once(" ...")?.0.trim_end_matches(" - should panic"))
}

fn plain_lines(log: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    log.split(b'\n').map(|line| {
        let line = line?;
        let text = String::from_utf8_lossy(&line);
        Ok(anstream::adapter::strip_str(&text).to_string().trim_end().to_owned())
    })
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
        assert_eq!(tests_by_place(log.as_bytes()).unwrap(), expected.into());
    }

    #[test]
    fn failures_have_names_unless_a_binary_crashed() {
        let names = |lists: &[&str], binaries| {
            let list = |name| format!("failures:\n    {name}\n\ntest result: FAILED.\n");
            let log = lists.iter().map(list).collect::<String>()
                + &"error: test failed, to rerun pass `--lib`\n".repeat(binaries);
            failed_names(Verb::Test, || Ok(log.as_bytes())).unwrap()
        };
        assert_eq!(names(&["a", "b"], 2), Some(["a", "b"].map(str::to_owned).into()));
        assert_eq!(names(&["a"], 2), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_log_that_names_no_failure_gives_none(log in "(failures:\n|    |Summary \\[|\\] |\\(|é|\x1b|\n| \\[|PASS){0,30}") {
            prop_assert_eq!((failed(Verb::Test, &log), failed(Verb::Nextest, &log)), (vec![], vec![]));
        }
    }
}
