//! Sends a report to every view that was asked for.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use ordcheck_harness::report::{ExitStatus, Report};
use ordcheck_harness::support::write_atomically;
use ordcheck_harness::view;

use crate::options::ReportOptions;
use crate::terminal::{Stream, Terminal};

type View = fn(&Report) -> Result<String>;

impl ReportOptions {
    /// Shows the report on stdout, writes its files, and gives the exit status.
    pub(crate) fn emit(&self, report: Report, terminal: &Terminal) -> Result<ExitCode> {
        self.emit_to(Stream::Stdout, report, terminal)
    }

    /// The same, with the terminal's view on `stream`.
    pub(crate) fn emit_to(
        &self,
        stream: Stream,
        mut report: Report,
        terminal: &Terminal,
    ) -> Result<ExitCode> {
        report.deny_warnings |= self.deny_warnings;
        terminal.clear_progress();
        let stdout_is_taken = self.files().any(|(path, _)| is_stdout(path));
        let stream = if stdout_is_taken { Stream::Stderr } else { stream };

        let shown = self.show(&report, stream, terminal).context("cannot print the report");
        let written = self.write_files(&report, terminal);
        // Not returned, since `main` answers an error by replacing the files that were written.
        if let Err(error) = shown.and(written) {
            terminal.error(&error);
            return Ok(ExitStatus::Unable.into());
        }
        Ok(report.exit_status().into())
    }

    /// Writes every file that it can, and returns the first failure.
    pub(crate) fn write_files(&self, report: &Report, terminal: &Terminal) -> Result<()> {
        let write = |(path, view): (&Path, View)| {
            let text = view(report)?;
            if is_stdout(path) {
                terminal.write(Stream::Stdout, &text).context("cannot print the report")
            } else {
                write_atomically(path, text.as_bytes())
            }
        };
        let mut results: Vec<Result<()>> = self.files().map(write).collect();
        if let Some(path) = path_from("GITHUB_STEP_SUMMARY").filter(|_| self.wants_github()) {
            results.push(view::append_step_summary(report, &path));
        }
        results.into_iter().collect()
    }

    fn show(&self, report: &Report, stream: Stream, terminal: &Terminal) -> std::io::Result<()> {
        let mut problems = view::problems(report);
        let mut text = view::terminal(report, terminal.detail());
        if self.wants_github() {
            // On one stream, so that the runner reads the commands in the order they were written.
            text = view::shield_from_runner(&(std::mem::take(&mut problems) + &text));
            text += &view::annotations(report, path_from("GITHUB_WORKSPACE").as_deref());
        }
        terminal.write(Stream::Stderr, &problems)?;
        terminal.write(stream, &text)
    }

    fn files(&self) -> impl Iterator<Item = (&Path, View)> {
        let views: [(_, View); 3] =
            [(&self.json, view::json), (&self.junit, view::junit), (&self.html, view::html)];
        views.into_iter().filter_map(|(path, view)| Some((path.as_deref()?, view)))
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

fn path_from(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
