//! What `prepare` tells the wrapper. It is stored beside the wrapper, so that it needs no
//! environment variable and a program that the build starts cannot be mistaken for the wrapper.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;

/// The names under which the current executable acts as a wrapper.
pub(crate) const RUSTC_WRAPPER: &str = "ordcheck-rustc-wrapper";
pub(crate) const RUSTDOC_WRAPPER: &str = "ordcheck-rustdoc-wrapper";
pub(crate) const SCRIPT_WRAPPER: &str = "ordcheck-script-wrapper";

/// The file in which the wrapper says that the facades may have failed the build.
pub(crate) const FACADE_FAILURE: &str = "facade-failure";

/// Which packages get checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// As `Workspace`, but only the containers: no call is renamed.
    Containers,
    /// The workspace and its path dependencies.
    #[default]
    Workspace,
    /// Registry and git dependencies too.
    Deps,
    /// Under `cargo check`, all that runs during the build: scripts, macros and their dependencies.
    Generators,
}

impl Scope {
    pub(crate) fn has_dependencies(self) -> bool {
        matches!(self, Scope::Deps | Scope::Generators)
    }
}

#[derive(Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) scope: Scope,
    pub(crate) build_scripts: bool,
    /// Whether the facades stand in for `std` and `alloc`.
    pub(crate) facade: bool,
    pub(crate) rustc: PathBuf,
    pub(crate) rustdoc: PathBuf,
    /// What `rustc -vV` prints.
    pub(crate) rustc_version: String,
    pub(crate) user_wrapper: Option<PathBuf>,
    pub(crate) cargo_home: Option<PathBuf>,
    /// Where built runtimes are kept.
    pub(crate) cache: PathBuf,
    /// A program of the workspace that has no std, and so cannot link the runtime.
    pub(crate) program_without_std: Option<String>,
    /// Packages that end up inside one of several `dylib`s, each of which would hold a runtime.
    pub(crate) inside_dylibs: Vec<String>,
}

impl Plan {
    pub(crate) fn load(home: &Path) -> Option<Self> {
        files::read_json(&home.join("plan.json"))
    }

    pub(crate) fn save(&self, home: &Path) -> anyhow::Result<()> {
        files::write_json(&home.join("plan.json"), self)
    }
}
