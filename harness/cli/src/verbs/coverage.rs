//! `cargo ordcheck coverage`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use ordcheck_harness::perf::coverage;

use crate::options::ManifestOption;
use crate::reports::ReportOptions;
use crate::terminal::{Stream, Terminal};

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck coverage                      What the last `compare` recorded
  cargo ordcheck coverage --fail-under 90      Fail if a backend used less of its definitions
  cargo ordcheck coverage --out coverage.json  Write the profile that a generator reads back
  cargo ordcheck coverage shard1 shard2        Merge the records in two folders";

/// Merge coverage by backend, and list definitions that no input used
///
/// A generator records coverage through `ordcheck-probe`, and `compare` keeps the records of each
/// case's last run. A path needs no configuration. A record that is cut short, and a case that has no
/// record, are named and count for nothing.
///
/// A record is stale if its definitions have changed since. Its backend then gets no figure, --out
/// is not written, and the exit status is 2. So it is for a malformed file, for one over 256 MiB, and
/// if there is no record at all. --json has every definition's count, under `coverage.backends`.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Coverage {
    /// Records, folders of records, or generators that `compare` has run [default: all generators]
    #[arg(value_name = "PATH|NAME", value_hint = ValueHint::AnyPath)]
    sources: Vec<PathBuf>,
    /// Only these backends, separated by commas or repeated [default: all]
    #[arg(long = "backend", value_name = "NAME", value_delimiter = ',')]
    backends: Vec<String>,
    /// Fail if any backend used less than this part of its definitions
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    fail_under: Option<f64>,
    /// Write the merged profile; the search of a folder passes over this file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    manifest: ManifestOption,
    #[command(flatten)]
    report: ReportOptions,
}

impl Coverage {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let Coverage { sources, backends, fail_under, out, manifest, report } = self;
        let options = coverage::Options { sources, backends, fail_under, out };
        report.run("coverage", terminal, Stream::Stdout, |common| {
            coverage::coverage(&manifest.add_to(common), &options)
        })
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("expected a number from 0 to 100")
}
