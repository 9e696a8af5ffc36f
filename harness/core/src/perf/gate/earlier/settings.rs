//! Cargo's and rustup's settings for an earlier tree: its own, and those that have no history.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};
use ordcheck_files::resolved;

use super::Project;
use super::copy::copy_file;
use super::place::Place;
use super::relocate::relocate_settings;
use crate::run::{environment, process};

const CARGO_FILES: [&str; 2] = [".cargo/config", ".cargo/config.toml"];
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain", "rust-toolchain.toml"];

/// Gives the tree the settings that are the machine's and not the project's: those in the folders
/// above the project, and those that git ignores. Both sides of a comparison must have them.
pub(super) fn bring(project: &Project<'_>, place: &Place) -> Result<()> {
    let root = &project.config.root;
    let manifests = project.config.generators.iter().filter_map(|it| it.manifest_path.as_ref());
    let starts: Vec<_> =
        manifests.map(|it| resolved(&root.join(it))).chain([root.clone()]).collect();
    let mut folders: Vec<&Path> = starts.iter().flat_map(|start| start.ancestors()).collect();
    folders.sort();
    folders.dedup();
    // Cargo reads its home folder's file wherever it runs.
    let cargo = cargo_config2::Config::load_with_cwd(root).ok();
    let cargo_home = cargo.as_ref().and_then(cargo_config2::Config::cargo_home).map(resolved);
    for folder in folders.into_iter().filter(|folder| !place.lies_in(folder)) {
        for name in CARGO_FILES.into_iter().chain(TOOLCHAIN_FILES) {
            let (file, copy) = (folder.join(name), place.of(folder).join(name));
            let is_the_machines = || {
                !file.starts_with(&project.top)
                    || project.repository().is_ok_and(|repository| repository.ignores(&file))
            };
            // A link in the tree may lead to a file of the user's.
            if !resolved(&copy).starts_with(place.of(folder)) {
                continue;
            }
            let is_cargos_own = file.parent().map(resolved) == cargo_home;
            if file.is_file() && !copy.exists() && !is_cargos_own && is_the_machines() {
                copy_file(&file, &copy)?;
            }
            relocate_settings(&copy, folder, &project.top, &place.of(&project.top))?;
        }
    }
    Ok(())
}

/// The variables that every child of the tree needs. Its configuration is in `root`, and its
/// builds are kept in `builds`.
pub(super) fn variables(
    project: &Project<'_>,
    root: &Path,
    top: &Path,
    builds: &Path,
) -> Result<Vec<(&'static str, PathBuf)>> {
    let cargo = cargo_config2::Config::load_with_cwd(root);
    let build = cargo.context("cannot read cargo's configuration")?.build;
    let mut variables = toolchain(&project.config.root, root)?;
    if build.rustc.is_some() {
        variables.retain(|(name, _)| *name != "RUSTC");
    }
    // Our own builds name their folders, but a `prepare` or a `command` may run cargo too.
    for (name, folder) in
        [("CARGO_TARGET_DIR", build.target_dir), ("CARGO_BUILD_BUILD_DIR", build.build_dir)]
    {
        if folder.is_some_and(|folder| !resolved(&root.join(folder)).starts_with(top)) {
            variables.push((name, builds.join("target")));
        }
    }
    Ok(variables)
}

/// Rustup pins today's toolchain for all that it starts. These variables pin the one that it would
/// choose in `earlier`, unless the user chose one for this command, as in `cargo +nightly`.
fn toolchain(today: &Path, earlier: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
    const PIN: &str = "RUSTUP_TOOLCHAIN";
    let named = |folder: &Path| {
        let files = folder.ancestors().flat_map(|above| TOOLCHAIN_FILES.map(|it| above.join(it)));
        files.into_iter().find_map(|file| fs::read(file).ok())
    };
    if env::var_os(PIN).is_none() || named(today) == named(earlier) {
        return Ok(Vec::new());
    }
    let cargo_in = |folder: &Path, is_pinned: bool| -> Result<PathBuf> {
        let mut rustup = environment::command("rustup");
        rustup.args(["which", "cargo"]).current_dir(folder).stdin(Stdio::null());
        if !is_pinned {
            rustup.env_remove(PIN);
        }
        Ok(String::from_utf8_lossy(&process::output(&mut rustup)?).trim_end().into())
    };
    if Some(cargo_in(today, true)?) != cargo_in(today, false).ok() {
        return Ok(Vec::new());
    }
    let cargo = cargo_in(earlier, false).context("rustup cannot find its toolchain")?;
    let beside = |name: &str| cargo.with_file_name(name).with_extension(env::consts::EXE_EXTENSION);
    let folder = cargo.ancestors().nth(2).context("rustup names no toolchain")?.to_owned();
    Ok(vec![(PIN, folder), ("RUSTC", beside("rustc")), ("CARGO", beside("cargo"))])
}
