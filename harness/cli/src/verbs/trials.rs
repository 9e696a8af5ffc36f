//! `cargo ordcheck trials`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Args;
use ordcheck_harness::compare;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck trials -- --list     Name the test of each generator, input and mode
  cargo ordcheck trials -- ::full     Run the tests whose names hold `::full`

This is `ordcheck_harness::main()`, for the test file that `init --no-dependency` writes.";

/// Act as the test binary of the matrix, for cargo test and nextest
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, hide = true)]
pub(crate) struct Trials {
    /// libtest's flags and filters
    #[arg(value_name = "TEST_ARGS", last = true)]
    arguments: Vec<OsString>,
}

impl Trials {
    pub(crate) fn run(self) -> ExitCode {
        compare::run_trials(self.arguments).into()
    }
}
