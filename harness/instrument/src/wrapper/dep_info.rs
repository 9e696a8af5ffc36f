//! rustc's own list of what a crate reads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct DepInfo {
    pub(super) files: Vec<PathBuf>,
    /// The names that `env!` and `option_env!` were given.
    pub(super) variables: Vec<String>,
}

impl DepInfo {
    /// That of a crate which has been compiled into `library`, if there is any.
    pub(super) fn of_library(library: &Path) -> Self {
        // rustc writes a crate's dep-info before its metadata, so it is there by now.
        let stem = library.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{}.d", stem.strip_prefix("lib").unwrap_or(&stem));
        Self::read(&library.with_file_name(name)).unwrap_or_default()
    }

    /// Each file has a line `FILE:` of its own, and each variable a line `# env-dep:NAME=VALUE`.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read `{}`", path.display()))?;
        let lines = text.lines().filter(|line| !line.starts_with("# "));
        let files = lines.filter_map(|line| line.strip_suffix(':'));
        let variables = text.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
        Ok(Self {
            files: files.map(|name| name.replace("\\ ", " ").into()).collect(),
            variables: variables.filter_map(|line| Some(line.split('=').next()?.into())).collect(),
        })
    }
}
