//! What the user asked for.

use std::path::PathBuf;
use std::time::Duration;

use crate::perf::gate::config::Evidence;
use crate::run::config::Config;

/// What the command line asks of the gate.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Generators or cases; all if empty.
    pub names: Vec<String>,
    /// A git revision to compare with, instead of the baseline.
    pub against: Option<String>,
    /// Whether to write the baseline instead of reading it.
    pub save: bool,
    /// Replaces the configured baseline; relative to the current folder.
    pub baseline: Option<PathBuf>,
    /// Replaces each generator's `evidence`.
    pub evidence: Option<Evidence>,
    /// Replaces each generator's `time-limit`.
    pub time_limit: Option<Duration>,
}

impl Options {
    /// This gate's command line, with `more` for its own names and action.
    pub(super) fn command_line<'a>(
        &self,
        config: &Config,
        more: impl IntoIterator<Item = &'a str>,
    ) -> String {
        let baseline = self
            .baseline
            .iter()
            .flat_map(|path| ["--baseline".to_owned(), path.display().to_string()]);
        config.command_line("gate", more.into_iter().map(str::to_owned).chain(baseline))
    }
}
