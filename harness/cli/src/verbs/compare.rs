//! `cargo ordcheck compare`.

use std::process::ExitCode;

use clap::{Args, value_parser};
use ordcheck_harness::compare;
use ordcheck_harness::config::{Config, TimeLimit};
use ordcheck_harness::report::Mode;

use crate::options::{ConfigOption, MatrixOptions, ReportOptions, mode_parser};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck compare                            Every generator, input and mode
  cargo ordcheck compare tables --mode full         One generator, with every precondition checked
  cargo ordcheck compare --mode shuffle --seeds 20  Look harder for output that depends on ties
  cargo ordcheck compare tables --random 100        Try inputs made from 100 seeds
  cargo ordcheck compare --html report.html         Also write a page with the matrix and the diffs";

/// Run each generator under each mode; compare the outputs and the goldens
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Compare {
    #[command(flatten)]
    matrix: MatrixOptions,
    /// Only these modes, separated by commas or repeated [default: each generator's own]
    #[arg(long = "mode", visible_alias = "modes", value_name = "MODE")]
    #[arg(value_delimiter = ',', value_parser = mode_parser())]
    modes: Vec<Mode>,
    /// Try N random inputs instead of the usual ones, and keep those that fail
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    random: Option<u32>,
    /// How long to search for the call sites to blame, in all, such as 30s or 2m
    #[arg(long, value_name = "TIME")]
    bisect_budget: Option<TimeLimit>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Compare {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let config = Config::find(self.config.path.as_deref())?;
        let options = compare::Options {
            modes: self.modes,
            random: self.random,
            bisect_budget: self.bisect_budget.map(|limit| limit.0),
            deny_warnings: self.report.deny_warnings,
            ..self.matrix.into_options(terminal)
        };
        let report = compare::compare(&config, &options, &terminal.progress())?;
        self.report.emit(report, terminal)
    }
}
