//! The result of a build.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::run::impls::Crates;

/// A package's executable, built for some modes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Program {
    /// A link to it that no other build replaces while the builder lives.
    pub executable: PathBuf,
    /// The folder that the compiler's file names are relative to.
    pub workspace_root: PathBuf,
    pub crates: Crates,
    /// The folder of the package's manifest.
    pub package_root: PathBuf,
    /// The variables that cargo would set to run it.
    pub env: Vec<(String, String)>,
    /// Links to the dynamic libraries that cargo built, which lie beside the executable.
    pub libraries: Vec<PathBuf>,
    /// The other folders in which cargo would have it look for dynamic libraries.
    pub library_folders: Vec<PathBuf>,
    /// Whether the order of its hash tables comes from a seed.
    pub has_seeded_tables: bool,
    /// What the build is known to contain, in a few words.
    pub proof: String,
}
