//! Cargo's command line, and the messages that it prints about a build.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use cargo_metadata::{Artifact, BuildScript, Message};

use crate::run::environment;
use crate::run::process::{self, Supervision};

/// The keys of a profile with which a backtrace names lines. They change no code.
pub(crate) const LINE_TABLES: [&str; 2] = ["debug='line-tables-only'", "strip=false"];

/// Cargo, aimed at one workspace.
#[derive(Debug)]
pub(crate) struct Cargo {
    /// Where it runs, which decides the `.cargo/config.toml` that it reads.
    pub folder: PathBuf,
    pub manifest: Option<PathBuf>,
    /// Flags for every call, such as `--offline` or `--config=KEY=VALUE`.
    pub flags: Vec<String>,
    /// Variables for every call. `CARGO` and `RUSTC` among them choose those programs.
    pub variables: Vec<(&'static str, PathBuf)>,
}

impl Cargo {
    /// Cargo as the user would run it, from the current folder.
    pub(crate) fn here(manifest: Option<&Path>, flags: Vec<String>) -> Self {
        let manifest = manifest.map(Path::to_owned);
        Cargo { folder: ".".into(), manifest, flags, variables: Vec::new() }
    }

    pub(crate) fn variable(&self, name: &str) -> Option<PathBuf> {
        self.variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone())
    }

    pub(crate) fn command(&self, verb: &str) -> Command {
        let mut command =
            self.variable("CARGO").map_or_else(environment::cargo, environment::cargo_at);
        command.envs(self.variables.iter().cloned());
        command.current_dir(&self.folder).stdin(Stdio::null()).arg(verb).args(&self.flags);
        if let Some(manifest) = &self.manifest {
            command.arg("--manifest-path").arg(manifest);
        }
        command
    }
}

/// What cargo says that it built.
#[derive(Default)]
pub(crate) struct Messages {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub succeeded: bool,
}

impl Messages {
    /// Runs a build that asks for JSON messages. Its stderr is ours.
    pub(crate) fn of(build: &mut Command) -> Result<Self> {
        let mut stdout = Vec::new();
        let how = Supervision { stdout: Some(&mut stdout), ..Supervision::default() };
        process::run(environment::without_checks(build), how)?;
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
