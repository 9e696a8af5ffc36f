//! Builds the runtime with the user's rustc, once for each toolchain and target.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::files;

include!(concat!(env!("OUT_DIR"), "/runtime_sources.rs"));

pub(crate) const CRATE_NAME: &str = "ordcheck_runtime";

const LAYER: &str = "\n#[doc(hidden)]\npub mod runtime;\n";

const FLAGS: [&str; 8] = [
    "--crate-type=rlib",
    "--edition=2024",
    "--cfg=feature=\"std\"",
    "--cfg=feature=\"expensive-checks\"",
    "-Copt-level=3",
    "-Cforce-frame-pointers=yes",
    "-Cdebuginfo=line-tables-only",
    "--cap-lints=allow",
];

/// A compiler, and the folders that hold what it has built.
pub(crate) struct Toolchain<'a> {
    pub(crate) rustc: &'a OsStr,
    /// What `rustc -vV` prints.
    pub(crate) version: &'a str,
    pub(crate) current_dir: &'a Path,
    pub(crate) cache: &'a Path,
    pub(crate) home: &'a Path,
}

impl Toolchain<'_> {
    /// The runtime's rlib for `target`, or for the host. If it must be built, `before_build` is told.
    pub(crate) fn runtime(
        &self,
        target: Option<&str>,
        before_build: impl FnOnce(),
    ) -> Result<PathBuf> {
        let host = self.version.lines().find_map(|l| l.strip_prefix("host: "));
        let target = target.filter(|&target| Some(target) != host);
        let key = files::hash_of((SOURCES_HASH, FLAGS, self.version, target));
        let name = format!("lib{CRATE_NAME}-{key:016x}.rlib");

        // A build keeps its own link, so that emptying the cache cannot harm it.
        let own = self.home.join(&name);
        if !own.exists() {
            let cached = self.cache.join(&name);
            let _lock = lock(&cached.with_extension("lock"))?;
            if !cached.exists() {
                before_build();
                remove_old_runtimes(self.cache);
                self.build(target, key, &cached)?;
            }
            files::replace(&own, |fresh| files::link_or_copy(&cached, fresh))?;
        }
        Ok(own)
    }

    fn build(&self, target: Option<&str>, key: u64, rlib: &Path) -> Result<()> {
        let scratch = tempfile::tempdir_in(self.cache)?;
        let root = write_sources(scratch.path())?;
        let built = scratch.path().join("runtime.rlib");
        let output = Command::new(self.rustc)
            .current_dir(self.current_dir)
            .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"))
            .args(["--crate-name", CRATE_NAME])
            .args(FLAGS)
            .args(target.map(|target| format!("--target={target}")))
            .arg(format!("-Cmetadata={key:016x}"))
            .arg(format!("-Cextra-filename=-{key:016x}"))
            .arg(format!("--remap-path-prefix={}=/ordcheck-runtime", scratch.path().display()))
            .arg(format!("--emit=link={}", built.display()))
            .arg("--out-dir")
            .args([scratch.path(), &root])
            .output()
            .with_context(|| format!("cannot run `{}`", self.rustc.display()))?;
        ensure!(
            output.status.success(),
            "cannot build the checks for {}, which takes std and Rust {} or later:\n{}",
            target.unwrap_or("the host"),
            env!("CARGO_PKG_RUST_VERSION"),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(fs::rename(built, rlib)?)
    }
}

/// Writes the runtime crate into `folder`, and returns its root file.
fn write_sources(folder: &Path) -> Result<PathBuf> {
    for (name, bytes) in SOURCES {
        let path = folder.join(name);
        let layer = if *name == "lib.rs" { LAYER } else { "" };
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, [bytes, layer.as_bytes()].concat())?;
    }
    Ok(folder.join("lib.rs"))
}

/// Each release of Rust or of this crate leaves a runtime behind.
fn remove_old_runtimes(cache: &Path) {
    const MONTH: Duration = Duration::from_secs(30 * 24 * 60 * 60);
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|m| m.modified()).ok().and_then(|at| at.elapsed().ok());
        if entry.file_name().to_string_lossy().contains(CRATE_NAME) && age > Some(MONTH) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn lock(path: &Path) -> Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::create(path).with_context(|| format!("cannot write `{}`", path.display()))?;
    // Without locks, as on some network drives, the work is at worst done twice.
    let _ = file.lock();
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cargo never compiles the layer, so `cargo clippy` does not see it.
    #[test]
    #[ignore = "needs clippy"]
    fn the_layer_is_clean_under_clippy() {
        let folder = tempfile::tempdir().unwrap();
        let output = Command::new("clippy-driver")
            .arg(write_sources(folder.path()).unwrap())
            .args(["--crate-name", CRATE_NAME, "--emit=metadata", "-Dwarnings"])
            .args(FLAGS.iter().filter(|flag| !flag.starts_with("--cap-lints")))
            .arg("--out-dir")
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
