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
///
/// --save judges overhead and growth too. It writes the baseline even when they fail, but not when a
/// run was wrong. With names, it renews those generators and keeps the others. A case whose failure
/// has an `[[allow]]` is named and left out. A package whose checked runs reach no check is an error
/// unless it has `expect-checks = false`. --json has every figure, under `gate`.
///
/// A saved figure is compared only if these are unchanged. Counts: the target. Memory: also the
/// toolchain and the C library. Instructions: also rustflags other than lint levels, valgrind's
/// version, and the CPU's support for SSE4.2, AVX and AVX2. Time: as memory, and rustflags and the
/// CPU's model.
///
/// For timing, --save keeps a copy of the project's files without those that git ignores, if they are
/// within 20,000 files and 256 MiB. A file that a generator names is kept even if it is ignored, or if
/// it is outside the project, spelt with its full path and within 64 MiB.
///
/// A baseline may have 64 MiB, and a source file whose lines are known by their text as much. A case
/// for which callgrind writes a file over 1 GiB, or a line over 4 MiB, is timed instead.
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
