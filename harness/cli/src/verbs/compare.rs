//! `cargo ordcheck compare` and `bless`.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Args, value_parser};
use ordcheck_harness::compare::{self, Options};
use ordcheck_harness::report::Mode;
use ordcheck_harness::run::config::TimeLimit;

use crate::options::{CargoOptions, mode_parser};
use crate::reports::{CheckOptions, ReportOptions};
use crate::terminal::{Stream, Terminal};

const BLESS_EXAMPLES: &str = "\
Examples:
  cargo ordcheck bless           Update every golden, and remove those that belong to no input
  cargo ordcheck bless tables    Only the goldens of one generator";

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
    #[arg(value_delimiter = ',', value_parser = mode_parser(), ignore_case = true)]
    modes: Vec<Mode>,
    /// Try N random inputs instead of the usual ones, and keep those that fail
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    random: Option<u32>,
    /// Find the smallest text input that shows each finding [default with --random]
    #[arg(long)]
    shrink: bool,
    /// How long to spend on finding causes, such as 30s or 2m [default: the configuration's, or 10m]
    #[arg(long, value_name = "TIME")]
    bisect_budget: Option<TimeLimit>,
    #[command(flatten)]
    report: CheckOptions,
}

/// Accept the output as golden, if all modes agree
#[derive(Debug, Args)]
#[command(after_help = BLESS_EXAMPLES)]
pub(crate) struct Bless {
    #[command(flatten)]
    matrix: MatrixOptions,

    #[command(flatten)]
    report: ReportOptions,
}

/// Which cases run, and how many at once.
#[derive(Debug, Args)]
struct MatrixOptions {
    /// Only these generators or cases, by name, part of a name or glob [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// How many runs at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// How many shuffle seeds to try
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    seeds: Option<u32>,

    /// Only this seed; with `--seeds` or `--random`, the first one
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    cargo: CargoOptions,
}

impl MatrixOptions {
    fn options(&self) -> Options {
        let MatrixOptions { seeds, seed, .. } = *self;
        let (names, jobs) = (self.names.clone(), self.jobs.map(NonZeroUsize::get));
        Options { names, jobs, seeds, seed, ..Options::default() }
    }
}

impl Compare {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let Compare { modes, random, shrink, .. } = self;
        let options = Options { modes, random, shrink, ..self.matrix.options() };
        self.report.run("compare", terminal, Stream::Stdout, |mut common| {
            common.bisect_budget = self.bisect_budget.map(|limit| limit.0);
            compare::compare(&self.matrix.cargo.add_to(common), &options)
        })
    }
}

impl Bless {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        self.report.run("bless", terminal, Stream::Stdout, |common| {
            compare::bless(&self.matrix.cargo.add_to(common), &self.matrix.options())
        })
    }
}
