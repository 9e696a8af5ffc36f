//! `cargo ordcheck coverage`.

use std::process::ExitCode;

use clap::Args;

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck coverage";

/// Merge coverage by backend, and list definitions that no input used
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Coverage {
    /// Only these generators [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Coverage {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`coverage` is not built yet")
    }
}
