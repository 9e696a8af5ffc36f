//! From the process's arguments to a verb and its options.

use std::ffi::OsString;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::builder::Styles;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser};

use crate::options::TerminalOptions;
use crate::terminal::Terminal;
use crate::verbs::Verb;
use crate::{passthrough, report_files};

/// Cargo's palette.
const STYLES: Styles = Styles::styled()
    .header(AnsiColor::BrightGreen.on_default().bold())
    .usage(AnsiColor::BrightGreen.on_default().bold())
    .literal(AnsiColor::BrightCyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

const AFTER_HELP: &str = "\
Examples:
  cargo ordcheck test        Check this crate's tests, with no change to its code
  cargo ordcheck init        Set up ordcheck.toml, a nextest matrix and a CI workflow
  cargo ordcheck compare     Run each generator under each mode and compare the output

Exit status:
  0  All is well
  1  An error finding, a difference, a failed test or program, or a regression
  2  The command could not do its job: usage, configuration or build
  3  The gate could not decide";

/// Finds ordering faults in Rust programs and names the line at fault
#[derive(Debug, Parser)]
#[command(name = "cargo-ordcheck", bin_name = "cargo ordcheck", version)]
#[command(styles = STYLES, after_help = AFTER_HELP)]
pub(crate) struct CommandLine {
    #[command(subcommand)]
    verb: Verb,
    #[command(flatten)]
    pub(crate) terminal: TerminalOptions,
}

impl CommandLine {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        self.verb.run(terminal, Self::command)
    }
}

/// Parses the arguments, or prints help or a usage error and exits.
pub(crate) fn parse(
    arguments: impl IntoIterator<Item = OsString>,
    default_color: ColorChoice,
) -> CommandLine {
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    // Cargo repeats the subcommand's name; a direct call does not.
    if arguments.get(1).is_some_and(|word| word == "ordcheck") {
        arguments.remove(1);
    }
    let mut command = CommandLine::command();
    command.build();
    let arguments = passthrough::separate(&command, arguments);
    let color = TerminalOptions::color_for_help(&arguments).unwrap_or(default_color);
    let matches = CommandLine::command().color(color).try_get_matches_from(&arguments);
    let matches = matches.unwrap_or_else(|error| {
        // Help and the version are errors to clap, and go to stdout.
        if error.use_stderr() {
            report_files::outdate_after_misuse(&command, &arguments);
        }
        error.exit()
    });
    CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
