//! The options that every command takes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::config::{Config, FILE_NAME};
use crate::report::{Diagnostic, Progress, Reporter, silent};

/// What a command is given, besides its own options.
#[derive(Clone)]
pub struct Common<'a> {
    /// The configuration file, if not the nearest.
    pub config: Option<PathBuf>,
    /// Flags for every cargo command, such as `--offline`.
    pub cargo_flags: Vec<String>,
    pub deny_warnings: bool,
    /// Replaces the configuration's `bisect-budget`.
    pub bisect_budget: Option<Duration>,
    pub progress: Progress<'a>,
}

impl Default for Common<'_> {
    fn default() -> Self {
        let (config, cargo_flags, bisect_budget) = Default::default();
        Common { config, cargo_flags, deny_warnings: false, bisect_budget, progress: &silent }
    }
}

impl<'a> Common<'a> {
    /// The configuration that was named, or else the nearest in or above the current folder.
    pub(crate) fn config(&self) -> Result<Config> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        if self.config.is_none() && Config::find_above(&here).is_none() {
            let message = format!("there is no `{FILE_NAME}` in `{}` or above it", here.display());
            let help = "run `cargo ordcheck init` to write one, or name one with `--config`";
            return Err(Diagnostic::new(message).help(help).into());
        }
        self.config_or_defaults(&here)
    }

    /// As [`Common::config`], for a command that needs none and looks for one from `folder`.
    pub(crate) fn config_or_defaults(&self, folder: &Path) -> Result<Config> {
        let config = match self.config.clone().or_else(|| Config::find_above(folder)) {
            Some(path) => Config::load(&path)?,
            None => Config::parse(folder.join(FILE_NAME), "")?,
        };
        let bisect_budget = self.bisect_budget.unwrap_or(config.bisect_budget);
        Ok(Config { named_as: self.config.clone(), bisect_budget, ..config })
    }

    /// Starts the report of `command`.
    pub(crate) fn reporter(&self, command: &str, config: &Config) -> Reporter<'a> {
        Reporter::new(command, &config.allows, self.deny_warnings, self.progress)
    }
}
