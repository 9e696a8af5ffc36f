//! Guesses from a workspace's text, with no build, whether it can reach a check.

use std::collections::BTreeSet;
use std::fs;

use cargo_metadata::{Dependency, DependencyKind, Metadata};
use walkdir::WalkDir;

use crate::run::cargo::{Cargo, Workspace};

/// Whether a library or binary of the workspace mentions a call that is checked or shuffled.
fn is_mentioned(metadata: &Metadata) -> bool {
    metadata.workspace_packages().into_iter().any(|package| {
        let programs = package.targets.iter().filter(|target| {
            !(target.is_test()
                || target.is_bench()
                || target.is_example()
                || target.is_custom_build())
        });
        let mut folders: Vec<_> = programs.filter_map(|target| target.src_path.parent()).collect();
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        let entries = folders.into_iter().flat_map(|folder| {
            WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != "target")
        });
        let mut sources = entries
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"))
            .filter_map(|entry| fs::read_to_string(entry.path()).ok());
        package.dependencies.iter().any(|used| used.name == "ordcheck")
            || sources.any(|text| ordcheck_instrument::mentions_a_checked_call(&text))
    })
}

/// Where the calls that can be checked may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Calls {
    /// In the workspace or in its path dependencies, which are checked with it.
    Local,
    /// Only in dependencies that cargo downloads.
    Downloaded,
    Nowhere,
}

pub(super) fn calls(metadata: &Metadata) -> Calls {
    let (mut pending, mut seen, mut calls) =
        (vec![metadata.clone()], BTreeSet::new(), Calls::Nowhere);
    while let Some(metadata) = pending.pop() {
        if is_mentioned(&metadata) {
            return Calls::Local;
        }
        seen.extend(metadata.packages.iter().map(|package| package.manifest_path.clone()));
        let is_linked = |it: &&Dependency| {
            it.kind == DependencyKind::Normal && !it.name.starts_with("ordcheck-")
        };
        for dependency in metadata.packages.iter().flat_map(|it| &it.dependencies).filter(is_linked)
        {
            let Some(manifest) = dependency.path.as_ref().map(|it| it.join("Cargo.toml")) else {
                calls = Calls::Downloaded;
                continue;
            };
            if seen.insert(manifest.clone()) {
                // What cannot be read may hold any call.
                let found = Workspace::find(Cargo::here(Some(manifest.as_ref()), Vec::new()));
                let Ok(found) = found else { return Calls::Local };
                pending.push(found.metadata);
            }
        }
    }
    calls
}
