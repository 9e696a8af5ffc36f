//! `cargo ordcheck init`.

use std::process::ExitCode;

use clap::Args;

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck init";

/// Write ordcheck.toml, the nextest test file and a CI workflow
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Init {
    /// Only these generators [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Init {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`init` is not built yet")
    }
}
