//! `cargo ordcheck profile`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, ValueHint};
use ordcheck_harness::perf::profile::{self, Lines, Source};
use ordcheck_harness::report::Mode;

use crate::options::{CargoOptions, mode_parser};
use crate::reports::ReportOptions;
use crate::terminal::{Stream, Terminal};

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck profile tables                       Each input of one generator, by mode
  cargo ordcheck profile big --mode full -- --fast    One input and mode, with another argument
  cargo ordcheck profile --save before.json           Keep the profile, then after a change:
  cargo ordcheck profile --baseline before.json       See what moved
  cargo ordcheck profile --diff old.txt new.txt       Compare two outputs of `llc -time-passes`";

/// How many lines, phases and call sites a table shows without `-v`.
const USUAL_ROWS: usize = 15;

/// Show the hot lines and their growth, phase times, statistics, and what each check costs
///
/// Each case runs once in each mode, one run at a time, and then again under valgrind for its lines.
/// Outputs are not compared, but a fault on the way is reported and makes the exit status 1.
///
/// A profile is read from a file of --save or --json, from a probe's `Snapshot::to_json()`, or from
/// any text with the tables of LLVM's -time-passes, -time-phases, -stats or -stats-json. A comparison
/// pairs cases by name, or else by input, and runs by mode. It names whatever is left over. A saved
/// profile has version 1, and is the `version` and `profile.cases` of the JSON report.
///
/// Check work is the number of comparisons that audits made. The fixed cost of reaching a call shows
/// as the difference between `plain` and `off`. Under `cached` the greatest length is sampled. A call
/// with over half of a run's check work, and 100,000 comparisons or more, gets advice. All calls of
/// `collect` share one row, since std hides the caller: write `from_iter` to give one its own.
///
/// A phase's time is wall time without the phases inside it, or CPU time if a table has no wall time.
/// LLVM's tables overlap, so each title gets a table of its own, and rows that repeat are added up.
/// Their lines may start with a time stamp or a build tool's prefix, except those of -stats-json.
/// Release builds of LLVM count no statistics. A file or a stream is read up to 256 MiB and
/// 5,000,000 lines, in UTF-8 or, for a file, UTF-16.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Profile {
    /// Only these generators or cases; a part of a name or a glob will do [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// More arguments for each generator
    #[arg(last = true, value_name = "ARG", conflicts_with = "load")]
    arguments: Vec<String>,
    /// Only these modes, separated by commas or repeated [default: each generator's own, but shuffle]
    #[arg(long = "mode", visible_alias = "modes", value_name = "MODE")]
    #[arg(value_delimiter = ',', value_parser = mode_parser())]
    modes: Vec<Mode>,
    /// Which runs to count by line, which takes 50 times as long; auto is those of up to 2 s
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = lines_parser())]
    lines: Lines,
    /// Save the profile, for --baseline, --diff or --load, unless a run crashed or timed out
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// Show what has changed since this saved profile
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    baseline: Option<PathBuf>,
    /// Compare two profiles; each is a file, or the name of cases to run
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = ArgAction::Set)]
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["names", "baseline", "load"])]
    diff: Vec<String>,
    /// Run nothing: show a saved profile, or a text with LLVM's tables
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "names")]
    load: Option<PathBuf>,
    /// Write a Chrome trace of each run into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "load")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    cargo: CargoOptions,
    #[command(flatten)]
    report: ReportOptions,
}

fn lines_parser() -> impl TypedValueParser<Value = Lines> {
    PossibleValuesParser::new(["auto", "always", "never"]).map(|name| match name.as_str() {
        "always" => Lines::Always,
        "never" => Lines::Never,
        _ => Lines::Auto,
    })
}

impl Profile {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let (old, new) = match <[String; 2]>::try_from(self.diff) {
            Ok([old, new]) => (Some(Source::FileOrRun(old)), Source::FileOrRun(new)),
            Err(_) => (
                self.baseline.map(Source::File),
                self.load.map_or(Source::Run(self.names), Source::File),
            ),
        };
        let options = profile::Options {
            new,
            old,
            modes: self.modes,
            lines: self.lines,
            arguments: self.arguments,
            save: self.save,
            trace: self.trace,
            top: (terminal.verbosity == 0).then_some(USUAL_ROWS),
        };
        self.report.run("profile", terminal, Stream::Stdout, |common| {
            profile::profile(&self.cargo.add_to(common), &options)
        })
    }
}
