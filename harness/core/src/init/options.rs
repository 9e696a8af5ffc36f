//! What the user asked for.

use std::path::PathBuf;

use super::Source;

/// What to set up.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A manifest of the workspace, if not the one that cargo finds.
    pub manifest_path: Option<PathBuf>,
    /// The package of the first generator, which also gets the test file.
    pub package: Option<String>,
    /// The binary of the first generator.
    pub bin: Option<String>,
    /// Where `ordcheck-harness` comes from, if the user has said.
    pub source: Option<Source>,
    /// Whether the test file calls the installed command, and so needs no dependency.
    pub no_dependency: bool,
    /// Whether to leave the GitHub workflow out.
    pub no_workflow: bool,
    /// Whether to write nothing.
    pub dry_run: bool,
}
