//! `cargo ordcheck build`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Args;
use ordcheck_harness::build;
use ordcheck_harness::run::config::TimeLimit;

use crate::reports::CheckOptions;
use crate::terminal::{Stream, Terminal};

/// Find the line in a build script or a macro that makes the build irreproducible
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  cargo ordcheck build                             Check every build script and macro, dependencies included
  cargo ordcheck build --workspace --all-targets   Check those of every member and of the tests too
  cargo ordcheck build --release --shuffle 8       Check the release build, under more seeds")]
pub(crate) struct Build {
    /// Run each generator that reaches an unpromised order under N seeds [default: 4, or fewer for a slow one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    shuffle: Option<u32>,
    /// The first seed, or without --shuffle the only one [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to spend on slow generators, and again on finding causes, such as 30s or 2m [default: the configuration's, or 10m]
    #[arg(long, value_name = "TIME")]
    bisect_budget: Option<TimeLimit>,
    #[command(flatten)]
    report: CheckOptions,
    /// Everything else, such as --manifest-path, goes to cargo, in order
    #[arg(value_name = "CARGO_ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_arguments: Vec<OsString>,
}

impl Build {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let Self { shuffle, seed, bisect_budget, report, cargo_arguments } = self;
        let options = build::Options { cargo_arguments, shuffle, seed };
        report.run("build", terminal, Stream::Stderr, |mut common| {
            common.bisect_budget = bisect_budget.map(|limit| limit.0);
            build::run(&common, &options)
        })
    }
}
