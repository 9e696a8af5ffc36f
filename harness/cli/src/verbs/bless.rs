//! `cargo ordcheck bless`.

use std::process::ExitCode;

use clap::Args;

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck bless";

/// Accept the output as golden, if all modes agree
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bless {
    /// Only these generators [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Bless {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`bless` is not built yet")
    }
}
