//! The binary under test, as `cargo install` leaves it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

pub(crate) struct Installed(TempDir);

impl Installed {
    /// Installed from a repository that has since been removed.
    pub(crate) fn without_source() -> Self {
        // Beside the binary, so that a link will do for a copy.
        let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let path = |name| root.path().join(name);
        fs::create_dir(path("bin")).unwrap();
        fs::hard_link(env!("CARGO_BIN_EXE_cargo-ordcheck"), path("bin/cargo-ordcheck")).unwrap();
        let (version, gone) = (env!("CARGO_PKG_VERSION"), path("gone"));
        let entry = format!("cargo-ordcheck {version} (git+file://{}#1f2e)", gone.display());
        fs::write(path(".crates.toml"), format!("[v1]\n{entry:?} = []\n")).unwrap();
        Self(root)
    }

    /// Makes this the `cargo ordcheck` of a project's command.
    pub(crate) fn put_on_path(&self, command: &mut Command) {
        let (_, path) = command.get_envs().find(|(name, _)| *name == "PATH").unwrap();
        let path = format!("{}/bin:{}", self.0.path().display(), path.unwrap().display());
        command.env("PATH", path);
    }
}
