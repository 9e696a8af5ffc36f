//! One build of the library, and programs that link it.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// The library, compiled with some flags.
#[derive(Debug)]
pub struct Build {
    folder: TempDir,
    flags: Vec<String>,
}

/// A compiled program. It lasts as long as its [`Build`].
#[derive(Debug)]
pub struct Executable(pub(crate) PathBuf);

fn source(path: &str) -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it");
    Path::new(&package).join(path)
}

impl Build {
    /// `flags` are for the library and the programs, and `library` may add to the library's command.
    ///
    /// Panics if rustc fails.
    pub fn new(flags: &[&str], library: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let flags = flags.iter().map(|&flag| flag.into()).collect();
        let build = Self { folder: tempfile::tempdir().unwrap(), flags };
        let mut rustc = build.rustc(&source("../../checked/src/lib.rs"));
        rustc.args(["--crate-name=ordcheck", "--crate-type=rlib", "--cfg=feature=\"std\""]);
        // The library's build script would set these.
        rustc.arg("--cfg=bisects_like_std");
        if !build.flags.iter().any(|flag| flag.contains("opt-level") && !flag.ends_with('0')) {
            rustc.arg("--cfg=unoptimized");
        }
        compile(library(rustc.env_remove("ORDCHECK_HARNESS")));
        build
    }

    /// Compiles `programs/NAME.rs`, with more `flags`. Panics if rustc fails.
    pub fn program(&self, name: &str, flags: &[&str]) -> Executable {
        let executable = self.folder.path().join(name);
        if !executable.exists() {
            let mut rustc = self.rustc(&source(&format!("programs/{name}.rs")));
            compile(rustc.args(flags).arg("--extern=ordcheck").arg("-L").arg(self.folder.path()));
        }
        Executable(executable)
    }

    fn rustc(&self, file: &Path) -> Command {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc.arg(file).args(["--edition=2024", "--cap-lints=allow"]).args(&self.flags);
        rustc.arg("--out-dir").arg(self.folder.path());
        rustc
    }
}

fn compile(rustc: &mut Command) {
    let output = rustc.output().unwrap();
    assert!(output.status.success(), "{rustc:?}\n{}", String::from_utf8_lossy(&output.stderr));
}
