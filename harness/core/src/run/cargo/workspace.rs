//! The user's workspace, as `cargo metadata` describes it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, Package};
use ordcheck_files::{normalized, slashed};
use ordcheck_instrument::{Instrumenter, Options, Scope, Sites, SkippedUnit};

use super::{Cargo, Messages, settings};
use crate::report::{Event, Progress};
use crate::run::process;

#[derive(Debug)]
pub(crate) struct Workspace {
    pub cargo: Cargo,
    /// The members, without their dependencies.
    pub metadata: Metadata,
}

impl Workspace {
    /// Without dependencies, cargo resolves nothing, needs no network and writes no lock file.
    pub(crate) fn find(cargo: Cargo) -> Result<Self> {
        let flags = ["--format-version=1", "--no-deps"];
        let output = process::output(cargo.command("metadata").args(flags))?;
        let metadata = serde_json::from_slice(&output);
        Ok(Workspace { cargo, metadata: metadata.context("cannot read cargo's metadata")? })
    }

    pub(crate) fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub(crate) fn target_dir(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Makes an instrumented build of `scope`, with its target folder under `work_dir`. `build`
    /// runs cargo with the instrumenter's flags.
    ///
    /// If our containers may have broken the build, it is made again with std's own.
    pub(crate) fn build_instrumented(
        &self,
        work_dir: &Path,
        scope: Scope,
        build_scripts: bool,
        progress: Progress<'_>,
        mut build: impl FnMut(&Instrumenter) -> Result<Messages>,
    ) -> Result<(Instrumenter, Messages)> {
        let mut options = Options::new(&self.cargo.folder, work_dir);
        options.rustc = settings::tool(&self.cargo.flags, "rustc").or(self.cargo.variable("RUSTC"));
        options.rustc_wrapper = settings::tool(&self.cargo.flags, "rustc-wrapper");
        options.rustdoc = settings::tool(&self.cargo.flags, "rustdoc");
        (options.scope, options.build_scripts) = (scope, build_scripts);
        let say = |text: &str| progress(Event::Status(text));
        let mut attempt = |options: &Options| -> Result<_> {
            let instrumenter = ordcheck_instrument::prepare(options, &self.metadata, say)?;
            let messages = build(&instrumenter)?;
            Ok((instrumenter, messages))
        };
        let first = attempt(&options)?;
        options.without_facade = first.0.facade_failure().filter(|_| !first.1.succeeded);
        if options.without_facade.is_none() {
            return Ok(first);
        }
        say("building again with std's own containers, to see whether ours are the cause");
        attempt(&options)
    }

    /// Fails if a member that should have checks was built without them.
    pub(crate) fn verify_checked(&self, sites: &Sites) -> Result<()> {
        let is_member = |name: &str| self.metadata.packages.iter().any(|it| it.name == name);
        match sites.skipped_units.iter().find(|unit| unit.is_failure && is_member(&unit.package)) {
            None => Ok(()),
            Some(SkippedUnit { name, reason, .. }) => bail!(
                "the crate `{name}` was built without its checks: {reason}; \
                 to try again, remove `ordcheck` in the target folder"
            ),
        }
    }

    /// The program that `cargo run` takes by a `default-run` key, which `cargo build` ignores.
    pub(crate) fn default_run(&self, package: Option<&str>) -> Option<&str> {
        let is_chosen = |member: &&Package| match package {
            Some(spec) => spec.split('@').next() == Some(member.name.as_str()),
            None => self.metadata.workspace_default_members.contains(&member.id),
        };
        let chosen = self.metadata.packages.iter().filter(is_chosen);
        let mut names = chosen.filter_map(|member| member.default_run.as_deref());
        names.next().filter(|_| names.next().is_none())
    }

    /// The members that a command takes unless it names others, if that is not all of them.
    pub(crate) fn default_part(&self) -> Option<Vec<&str>> {
        let members = self.metadata.workspace_default_packages();
        let names = members.iter().map(|member| member.name.as_str());
        (members.len() < self.metadata.packages.len()).then(|| names.collect())
    }

    /// `file` relative to the root, if a member holds it. Lying under the root is not enough, since
    /// vendored sources and cargo's home may too.
    pub(crate) fn own_file(&self, file: &str) -> Option<String> {
        let path = normalized(&self.root().join(file));
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests.find(|manifest| manifest.is_file())?;
        let is_member =
            self.metadata.packages.iter().any(|member| member.manifest_path == manifest);
        // Files that members share through `#[path]` lie under the workspace's own manifest.
        let is_own = is_member || manifest.parent() == Some(self.root());
        is_own.then(|| slashed(path.strip_prefix(self.root()).unwrap_or(&path)))
    }
}
