//! `cargo ordcheck gate`.

use ordcheck_harness::perf;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use ordcheck_harness::perf::gate::{self, Evidence, Options};
use ordcheck_harness::run::config::TimeLimit;

use crate::options::CargoOptions;
use crate::reports::ReportOptions;
use crate::terminal::{Stream, Terminal};

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck gate --save           Measure, and write the baseline
  cargo ordcheck gate                  Compare with the baseline
  cargo ordcheck gate --against main   Compare with a git revision

Exit status: 0 within limits, 1 over a limit or a wrong run, 2 no baseline or no build, 3 undecided";

/// Fail on a performance regression
///
/// Asks whether a checked mode costs more than its budget, whether this tree is slower or larger
/// than the baseline or a revision, and whether the work grows faster than its stated order.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Gate {
    /// Only these generators or cases [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Compare with this git revision, built apart, and not with the baseline
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Write the baseline instead of comparing with it
    #[arg(long)]
    save: bool,
    /// The baseline [default: ordcheck-baseline.toml, beside the configuration]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    baseline: Option<PathBuf>,
    /// How to measure speed [default: instructions where valgrind is installed, else time]
    #[arg(long, value_name = "KIND", value_parser = PossibleValuesParser::new(Evidence::NAMES).try_map(Evidence::try_from))]
    evidence: Option<Evidence>,
    /// How long one timed comparison may sample before it is undecided [default: 30s]
    #[arg(long, value_name = "TIME")]
    time_limit: Option<TimeLimit>,
    #[command(flatten)]
    cargo: CargoOptions,
    #[command(flatten)]
    report: ReportOptions,
    // The gate starts each program whose memory it measures through a fresh copy of itself.
    #[arg(long = perf::LAUNCH_FLAG, hide = true)]
    usage_record: Option<PathBuf>,
    #[arg(last = true, hide = true, requires = "usage_record")]
    launched: Vec<OsString>,
}

impl Gate {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        if let Some(record) = &self.usage_record {
            return perf::launch(record, &self.launched);
        }

        let Gate { names, against, save, baseline, evidence, time_limit, .. } = self;

        let time_limit = time_limit.map(|limit| limit.0);
        let options = Options { names, against, save, baseline, evidence, time_limit };
        self.report.run("gate", terminal, Stream::Stdout, |common| {
            gate::gate(&self.cargo.add_to(common), &options)
        })
    }
}
