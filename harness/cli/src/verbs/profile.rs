//! `cargo ordcheck profile`.

use std::process::ExitCode;

use clap::Args;

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck profile";

/// Show phase times, statistics, and what the checks cost at each call site
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Profile {
    /// Only these generators [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Profile {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`profile` is not built yet")
    }
}
