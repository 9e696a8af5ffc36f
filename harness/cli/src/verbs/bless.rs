//! `cargo ordcheck bless`.

use std::process::ExitCode;

use clap::Args;
use ordcheck_harness::compare;
use ordcheck_harness::config::Config;

use crate::options::{ConfigOption, MatrixOptions, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck bless           Update every golden, and remove those that belong to no input
  cargo ordcheck bless tables    Only the goldens of one generator";

/// Accept the output as golden, if all modes agree
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bless {
    #[command(flatten)]
    matrix: MatrixOptions,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Bless {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let config = Config::find(self.config.path.as_deref())?;
        let options = compare::Options {
            deny_warnings: self.report.deny_warnings,
            ..self.matrix.into_options(terminal)
        };
        let report = compare::bless(&config, &options, &terminal.progress())?;
        self.report.emit(report, terminal)
    }
}
