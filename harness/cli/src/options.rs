//! Flags that several verbs share.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, ColorChoice, ValueEnum, ValueHint};
use ordcheck_harness::report::Mode;
use ordcheck_harness::run::Common;

/// How much is said, and in what colours. Every verb takes these.
#[derive(Debug, Args)]
#[command(next_help_heading = "Terminal")]
pub(crate) struct TerminalOptions {
    /// Print only findings and errors
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub(crate) quiet: bool,
    /// Print every row of long tables, and allowed and known findings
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

/// For the verbs that do not hand their arguments to cargo.
#[derive(Debug, Args)]
pub(crate) struct ManifestOption {
    /// Path to Cargo.toml; the configuration is looked for from its folder
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Cargo")]
    manifest_path: Option<PathBuf>,
}

impl ManifestOption {
    pub(crate) fn add_to<'a>(&self, common: Common<'a>) -> Common<'a> {
        Common { manifest_path: self.manifest_path.clone(), ..common }
    }
}

/// Flags for the cargo commands that build the generators.
#[derive(Debug, Args)]
pub(crate) struct CargoOptions {
    #[command(flatten)]
    manifest: ManifestOption,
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
    /// `common`, with these flags added.
    pub(crate) fn add_to<'a>(&self, mut common: Common<'a>) -> Common<'a> {
        let flags =
            [(self.locked, "--locked"), (self.offline, "--offline"), (self.frozen, "--frozen")];
        let given = flags.into_iter().filter(|&(is_given, _)| is_given);
        common.cargo_flags.extend(given.map(|(_, flag)| flag.to_owned()));
        self.manifest.add_to(common)
    }
}

/// Reads a mode, and lets help and completions list them.
pub(crate) fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::name))
        .try_map(|name| name.to_lowercase().parse::<Mode>())
}
