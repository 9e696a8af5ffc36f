//! What cargo says of the user's workspace.

use std::path::Path;

use cargo_metadata::{Metadata, Package};

use crate::support::{normalized, slashed};

pub(super) struct Workspace(pub(super) Metadata);

impl Workspace {
    pub(super) fn root(&self) -> &Path {
        self.0.workspace_root.as_std_path()
    }

    pub(super) fn target_dir(&self) -> &Path {
        self.0.target_directory.as_std_path()
    }

    /// The program that `cargo run` takes by a `default-run` key. `cargo build` knows no such key.
    pub(super) fn default_run(&self, package: Option<&str>) -> Option<&str> {
        let is_chosen = |member: &&Package| match package {
            Some(spec) => spec.split('@').next() == Some(member.name.as_str()),
            None => self.0.workspace_default_members.contains(&member.id),
        };
        let chosen = self.0.packages.iter().filter(is_chosen);
        let mut names = chosen.filter_map(|member| member.default_run.as_deref());
        names.next().filter(|_| names.next().is_none())
    }

    /// `file` relative to the root, if a member holds it. Vendored sources and cargo's home may lie
    /// under the root too.
    pub(super) fn own_file(&self, file: &str) -> Option<String> {
        let path = normalized(&self.root().join(file));
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests.find(|manifest| manifest.is_file())?;
        let is_member = self.0.packages.iter().any(|member| member.manifest_path == manifest);
        // A virtual manifest holds the files that members share through `#[path]`.
        let is_own = is_member || manifest.parent() == Some(self.root());
        is_own.then(|| slashed(path.strip_prefix(self.root()).unwrap_or(&path)))
    }
}
