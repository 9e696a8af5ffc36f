//! Turns a run that failed into a finding.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use crate::report::{Finding, Kind, Place};
use crate::run::cases::Case;
use crate::run::process::Ending;
use crate::run::{Run, last_lines};

static PANIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^thread '.*' (?:\(\d+\) )?panicked at (.+):(\d+):(\d+):\r?\n(.*)")
        .expect("a valid regex")
});

/// The finding, if `run` crashed, took longer than `timeout` or wrote nothing.
pub(crate) fn finding(case: &Case, run: &Run, timeout: Duration) -> Option<Finding> {
    let (name, stderr) = (&case.generator.name, &run.stderr_tail);
    let finding = match run.exit.ending {
        Ending::TimedOut => {
            Finding::error(Kind::Timeout, format!("`{name}` did not finish within {timeout:?}")).help(
                "raise `timeout` if it is only slow; `cargo ordcheck profile` shows what the checks cost",
            )
        }
        Ending::Exited(0) if case.status == 0 && run.output.parts.is_empty() => {
            let message = format!("`{name}` wrote no output, so there is nothing to compare");
            Finding::error(Kind::Crash, message).help(
                "only stdout and the files under `{out}` count, and stderr with `stderr = true`; \
                 a generator that skips work which it finds done needs its flag to force it",
            )
        }
        Ending::Exited(status) if status == case.status => return None,
        ending => libstdcxx_abort(stderr).or_else(|| panic(name, stderr)).unwrap_or_else(|| {
            let expected = if case.status == 0 { "" } else { &format!(", not {}", case.status) };
            Finding::error(Kind::Crash, format!("`{name}` {ending}{expected}"))
        }),
    };
    Some(case.generator.place(run.locate(Finding { stderr: last_lines(stderr), ..finding })))
}

fn panic(name: &str, stderr: &str) -> Option<Finding> {
    let (_, [file, line, column, message]) = PANIC.captures(stderr)?.extract();
    let place =
        Place { file: file.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? };
    let message = format!("`{name}` panicked: {}", last_lines(message).unwrap_or_default());
    Some(Finding::error(Kind::Crash, message).at(&place))
}

/// The report that libstdc++ prints under `_GLIBCXX_DEBUG` before it aborts.
fn libstdcxx_abort(stderr: &str) -> Option<Finding> {
    let (before, report) =
        stderr.rsplit_once("\nError: ").filter(|(before, _)| before.contains("In function:"))?;
    // It wraps its lines, and leaves an empty one after the error.
    let words =
        report.lines().take_while(|line| !line.trim().is_empty()).flat_map(str::split_whitespace);
    let error = words.collect::<Vec<_>>().join(" ");
    let (kind, help) = if error.contains("not partitioned")
        || error.contains("not sorted")
        || error.contains("form a heap")
    {
        (Kind::Unsorted, Some("sort the range with the comparison that the search uses"))
    } else if error.contains("irreflexive") || error.contains("strict weak") {
        (Kind::Comparator, Some("a comparison must be strict: use `<`, not `<=`"))
    } else {
        (Kind::Crash, None)
    };
    let mut finding = Finding::error(
        kind,
        format!("libstdc++'s debug mode aborted: {}", error.trim_end_matches('.')),
    );
    let function =
        before.rsplit("In function:").next().and_then(|signature| signature.split('(').next());
    let function = function.and_then(|start| start.split_whitespace().last());
    finding.notes.extend(
        function
            .map(|function| format!("the check is in `{function}`; a debugger shows its caller")),
    );
    finding.help = help.map(str::to_owned);
    Some(finding)
}
