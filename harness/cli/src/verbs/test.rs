//! `cargo ordcheck test`, `nextest` and `run`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, Subcommand, ValueEnum};
use ordcheck_harness::report::Mode;
use ordcheck_harness::run::config::TimeLimit;
use ordcheck_harness::test::{self, Verb};

use crate::reports::CheckOptions;
use crate::terminal::{Stream, Terminal};

#[derive(Debug, Subcommand)]
pub(crate) enum CargoVerb {
    /// Run `cargo test` with checks, on an unmodified crate
    #[command(after_help = "Examples:
  cargo ordcheck test --workspace                       Check every member
  cargo ordcheck test --deps --mode full parser::       Check all calls that these tests make
  cargo ordcheck test --shuffle 4 -- --include-ignored  Find tests that depend on the order of ties")]
    Test(Options),
    /// Run `cargo nextest run` with checks, on an unmodified crate
    #[command(after_help = "Examples:
  cargo ordcheck nextest --workspace                            Check every member
  cargo ordcheck nextest --shuffle 4 -P ci -E 'test(schedule)'  Shuffle the ties in these tests")]
    Nextest(Options),
    /// Run `cargo run` with checks, on an unmodified crate
    #[command(after_help = "Examples:
  cargo ordcheck run -- input.txt                         Check one run
  cargo ordcheck run --shuffle 4 --bin tool -- input.txt  Find output that depends on the order of ties
  cargo ordcheck run --release --deps -- input.txt        Check dependencies too, in an optimised build")]
    Run(Options),
}

/// Flags declared here may stand anywhere among cargo's, before a `--`.
#[derive(Debug, Args)]
pub(crate) struct Options {
    /// How much is checked
    #[arg(long, value_enum, ignore_case = true, default_value = "cached")]
    mode: CheckMode,
    /// Check dependencies too, not only the workspace
    #[arg(long)]
    deps: bool,
    /// Run again under N seeds that reorder ties, and find the sites that change a result
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    shuffle: Option<u32>,
    /// The first seed, or without --shuffle the only one [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to spend on finding causes, such as 30s or 2m [default: the configuration's, or 10m]
    #[arg(long, value_name = "TIME")]
    bisect_budget: Option<TimeLimit>,
    #[command(flatten)]
    report: CheckOptions,
    /// Everything else, such as --manifest-path, goes to cargo, with any `--` and what follows it
    #[arg(value_name = "CARGO_ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_arguments: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum CheckMode {
    /// No checks; ties can still be shuffled
    Off,
    /// Whole checks on a site's first calls, then samples
    Cached,
    /// Every call checks its whole precondition
    Full,
}

impl CargoVerb {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let (verb, options) = match self {
            Self::Test(options) => (Verb::Test, options),
            Self::Nextest(options) => (Verb::Nextest, options),
            Self::Run(options) => (Verb::Run, options),
        };
        let mode = match options.mode {
            CheckMode::Off => Mode::Off,
            CheckMode::Cached => Mode::Cached,
            CheckMode::Full => Mode::Full,
        };
        let Options { mut cargo_arguments, deps, shuffle, seed, bisect_budget, report, .. } =
            options;
        report.report.message_format.pass_on(&mut cargo_arguments, verb == Verb::Nextest);
        let options = test::Options { verb, cargo_arguments, mode, deps, shuffle, seed };
        // Stdout belongs to the user's tests or program.
        report.run(verb.name(), terminal, Stream::Stderr, |mut common| {
            common.bisect_budget = bisect_budget.map(|limit| limit.0);
            test::run(&common, &options)
        })
    }
}
