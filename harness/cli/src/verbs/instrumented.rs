//! `cargo ordcheck test`, `nextest` and `run`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, Subcommand};

use crate::options::{ConfigOption, ReportOptions};
use crate::terminal::Terminal;

#[derive(Debug, Subcommand)]
pub(crate) enum Instrumented {
    /// Run `cargo test` with checks, on an unmodified crate
    #[command(after_help = "Examples:\n  cargo ordcheck test")]
    Test(Options),
    /// Run `cargo nextest` with checks, on an unmodified crate
    #[command(after_help = "Examples:\n  cargo ordcheck nextest")]
    Nextest(Options),
    /// Run `cargo run` with checks, on an unmodified crate
    #[command(after_help = "Examples:\n  cargo ordcheck run")]
    Run(Options),
}

/// Flags declared here may stand anywhere among cargo's, before a `--`.
#[derive(Debug, Args)]
pub(crate) struct Options {
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    report: ReportOptions,
    /// Everything else goes to cargo, in order, with any `--` and what follows it
    #[arg(value_name = "CARGO_ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_arguments: Vec<OsString>,
}

impl Instrumented {
    pub(crate) fn run(self, _terminal: &Terminal) -> anyhow::Result<ExitCode> {
        anyhow::bail!("`test`, `nextest` and `run` are not built yet")
    }
}
