//! Runs a command that makes a report, and sends that to every view that was asked for.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use ordcheck_harness::report::{Report, view};
use ordcheck_harness::run::{Common, compiler_messages};

use crate::message_format::MessageFormat;
use crate::report_files::ReportFile;
use crate::terminal::{Stream, Terminal};

/// The flags of every command that makes a report.
#[derive(Debug, Args)]
pub(crate) struct ReportOptions {
    /// The configuration [default: the nearest ordcheck.toml, looking upward]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,

    /// Write the report as JSON; `-` is stdout
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    json: Option<PathBuf>,
    /// Write the report as JUnit XML
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Write the findings as SARIF 2.1.0, for code scanning
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    sarif: Option<PathBuf>,
    /// Write the report as one self-contained HTML page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) message_format: MessageFormat,
    /// Print GitHub annotations and add to the step summary [default under GitHub Actions]
    #[arg(long, overrides_with = "no_github", help_heading = "Reports")]
    github: bool,
    /// Write nothing for GitHub, even under GitHub Actions
    #[arg(long, help_heading = "Reports")]
    no_github: bool,
    /// Fail on warnings too
    #[arg(long, help_heading = "Reports")]
    deny_warnings: bool,
}

/// The flags of every command that looks for faults.
#[derive(Debug, Args)]
pub(crate) struct CheckOptions {
    /// Record today's findings in ordcheck-known.toml, so that only new ones fail
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    pub(crate) report: ReportOptions,
}

impl CheckOptions {
    /// As [`ReportOptions::run`].
    pub(crate) fn run(
        &self,
        verb: &str,
        terminal: &Terminal,
        stream: Stream,
        command: impl FnOnce(Common<'_>) -> Result<Report>,
    ) -> Result<ExitCode> {
        let accept = self.accept;
        self.report.run(verb, terminal, stream, |common| command(Common { accept, ..common }))
    }
}

impl ReportOptions {
    /// Runs `command`, whose name is `verb`, shows its report on `stream`, and writes the files.
    pub(crate) fn run(
        &self,
        verb: &str,
        terminal: &Terminal,
        stream: Stream,
        command: impl FnOnce(Common<'_>) -> Result<Report>,
    ) -> Result<ExitCode> {
        let common = Common {
            config: self.config.clone(),
            cargo_flags: terminal.cargo_flags(),
            deny_warnings: self.deny_warnings,
            progress: &|event| terminal.show_progress(event),
            ..Common::default()
        };
        // If we are killed, this is what remains.
        let arguments: Vec<_> = std::env::args_os().collect();
        let outdate = |file: ReportFile| {
            file.verify(&common)?;
            file.outdate(verb, "the command did not finish", &arguments)
        };
        let outdated: Vec<Result<()>> = self.files().map(outdate).collect();
        outdated.into_iter().collect::<Result<()>>()?;

        let result = command(common);
        terminal.clear_progress();
        let mut report = match result {
            Ok(report) => report,
            Err(error) => {
                let status = terminal.fail(&error);
                if let Err(error) = self.write_files(&Report::of_error(verb, &error), terminal) {
                    terminal.fail(&error);
                }
                return Ok(status);
            }
        };
        report.settle_known();
        let stdout_is_taken =
            self.files().any(|file| file.is_stdout()) || self.message_format.rendering().is_some();
        let stream = if stdout_is_taken { Stream::Stderr } else { stream };
        let shown = self.show(&report, stream, terminal).context("cannot print the report");
        if let Err(error) = shown.and(self.write_files(&report, terminal)) {
            // The files that were written must not give another exit status than we do.
            report.add_problem(&error);
            self.files().filter(ReportFile::is_replaceable).for_each(|it| _ = it.write(&report));
            return Err(error);
        }
        Ok(report.exit_status().into())
    }

    fn wants_github(&self) -> bool {
        let under_actions = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        self.github || (under_actions && !self.no_github)
    }

    /// Writes every file that it can, and returns the first failure.
    fn write_files(&self, report: &Report, terminal: &Terminal) -> Result<()> {
        let write = |file: ReportFile| match file.is_stdout() {
            true => terminal
                .write(Stream::Stdout, &file.text(report)?)
                .context("cannot print the report"),
            false => file.write(report),
        };
        let mut results: Vec<Result<()>> = self.files().map(write).collect();
        if let Some(how) = self.message_format.rendering() {
            let printed = terminal.write(Stream::Stdout, &compiler_messages(report, how));
            results.push(printed.context("cannot print the findings"));
        }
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

    fn files(&self) -> impl Iterator<Item = ReportFile> {
        let flags = [
            ("json", &self.json),
            ("junit", &self.junit),
            ("sarif", &self.sarif),
            ("html", &self.html),
        ];
        flags.into_iter().filter_map(|(name, path)| ReportFile::of_flag(name, path.as_deref()?))
    }
}

fn path_from(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
