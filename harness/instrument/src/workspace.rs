//! Finds what would fail to link with the runtime. A link fails downstream, where it is too
//! late to leave a crate alone, so this must be known before the build.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::source::SourceFile;

#[derive(Default, Deserialize)]
pub(crate) struct Workspace {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    crate_types: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
}

impl Workspace {
    /// Empty if cargo cannot read the manifest: the build itself will say why.
    pub(crate) fn load(cargo: &OsStr, current_dir: &Path, manifest: Option<&Path>) -> Self {
        let mut command = Command::new(cargo);
        // Without dependencies, cargo needs no network and leaves the lock file alone.
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        if let Some(manifest) = manifest {
            command.arg("--manifest-path").arg(manifest);
        }
        let output = command.current_dir(current_dir).output().ok();
        output.and_then(|output| serde_json::from_slice(&output.stdout).ok()).unwrap_or_default()
    }

    /// A finished program or C library without std: its panic handler would clash with std's.
    pub(crate) fn program_without_std(&self) -> Option<String> {
        let lacks_std = |target: &&Target| {
            let text = fs::read_to_string(&target.src_path).unwrap_or_default();
            // libtest brings std to a test that says `no_std`.
            let has_libtest = target.kind.iter().any(|kind| kind == "test" || kind == "bench")
                && !text.contains("no_main");
            !has_libtest && text.contains("no_std") && SourceFile::new(text).lacks_std()
        };
        let targets = self.packages.iter().flat_map(|package| &package.targets);
        let mut finished = targets.filter(|target| target.is(&["bin", "staticlib", "cdylib"]));
        finished.find(lacks_std).map(|target| target.name.clone())
    }

    /// If there are several `dylib`s, the names of the packages that they are known to link.
    pub(crate) fn inside_dylibs(&self) -> Vec<String> {
        let is_dylib = |package: &&Package| package.targets.iter().any(|t| t.is(&["dylib"]));
        let mut pending: Vec<&Package> = self.packages.iter().filter(is_dylib).collect();
        if pending.len() < 2 {
            return Vec::new();
        }
        let mut inside: BTreeSet<&str> = pending.iter().map(|p| &*p.name).collect();
        while let Some(package) = pending.pop() {
            for dependency in package.dependencies.iter().filter(|d| d.kind.is_none()) {
                if inside.insert(&dependency.name) {
                    pending.extend(self.packages.iter().find(|p| p.name == dependency.name));
                }
            }
        }
        inside.into_iter().map(str::to_owned).collect()
    }
}

impl Target {
    fn is(&self, types: &[&str]) -> bool {
        self.crate_types.iter().any(|own| types.contains(&&**own))
    }
}
