//! The options that every command takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ordcheck_files::{canonical, relative_to, resolved};

use super::cargo::{Cargo, Workspace};
use super::config::{Config, FILE_NAME};
use super::{cases, process};
use crate::report::view::{self, Rendering};
use crate::report::{Diagnostic, KnownFile, Progress, Report, Reporter, silent};

/// What a command is given, besides its own options.
#[derive(Clone)]
pub struct Common<'a> {
    /// The configuration file, if not the nearest.
    pub config: Option<PathBuf>,
    /// The `Cargo.toml` from whose folder the configuration is looked for, if not the current one.
    pub manifest_path: Option<PathBuf>,
    /// Flags for every cargo command, such as `--offline`.
    pub cargo_flags: Vec<String>,
    pub deny_warnings: bool,
    /// Whether what is found becomes known.
    pub accept: bool,
    /// Replaces the configuration's `bisect-budget`.
    pub bisect_budget: Option<Duration>,
    pub progress: Progress<'a>,
}

impl Default for Common<'_> {
    fn default() -> Self {
        let (config, manifest_path, cargo_flags, deny_warnings, accept, bisect_budget) =
            Default::default();
        Common {
            config,
            manifest_path,
            cargo_flags,
            deny_warnings,
            accept,
            bisect_budget,
            progress: &silent,
        }
    }
}

impl<'a> Common<'a> {
    /// The configuration that was named, or else the nearest in or above the manifest's folder or
    /// the current one.
    pub(crate) fn config(&self) -> Result<Config> {
        let here = match &self.manifest_path {
            Some(manifest) => folder_of(manifest)?,
            None => std::env::current_dir().context("cannot find the current folder")?,
        };
        if self.config.is_none() && Config::find_above(&here).is_none() {
            let message = format!("there is no `{FILE_NAME}` in `{}` or above it", here.display());
            let help = "run `cargo ordcheck init` to write one, or name one with `--config`";
            return Err(Diagnostic::new(message).help(help).into());
        }
        let mut config = self.config_or_defaults(&here)?;
        if self.manifest_path.is_some() {
            // A command that we suggest must find it from the current folder too.
            config.named_as.get_or_insert_with(|| config.path.clone());
            if self.config.is_some() || !config.root.join("Cargo.toml").exists() {
                let manifest = relative_to(&config.root, &here).join("Cargo.toml");
                for generator in config.generators.iter_mut().filter(|it| it.package.is_some()) {
                    Arc::make_mut(generator).manifest_path.get_or_insert_with(|| manifest.clone());
                }
            }
        }
        Ok(config)
    }

    /// As [`Common::config`], for a command that needs none and looks for one from `folder`.
    pub(crate) fn config_or_defaults(&self, folder: &Path) -> Result<Config> {
        let config = match self.config.clone().or_else(|| Config::find_above(folder)) {
            Some(path) => Config::load(&path)?,
            None => Config::parse(workspace_around(folder)?.join(FILE_NAME), "")?,
        };
        // A file that cannot be read is refused now, and not after a long run.
        KnownFile::in_folder(&config.root)?;
        let bisect_budget = self.bisect_budget.unwrap_or(config.bisect_budget);
        Ok(Config { named_as: self.config.clone(), bisect_budget, ..config })
    }

    /// Whether `file` is the input of some case.
    pub fn has_input(&self, file: &Path) -> bool {
        let Ok(config) = self.config() else { return false };
        let cases = config.generators.iter().flat_map(|it| cases::of_generator(&config, it));
        let mut inputs =
            cases.flatten().flat_map(|it| it.input.clone().into_iter().chain(it.stdin()));
        let file = resolved(file);
        inputs.any(|input| resolved(&config.root.join(input)) == file)
    }

    /// Starts the report of `command`.
    pub(crate) fn reporter(&self, command: &str, config: &Config) -> Reporter<'a> {
        let reporter = Reporter::new(command, &config.allows, self.deny_warnings, self.progress);
        match KnownFile::in_folder(&config.root) {
            Ok(file) => reporter.know(file, self.accept),
            Err(error) => reporter.problem(format!("{error:#}")),
        }
        reporter
    }
}

fn folder_of(manifest: &Path) -> Result<PathBuf> {
    let name = manifest.display();
    ensure!(manifest.ends_with("Cargo.toml"), "`{name}` is not the path of a `Cargo.toml`");
    ensure!(manifest.is_file(), "the manifest `{name}` does not exist");
    let folder = Path::new(".").join(manifest).with_file_name("");
    canonical(&folder).with_context(|| format!("cannot find the folder of `{name}`"))
}

fn workspace_around(folder: &Path) -> Result<PathBuf> {
    let cargo = Cargo { folder: folder.to_owned(), ..Cargo::here(None, Vec::new()) };
    let manifest = process::output(
        cargo.command("locate-project").args(["--workspace", "--message-format=plain"]),
    )?;
    let manifest = String::from_utf8_lossy(&manifest);
    Ok(Path::new(manifest.trim_end()).parent().unwrap_or(folder).to_owned())
}

/// The findings of `report` as cargo's JSON messages, each from the package that it is in.
pub fn compiler_messages(report: &Report, how: Rendering) -> String {
    let cargo = Cargo { folder: report.root.clone(), ..Cargo::here(None, Vec::new()) };
    let is_needed = !report.findings().is_empty();
    let workspace = is_needed.then(|| Workspace::find(cargo).ok()).flatten();
    view::compiler_messages(report, workspace.as_ref().map(|it| &it.metadata), how)
}
