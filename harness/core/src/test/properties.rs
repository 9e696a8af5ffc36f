//! Has proptest or quickcheck shrink the input on which a test met a fault.
//!
//! They shrink only a test that panics. The user's own run must not panic, so that it shows every
//! fault and an allowed one fails nothing. So the test runs once more, alone.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::session::Session;
use crate::report::{Event, Finding, Place, Reporter};

/// The test draws new inputs, so it gets enough of them to meet a rare fault again.
const VARIABLES: [(&str, &str); 4] = [
    ("ORDCHECK_ON_FAULT", "panic"),
    ("PROPTEST_CASES", "10000"),
    ("QUICKCHECK_TESTS", "10000"),
    ("QUICKCHECK_MAX_TESTS", "1000000"),
];

/// Each tool, and its file that calls the test.
const TOOLS: [(&str, &str); 2] =
    [("proptest", "src/test_runner/runner.rs"), ("quickcheck", "src/tester.rs")];

/// Gives each error in a property test the witness and the input that the tool ends with.
pub(super) fn shrink(
    session: &Session<'_>,
    reporter: &Reporter<'_>,
    faults: &mut [Finding],
) -> Result<()> {
    let mut tests: Vec<(String, &str)> = Vec::new();
    for fault in faults.iter().filter(|fault| reporter.is_error(fault)) {
        let test = fault.thread.clone().zip(fault.callers.iter().find_map(tool_of));
        tests.extend(test.filter(|test| !tests.contains(test)));
    }
    let mut time_left = session.config.bisect_budget;
    for (test, tool) in tests {
        if time_left.is_zero() {
            break;
        }
        (reporter.progress)(Event::Status(&format!("letting {tool} shrink the input of `{test}`")));
        let (run, log) = session.run_alone(&test, &VARIABLES, time_left)?;
        time_left = time_left.saturating_sub(run.exit.wall);
        let Some(input) = smallest_input(&log) else {
            reporter.note(format!(
                "`{test}` did not fail when it was run again for {tool} to shrink its input"
            ));
            continue;
        };
        // The test may have met several faults on its way, and the input belongs to the last.
        let shrunk = run.faults().filter(|it| it.place().is_some_and(|it| ends_at(&log, &it)));
        for shrunk in shrunk {
            if let Some(fault) = faults.iter_mut().find(|it| it.identity() == shrunk.identity()) {
                let thread = fault.thread.take();
                *fault = Finding { thread, ..shrunk.note(format!("shrunk by {tool}: {input}")) };
            }
        }
    }
    Ok(())
}

fn tool_of(caller: &Place) -> Option<&'static str> {
    let is_in = |(tool, file): &(&str, &str)| {
        let package = caller.file.strip_suffix(file).and_then(|it| Path::new(it).file_name());
        package.is_some_and(|package| package.to_string_lossy().starts_with(tool))
    };
    TOOLS.into_iter().find(is_in).map(|(tool, _)| tool)
}

/// Whether the last report in `log` is about `place`.
fn ends_at(log: &str, place: &Place) -> bool {
    let rest = log.rsplit_once("--> ").and_then(|(_, rest)| rest.strip_prefix(&place.to_string()));
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The input in the tool's own words, on one line.
fn smallest_input(log: &str) -> Option<String> {
    const LONGEST: usize = 1000;
    static INPUT: LazyLock<Regex> = LazyLock::new(|| {
        let either =
            r"(?s:(minimal failing input: .*?)\s+successes: \d)|TEST FAILED.*?\. (Arguments: .*)";
        Regex::new(either).expect("a valid regex")
    });

    let log = anstream::adapter::strip_str(log).to_string();
    let (_, [input]) = INPUT.captures_iter(&log).last()?.extract();
    // proptest prints with `{:#?}`, which ends each member's line with a comma.
    let mut joined = String::new();
    for line in input.lines().map(str::trim) {
        if line.starts_with([']', ')', '}']) && joined.ends_with(',') {
            joined.pop();
        }
        if !(joined.is_empty() || joined.ends_with(['[', '(']) || line.starts_with([']', ')'])) {
            joined.push(' ');
        }
        joined += line;
    }
    Some(match joined.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &joined[..end]),
        None => joined,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_input_is_read_from_either_tool() {
        let proptest = "minimal failing input: v = [\n    A {\n        x: 0,\n    },\n    B,\n], n = 1\n\tsuccesses: 3\n";
        let quickcheck =
            "[quickcheck] TEST FAILED (runtime error). Arguments: ([0, 1], 2)\nError: x";
        assert_eq!(
            [proptest, quickcheck, "ok"].map(smallest_input).each_ref().map(Option::as_deref),
            [
                Some("minimal failing input: v = [A { x: 0 }, B], n = 1"),
                Some("Arguments: ([0, 1], 2)"),
                None
            ]
        );
    }
}
