//! Calls cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Message, Metadata};

use crate::process::{self, Supervision};

/// The keys of a profile with which a backtrace names lines. They change no code.
pub(crate) const LINE_TABLES: [&str; 2] = ["debug='line-tables-only'", "strip=false"];

/// Cargo, aimed at one workspace.
pub(super) struct Cargo<'a> {
    /// Where it runs, which decides the `.cargo/config.toml` that it reads.
    pub(super) folder: PathBuf,
    pub(super) manifest: Option<PathBuf>,
    /// Flags for every call, such as `--offline`.
    pub(super) flags: &'a [String],
}

/// What cargo says that it built.
#[derive(Default)]
pub(crate) struct Messages {
    pub(crate) artifacts: Vec<Artifact>,
    pub(super) scripts: Vec<BuildScript>,
    pub(crate) succeeded: bool,
}

impl Messages {
    /// Runs a command that asks for JSON messages. Its stderr is ours.
    pub(crate) fn of(command: &mut Command) -> Result<Self> {
        let mut stdout = Vec::new();
        process::run(command, Supervision { stdout: Some(&mut stdout), ..Supervision::default() })?;
        let mut messages = Self::default();
        for message in Message::parse_stream(&stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => messages.scripts.push(script),
                Message::BuildFinished(finished) => messages.succeeded = finished.success,
                _ => {}
            }
        }
        Ok(messages)
    }
}

/// The members of the workspace that cargo finds from the current folder, or at `manifest`.
pub(crate) fn workspace_members(manifest: Option<&Path>, flags: &[String]) -> Result<Metadata> {
    Cargo { folder: ".".into(), manifest: manifest.map(Path::to_owned), flags }.members()
}

impl<'a> Cargo<'a> {
    pub(super) fn new(root: &Path, manifest: Option<&Path>, flags: &'a [String]) -> Self {
        let manifest = manifest
            .map(|path| root.join(path))
            .map(|path| if path.is_dir() { path.join("Cargo.toml") } else { path });
        let folder = manifest.as_deref().and_then(Path::parent).filter(|folder| folder.is_dir());
        Cargo { folder: folder.unwrap_or(root).to_owned(), manifest, flags }
    }

    pub(super) fn command(&self, verb: &str) -> Command {
        let mut command = process::cargo();
        command.current_dir(&self.folder).stdin(Stdio::null()).arg(verb).args(self.flags);
        if let Some(manifest) = &self.manifest {
            command.arg("--manifest-path").arg(manifest);
        }
        command
    }

    /// Without dependencies, cargo resolves nothing, needs no network and writes no lock file.
    pub(super) fn members(&self) -> Result<Metadata> {
        let flags = ["--format-version=1", "--no-deps"];
        let output = process::output(self.command("metadata").args(flags))?;
        serde_json::from_slice(&output).context("cannot read the output of `cargo metadata`")
    }
}
