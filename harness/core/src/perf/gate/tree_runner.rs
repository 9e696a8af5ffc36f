//! One tree of sources, ready to be built and run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::perf::measure::Sources;
use crate::report::{Mode, Progress};
use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::generator::Runner;

pub(super) struct TreeRunner {
    pub runner: Runner,
    /// The folder that holds the whole project.
    pub top: PathBuf,
}

impl TreeRunner {
    /// With no `target_dir`, it shares its builds with the other commands.
    pub(super) fn new(
        config: &Config,
        top: PathBuf,
        target_dir: Option<PathBuf>,
        cargo_args: &[String],
    ) -> Result<Self> {
        let mut runner = Runner::new(config, cargo_args)?;
        runner.builder.target_dir = target_dir;
        Ok(TreeRunner { runner, top })
    }

    /// Builds `case` for `mode` if that has not been done, and returns its workspace's folder.
    pub(super) fn build(&self, case: &Case, mode: Mode, progress: Progress<'_>) -> Result<PathBuf> {
        let program = self.runner.build(&case.generator, mode, progress)?;
        Ok(program.map_or(self.runner.config.root.clone(), |it| it.workspace_root.clone()))
    }

    pub(super) fn sources(&self, workspace: &Path) -> Sources {
        Sources::new(&self.top, workspace)
    }
}
