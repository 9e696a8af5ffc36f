//! What only nextest needs.

use crate::run::environment;
use ordcheck_files::{remove_empty_folder, write_atomically};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::Result;

use crate::run::process::{self, Ending, Supervision};

pub(super) fn is_installed() -> Result<bool> {
    let mut command = environment::cargo();
    command
        .args(["nextest", "--version"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Ok(process::run(&mut command, Supervision::default())?.ending == Ending::Exited(0))
}

/// The flag that keeps a silent run's JUnit file from replacing the first run's.
pub(super) fn store_in(folder: &Path) -> Result<String> {
    let path = folder.join("nextest.toml");
    // A JSON string is a TOML string too.
    let store = serde_json::Value::from(folder.to_string_lossy().into_owned());
    write_atomically(&path, format!("[store]\ndir = {store}\n").as_bytes())?;
    Ok(format!("--tool-config-file=ordcheck:{}", path.display()))
}

/// nextest makes `target/nextest/PROFILE` whatever the target folder, and even with nothing to keep
/// there. Dropping this removes those folders if they are new and empty.
pub(super) struct TidyStore(Option<PathBuf>);

impl TidyStore {
    pub(super) fn new(root: &Path) -> Self {
        Self(Some(root.join("target/nextest")).filter(|store| !store.exists()))
    }
}

impl Drop for TidyStore {
    fn drop(&mut self) {
        let Some(store) = &self.0 else { return };
        let profiles =
            fs::read_dir(store).into_iter().flatten().flatten().map(|entry| entry.path());
        for folder in profiles.chain(store.ancestors().take(2).map(Path::to_owned)) {
            remove_empty_folder(&folder);
        }
    }
}
