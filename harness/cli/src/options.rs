//! Flags that several verbs share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, ColorChoice, ValueEnum, ValueHint, value_parser};
use ordcheck_harness::compare;
use ordcheck_harness::report::Mode;

use crate::terminal::Terminal;

/// How much is said, and in what colours. Every verb takes these.
#[derive(Debug, Args)]
#[command(next_help_heading = "Terminal")]
pub(crate) struct TerminalOptions {
    /// Print only findings and errors
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub(crate) quiet: bool,
    /// Print every row of long tables, and allowed findings
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
    /// When to use colour [default: cargo's `term.color`, or auto]
    #[arg(long, global = true, value_name = "WHEN", overrides_with = "color")]
    pub(crate) color: Option<ColorChoice>,
}

impl TerminalOptions {
    /// `--color`, found before parsing, because clap prints help while it parses.
    pub(crate) fn color_for_help(arguments: &[OsString]) -> Option<ColorChoice> {
        let words = arguments.iter().take_while(|word| *word != "--");
        let words: Vec<&str> = words.filter_map(|word| word.to_str()).collect();
        let values = words.iter().enumerate().filter_map(|(index, word)| match *word {
            "--color" => words.get(index + 1).copied(),
            _ => word.strip_prefix("--color="),
        });
        let mut choices = values.filter_map(|value| ColorChoice::from_str(value, false).ok());
        choices.next_back()
    }
}

/// Where the configuration is.
#[derive(Debug, Args)]
pub(crate) struct ConfigOption {
    /// The configuration [default: the nearest ordcheck.toml, looking upward]
    #[arg(long = "config", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) path: Option<PathBuf>,
}

/// Which views of the report are written, and what fails the run.
#[derive(Debug, Args)]
pub(crate) struct ReportOptions {
    /// Write the report as JSON; `-` is stdout
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    pub(crate) json: Option<PathBuf>,
    /// Write the report as JUnit XML
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    pub(crate) junit: Option<PathBuf>,
    /// Write the report as one self-contained HTML page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Reports")]
    pub(crate) html: Option<PathBuf>,
    /// Print GitHub annotations and add to the step summary [default under GitHub Actions]
    #[arg(long, overrides_with = "no_github", help_heading = "Reports")]
    github: bool,
    /// Write nothing for GitHub, even under GitHub Actions
    #[arg(long, help_heading = "Reports")]
    no_github: bool,
    /// Fail on warnings too
    #[arg(long, help_heading = "Reports")]
    pub(crate) deny_warnings: bool,
}

impl ReportOptions {
    pub(crate) fn wants_github(&self) -> bool {
        let under_actions = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        self.github || (under_actions && !self.no_github)
    }
}

/// Which cases run, and how many at once.
#[derive(Debug, Args)]
pub(crate) struct MatrixOptions {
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
    pub(crate) fn into_options(self, terminal: &Terminal) -> compare::Options {
        compare::Options {
            names: self.names,
            jobs: self.jobs.map(NonZeroUsize::get),
            seeds: self.seeds,
            seed: self.seed,
            cargo_args: self.cargo.arguments(terminal),
            ..compare::Options::default()
        }
    }
}

/// Flags for the cargo commands that build the generators.
#[derive(Debug, Args)]
pub(crate) struct CargoOptions {
    /// Fail if Cargo.lock would change
    #[arg(long, help_heading = "Cargo")]
    locked: bool,
    /// Build without the network
    #[arg(long, help_heading = "Cargo")]
    offline: bool,
    /// Both `--locked` and `--offline`
    #[arg(long, help_heading = "Cargo")]
    frozen: bool,
}

impl CargoOptions {
    /// These flags, with `--quiet` and `--color` as they were given to us.
    pub(crate) fn arguments(&self, terminal: &Terminal) -> Vec<String> {
        let flags = [
            (self.locked, "--locked"),
            (self.offline, "--offline"),
            (self.frozen, "--frozen"),
            (terminal.is_quiet, "--quiet"),
            (terminal.color == ColorChoice::Always, "--color=always"),
            (terminal.color == ColorChoice::Never, "--color=never"),
        ];
        flags
            .into_iter()
            .filter(|&(is_given, _)| is_given)
            .map(|(_, flag)| flag.to_owned())
            .collect()
    }
}

/// Reads a mode, and lets help and completions list them.
pub(crate) fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::name)).try_map(|name| name.parse::<Mode>())
}
