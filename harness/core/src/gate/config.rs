//! The `[gate]` table and a generator's `gate.*` keys.

use std::path::PathBuf;

use serde::Deserialize;

/// The gate's settings. A generator's keys override those of the `[gate]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GateConfig {
    /// The baseline file, relative to the configuration.
    pub baseline: Option<PathBuf>,
}
