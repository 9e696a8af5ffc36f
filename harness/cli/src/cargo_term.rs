//! Cargo's `[term]` table and `CARGO_TERM_*` variables, which are the defaults of our flags.

use cargo_config2::{Color, Config, When};
use clap::ColorChoice;

#[derive(Debug, Default)]
pub(crate) struct CargoTerm {
    pub(crate) color: ColorChoice,
    pub(crate) is_quiet: bool,
    pub(crate) hides_progress: bool,
}

impl CargoTerm {
    /// A configuration that cannot be read is left for cargo to report.
    pub(crate) fn load() -> Self {
        let Ok(Config { term, .. }) = Config::load() else { return Self::default() };
        Self {
            color: match term.color {
                Some(Color::Always) => ColorChoice::Always,
                Some(Color::Never) => ColorChoice::Never,
                _ => ColorChoice::Auto,
            },
            is_quiet: term.quiet == Some(true),
            hides_progress: term.progress.when == Some(When::Never),
        }
    }
}
