//! `cargo ordcheck gate`.

use std::process::ExitCode;

use clap::Args;

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck gate";

/// Fail on a performance regression
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Gate {
    /// Only these generators [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Gate {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`gate` is not built yet")
    }
}
