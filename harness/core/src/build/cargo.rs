//! Calls cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};
use cargo_metadata::{Artifact, BuildScript, Message};

use crate::process::{self, Ending, Supervision, Tail};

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
pub(super) struct Messages {
    pub(super) artifacts: Vec<Artifact>,
    pub(super) scripts: Vec<BuildScript>,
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

    /// The stdout of a query. Its stderr shows only if it fails.
    pub(super) fn output(&self, command: &mut Command) -> Result<Vec<u8>> {
        let (mut stdout, mut stderr) = (Vec::new(), Tail::default());
        let how = Supervision {
            stdout: Some(&mut stdout),
            stderr: Some(&mut stderr),
            ..Supervision::default()
        };
        if process::run(command, how)?.ending != Ending::Exited(0) {
            bail!("{}", stderr.text().trim().trim_start_matches("error: "));
        }
        Ok(stdout)
    }

    /// Runs a build, whose diagnostics go to our stderr. `None` if it failed.
    pub(super) fn build(&self, command: &mut Command) -> Result<Option<Messages>> {
        let mut stdout = Vec::new();
        command.arg("--message-format=json-render-diagnostics");
        let how = Supervision { stdout: Some(&mut stdout), ..Supervision::default() };
        if process::run(command, how)?.ending != Ending::Exited(0) {
            return Ok(None);
        }
        let mut messages = Messages::default();
        for message in Message::parse_stream(&stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => messages.scripts.push(script),
                _ => {}
            }
        }
        Ok(Some(messages))
    }
}
