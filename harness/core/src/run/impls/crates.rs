//! The crates of a build. Each is read when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};

use super::source::Crate;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Crates(Vec<Root>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Root {
    name: String,
    file: PathBuf,
    #[serde(skip)]
    read: Arc<OnceLock<Crate>>,
}

impl Crates {
    pub(crate) fn of(artifacts: &[Artifact]) -> Self {
        let targets = artifacts.iter().map(|artifact| &artifact.target);
        Self::new(targets.map(|it| (it.name.replace('-', "_"), it.src_path.clone().into())))
    }

    /// Crates by their names and their first files.
    pub(super) fn new(roots: impl Iterator<Item = (String, PathBuf)>) -> Self {
        let roots: std::collections::BTreeSet<_> = roots.collect();
        let root = |(name, file)| Root { name, file, read: Arc::default() };
        Crates(roots.into_iter().map(root).collect())
    }

    /// A package's library and program may share a name, as do two versions of a dependency.
    pub(super) fn named(&self, name: &str) -> Vec<&Crate> {
        let roots = self.0.iter().filter(|root| root.name == name);
        roots.map(|root| root.read.get_or_init(|| Crate::read(&root.file))).collect()
    }
}
