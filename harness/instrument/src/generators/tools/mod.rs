//! Builds the two small crates in this folder with the user's rustc, once for each toolchain.

// Only `Tools::prepare` compiles these, as other crates. Here rustfmt finds them.
#[cfg(any())]
mod launcher;
#[cfg(any())]
mod recorder;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::plan::Plan;
use crate::runtime_build::CRATE_NAME;

const LAUNCHER: &str = include_str!("launcher.rs");
const RECORDER: &str = include_str!("recorder.rs");

/// No release of Rust promises how it lists a crate's macros, so the recorder is tried on this.
const SAMPLE: &str = "use proc_macro::TokenStream as T;
#[proc_macro] pub fn a(input: T) -> T { input }
#[proc_macro_derive(B)] pub fn b(input: T) -> T { input }
#[proc_macro_attribute] pub fn c(_: T, input: T) -> T { input }";

pub(crate) struct Tools {
    pub(crate) launcher: PathBuf,
    pub(crate) recorder: PathBuf,
}

impl Tools {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let launcher = folder.join(format!("launcher{EXE_SUFFIX}"));
        Self { launcher, recorder: folder.join("librecorder.rlib") }
    }

    /// Puts them in `home`. A build keeps its own links, so that emptying the cache cannot harm it.
    pub(crate) fn prepare(plan: &Plan, current_dir: &Path, home: &Path) -> Result<()> {
        let own = Self::in_folder(home);
        if own.recorder.exists() {
            return Ok(());
        }
        let key = files::hash_of((LAUNCHER, RECORDER, &plan.rustc_version));
        let folder = plan.cache.join(format!("{CRATE_NAME}-tools-{key:016x}"));
        let _lock = files::lock(&folder.with_extension("lock"))?;
        let cached = Self::in_folder(&folder);
        if !cached.recorder.exists() {
            let scratch = tempfile::Builder::new().prefix(CRATE_NAME).tempdir_in(&plan.cache)?;
            build(&plan.rustc, current_dir, scratch.path())?;
            ordcheck_files::remove_tree(&folder)?;
            fs::rename(scratch.path(), &folder)?;
        }
        for (from, to) in [(cached.launcher, own.launcher), (cached.recorder, own.recorder)] {
            ordcheck_files::create_atomically(&to, |new| ordcheck_files::link_or_copy(&from, new))?;
        }
        Ok(())
    }
}

fn build(rustc: &Path, current_dir: &Path, folder: &Path) -> Result<()> {
    let recorder = format!("--extern=proc_macro={}", Tools::in_folder(folder).recorder.display());
    let crates: [(_, _, &[&str]); 3] = [
        ("launcher", LAUNCHER, &["-Cstrip=symbols"]),
        ("recorder", RECORDER, &["--crate-type=rlib", "-Copt-level=1", "-Cmetadata=ordcheck"]),
        ("sample", SAMPLE, &["--crate-type=proc-macro", "--emit=metadata", &recorder]),
    ];
    for (name, source, flags) in crates {
        let file = folder.join(format!("{name}.rs"));
        fs::write(&file, source)?;
        let mut command = Command::new(rustc);
        command.current_dir(current_dir).arg(&file).args(flags).arg("--out-dir").arg(folder);
        // The checks leave frames under this prefix out of a backtrace.
        command.arg(format!("--remap-path-prefix={}=/ordcheck-runtime", folder.display()));
        command.args(["--edition=2024", "--crate-name", name]).env("RUSTC_BOOTSTRAP", "recorder");
        let output =
            command.output().with_context(|| format!("cannot run `{}`", rustc.display()))?;
        ensure!(
            output.status.success(),
            "`{}` cannot build ordcheck {}'s {name} of generators; \
             try another toolchain, or a newer cargo-ordcheck:\n{}",
            rustc.display(),
            env!("CARGO_PKG_VERSION"),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cargo never compiles these crates, so `cargo clippy` does not see them.
    #[test]
    #[ignore = "needs clippy"]
    fn the_tools_are_clean_under_clippy() {
        let folder = tempfile::tempdir().unwrap();
        for (source, crate_type) in [(LAUNCHER, "bin"), (RECORDER, "rlib")] {
            fs::write(folder.path().join("tool.rs"), source).unwrap();
            let mut clippy = Command::new("clippy-driver");
            clippy.current_dir(folder.path()).env("RUSTC_BOOTSTRAP", "1");
            clippy.args(["tool.rs", "--edition=2024", "--emit=metadata", "-Dwarnings"]);
            let output = clippy.args(["--crate-type", crate_type]).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
