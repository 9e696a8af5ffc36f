//! A project in a temporary folder, with a scrubbed environment.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::Outcome;

/// The tests themselves run under cargo, nextest, CI and each mode; none of that may leak in.
const SCRUBBED_PREFIXES: &[&str] = &[
    "ORDCHECK_",
    "NEXTEST",
    "__NEXTEST",
    "GITHUB_",
    "GIT_",
    "CARGO_TERM_",
    "CARGO_PKG_",
    "CARGO_MANIFEST_",
    "CARGO_PROFILE_",
    "CLICOLOR",
];
const SCRUBBED_NAMES: &[&str] = &[
    "CI",
    "COLUMNS",
    "NO_COLOR",
    "OUT_DIR",
    "CARGO_TARGET_DIR",
    "CARGO_BUILD_TARGET_DIR",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "RUSTC_WRAPPER",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUST_BACKTRACE",
];

/// Ends a manifest, so that the library compiles quickly in a test that does not time it.
pub(crate) const QUICK_LIBRARY: &str = "
[profile.dev.package.ordcheck]
debug = 'line-tables-only'
incremental = false

[profile.release.package.ordcheck]
opt-level = 0
";

/// The root of this repository.
pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A folder outside the checkout that is removed when the test ends.
pub(crate) struct Project {
    root: PathBuf,
    _folder: TempDir,
}

impl Project {
    pub(crate) fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("ordcheck-test-").tempdir().unwrap();
        Self { root: folder.path().canonicalize().unwrap(), _folder: folder }
    }

    /// Adds `ordcheck.toml`.
    pub(crate) fn config(self, text: &str) -> Self {
        self.file("ordcheck.toml", text)
    }

    /// Adds a file, with its folders.
    pub(crate) fn file(self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.write(path, contents);
        self
    }

    /// Adds the files of `folder`, but not its build products.
    pub(crate) fn copy(self, folder: impl AsRef<Path>) -> Self {
        let entries = walkdir::WalkDir::new(&folder).into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                self.write(path.strip_prefix(&folder).unwrap(), fs::read(&path).unwrap());
            }
        }
        self
    }

    /// Adds an executable `sh` script.
    pub(crate) fn script(self, path: &str, body: &str) -> Self {
        self.write(path, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Makes the root a binary package that depends on this checkout's library.
    pub(crate) fn package(self, name: &str, main: &str) -> Self {
        let library = checkout().join("checked");
        let manifest = format!(
            "[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
             [dependencies]\nordcheck = {{ path = {library:?} }}\n\n\
             [workspace]\n{QUICK_LIBRARY}"
        );
        self.file("Cargo.toml", manifest).file("src/main.rs", main)
    }

    /// Writes or replaces a file, with its folders.
    pub(crate) fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    #[track_caller]
    pub(crate) fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.path(path);
        match fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {}: {error}", path.display()),
        }
    }

    #[track_caller]
    pub(crate) fn json(&self, path: impl AsRef<Path>) -> serde_json::Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// The files under `folder`, relative to it and sorted.
    pub(crate) fn files(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let folder = self.path(folder);
        let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        entries
            .filter(|entry| !entry.file_type().is_dir())
            .map(|entry| entry.path().strip_prefix(&folder).unwrap().display().to_string())
            .collect()
    }

    /// Any program, set to run in the project, offline, with a scrubbed environment.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if SCRUBBED_NAMES.contains(&&*text)
                || SCRUBBED_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
            {
                command.env_remove(&name);
            }
        }
        // So that `cargo ordcheck` is the binary under test.
        let binaries = Path::new(env!("CARGO_BIN_EXE_cargo-ordcheck")).parent().unwrap();
        let path = std::env::var("PATH").unwrap_or_default();
        command
            .env("PATH", format!("{}:{path}", binaries.display()))
            .current_dir(&self.root)
            .env("CARGO_NET_OFFLINE", "true")
            .stdin(Stdio::null());
        command
    }

    /// A line of bash, in which any failure of a pipeline counts.
    pub(crate) fn shell(&self, line: &str) -> Command {
        let mut bash = self.command("bash");
        bash.args(["-o", "pipefail", "-c", line]);
        bash
    }

    /// `cargo ordcheck` with these words, split as a shell would, ready for more settings.
    pub(crate) fn ordcheck(&self, words: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_cargo-ordcheck"));
        command.arg("ordcheck").args(shlex::split(words).unwrap());
        command
    }

    /// Runs `cargo ordcheck` with these words.
    pub(crate) fn run(&self, words: &str) -> Outcome {
        Outcome::of(&mut self.ordcheck(words))
    }
}
