//! Turns a run that failed into a finding.

use std::io;
use std::sync::LazyLock;

use regex::Regex;

use super::{Run, RunOptions};
use crate::plan::Case;
use crate::process::Ending;
use crate::report::{Finding, Kind, Place};

static PANIC: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^thread '.*' (?:\(\d+\) )?panicked at (.+):(\d+):(\d+):\r?\n(.*)")
        .expect("a valid regex")
});

pub(super) fn finding(case: &Case, run: &Run) -> Option<Finding> {
    let (name, origin) = (&case.generator.name, &case.generator.origin);
    let mut finding = match run.exit.ending {
        Ending::TimedOut => {
            let message = format!("`{name}` did not finish within {:?}", run.timeout);
            let help = "raise `timeout` if it is only slow; `cargo ordcheck profile` shows what the checks cost";
            origin.place(
                "name",
                Finding { help: Some(help.to_owned()), ..Finding::error(Kind::Timeout, message) },
            )
        }
        _ if run.ended_well(case) => {
            // For an input that must be refused, the status is the result.
            if !run.output.parts.is_empty() || case.status != 0 {
                return None;
            }
            let message = format!("`{name}` wrote no output, so there is nothing to compare");
            let help = "only stdout and the files under `{out}` count, and stderr with `stderr = true`; \
                        a generator that skips work which it finds done needs its flag to force it";
            origin.place(
                "name",
                Finding { help: Some(help.to_owned()), ..Finding::error(Kind::Crash, message) },
            )
        }
        ending => match (libstdcxx_abort(&run.stderr_tail), panic(name, &run.stderr_tail)) {
            (Some(abort), _) => origin.place("name", abort),
            (None, Some(panic)) => panic,
            (None, None) => {
                let expected =
                    if case.status == 0 { String::new() } else { format!(", not {}", case.status) };
                origin.place(
                    "name",
                    Finding::error(Kind::Crash, format!("`{name}` {ending}{expected}")),
                )
            }
        },
    };
    finding.stderr = last_lines(&run.stderr_tail);
    Some(finding)
}

/// The end of `stderr`, short enough to show.
pub(crate) fn last_lines(stderr: &str) -> Option<String> {
    const LINES: usize = 25;
    const LINE_LENGTH: usize = 400;
    let clip = |line: &str| match line.char_indices().nth(LINE_LENGTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = stderr.trim().lines().rev().take(LINES).map(clip).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join("\n"))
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

/// Points at the configuration if the program of a `command` cannot be started.
pub(super) fn explain_start(
    error: anyhow::Error,
    case: &Case,
    options: &RunOptions,
) -> anyhow::Error {
    let generator = &case.generator;
    let help = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        _ if generator.package.is_some() || !options.prefix.is_empty() => return error,
        Some(io::ErrorKind::NotFound) => {
            "the first word is a program on the `PATH`, or a path such as `./gen` relative to the configuration \
             file; no shell splits it into words"
        }
        Some(io::ErrorKind::PermissionDenied) => {
            "make it executable, or name its interpreter first"
        }
        _ => return error,
    };
    let overridden =
        generator.overrides.get(&options.mode).is_some_and(|changes| changes.command.is_some());
    let key = if overridden {
        format!("override.{}.command.0", options.mode)
    } else {
        "command.0".to_owned()
    };
    generator.origin.error(&key, format!("{error:#}")).help(help).into()
}
