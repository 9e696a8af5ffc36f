//! An instrumented build, and the runs of it.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, Metadata};
use ordcheck_instrument::{Instrumenter, Scope, Sites};

use super::arguments::Arguments;
use super::input::Recording;
use super::lock_file::KeptLockFile;
use super::outcome::{Outcome, failed_tests};
use super::{Options, Verb};
use crate::bisect::sites_variable;
use crate::process::{self, Ending, Supervision, Tail};
use crate::records::{Records, locate_source};
use crate::report::{Finding, Place};
use crate::run::{BlobWriter, Output};
use crate::support::{Scratch, normalized, shell_command, slashed};

pub(super) struct Session<'a> {
    pub(super) options: &'a Options,
    pub(super) arguments: Arguments,
    pub(super) root: PathBuf,
    instrumenter: Instrumenter,
    scratch: Scratch,
    /// What the first run read, once it has ended.
    stdin: Option<PathBuf>,
    _lock_file: KeptLockFile,
}

/// One silent run under a seed.
pub(super) struct Trial<'a> {
    pub(super) seed: u64,
    /// The terms of `ORDCHECK_SITES`; with none, no site is shuffled.
    pub(super) sites: &'a [String],
    pub(super) only_test: Option<&'a str>,
    pub(super) timeout: Option<Duration>,
}

impl<'a> Session<'a> {
    pub(super) fn prepare(options: &'a Options) -> Result<Self> {
        let arguments = Arguments::parse(options.verb, &options.cargo_arguments);
        let workspace = workspace(arguments.manifest_path.as_deref())?;
        let root = workspace.workspace_root.into_std_path_buf();
        let lock_file = KeptLockFile::in_workspace(&root)?;
        let current_dir = std::env::current_dir().context("cannot find the current folder")?;
        let target_dir =
            arguments.target_dir.as_deref().unwrap_or(workspace.target_directory.as_std_path());
        let work_dir = current_dir.join(target_dir).join("ordcheck");

        let mut how = ordcheck_instrument::Options::new(current_dir, &work_dir);
        how.manifest_path.clone_from(&arguments.manifest_path);
        how.scope = if options.deps { Scope::Deps } else { Scope::Workspace };
        let scratch = Scratch::new(&work_dir)?;
        let instrumenter = ordcheck_instrument::prepare(&how)?;
        Ok(Self {
            options,
            arguments,
            root,
            instrumenter,
            scratch,
            stdin: None,
            _lock_file: lock_file,
        })
    }

    /// The sites of the build, or `None` if it failed. The compiler's messages are left for the
    /// user's own command to show, so that they appear once.
    pub(super) fn build(&self) -> Result<Option<Sites>> {
        let mut command = self.cargo(&self.options.cargo_flags, self.arguments.build());
        // A build script may link a library that has checks.
        command.env("ORDCHECK_MODE", "off").stdin(Stdio::null());
        let mut messages = Vec::new();
        let exit = process::run(
            &mut command,
            Supervision { stdout: Some(&mut messages), ..Supervision::default() },
        )?;
        let artifacts =
            Message::parse_stream(&messages[..]).flatten().filter_map(|message| match message {
                Message::CompilerArtifact(artifact) if !artifact.target.is_custom_build() => {
                    Some(artifact.filenames)
                }
                _ => None,
            });
        Ok((exit.ending == Ending::Exited(0)).then(|| self.instrumenter.sites(artifacts.flatten())))
    }

    /// The one run that the user sees, on our own streams.
    pub(super) fn run_aloud(&mut self, will_run_again: bool) -> Result<(Ending, Records)> {
        let folder = self.folder()?;
        let mut command = self.checked_cargo(&self.options.cargo_flags, None, folder.path());
        let mut recording = None;
        if will_run_again && self.options.verb == Verb::Run {
            let (started, stdin) =
                Recording::start(self.scratch.path()).context("cannot keep standard input")?;
            command.stdin(stdin);
            recording = Some(started);
        }
        let exit =
            process::run(&mut command, Supervision { foreground: true, ..Supervision::default() })?;
        self.stdin =
            recording.map(Recording::finish).transpose().context("cannot keep standard input")?;
        Ok((exit.ending, Records::read(folder.path())?))
    }

    pub(super) fn run_silently(&self, trial: &Trial<'_>) -> Result<Outcome> {
        let folder = self.folder()?;
        let mut command = self.checked_cargo(&[], trial.only_test, folder.path());
        command.env("ORDCHECK_SHUFFLE_SEED", trial.seed.to_string());
        command.env("ORDCHECK_SITES", sites_variable(trial.sites, folder.path())?);
        command.stdin(
            self.stdin
                .as_deref()
                .map(File::open)
                .transpose()?
                .map_or_else(Stdio::null, Stdio::from),
        );
        let how = Supervision { timeout: trial.timeout, ..Supervision::default() };

        let (exit, failed, output) = if self.options.verb == Verb::Run {
            let mut stdout = BlobWriter::new(self.scratch.path(), &[]);
            let exit = process::run(
                command.stderr(Stdio::null()),
                Supervision { stdout: Some(&mut stdout), ..how },
            )?;
            (exit, Default::default(), Some(Output::from_stdout(stdout.finish()?)))
        } else {
            // One file for both streams keeps libtest's failures beside cargo's name for their binary.
            let log = folder.path().join("log");
            let file = File::create(&log)?;
            command.stdout(file.try_clone()?).stderr(file);
            command.env("NEXTEST_FINAL_STATUS_LEVEL", "fail").env("NEXTEST_RETRIES", "0");
            let exit = process::run(&mut command, how)?;
            (exit, failed_tests(self.options.verb, BufReader::new(File::open(&log)?))?, None)
        };
        let records = Records::read(folder.path())?;
        Ok(Outcome {
            ending: exit.ending,
            seconds: exit.wall.as_secs_f64(),
            failed,
            output,
            records,
        })
    }

    /// Adds the source's path, the user's own calling lines, and the command that shows it again.
    pub(super) fn complete(&self, mut finding: Finding, seed: Option<u64>) -> Finding {
        finding.path = finding.file.as_deref().and_then(|file| locate_source(file, [&*self.root]));
        let own_line = |place: &Place| {
            let path = normalized(&self.root.join(&place.file));
            let file = slashed(path.strip_prefix(&self.root).ok()?);
            Some(Place { file, ..*place })
        };
        let own_lines: Vec<Place> = finding.callers.iter().filter_map(own_line).collect();
        finding.callers = own_lines;

        let options = self.options;
        let mut words =
            vec!["cargo".to_owned(), "ordcheck".to_owned(), options.verb.name().to_owned()];
        let mut flag = |name: &str, value: Option<String>| {
            words.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]))
        };
        flag("--config", options.config.as_deref().map(slashed));
        flag("--mode", options.mode.map(|mode| mode.to_string()));
        flag("--seed", seed.map(|seed| seed.to_string()));
        words.extend(options.deps.then(|| "--deps".to_owned()));
        finding.reproduce = Some(shell_command(words.into_iter().chain(self.arguments.as_typed())));
        finding
    }

    fn folder(&self) -> Result<tempfile::TempDir> {
        tempfile::tempdir_in(self.scratch.path())
            .with_context(|| format!("cannot write in `{}`", self.scratch.path().display()))
    }

    /// Faults are logged, so that one run finds them all and every test keeps its result.
    fn checked_cargo(&self, flags: &[String], only_test: Option<&str>, records: &Path) -> Command {
        let mut command = self.cargo(flags, self.arguments.run(only_test));
        command.env("ORDCHECK_ON_FAULT", "log").env("ORDCHECK_REPORT_DIR", records);
        command.envs(self.options.mode.map(|mode| ("ORDCHECK_MODE", mode.to_string())));
        command
    }

    /// `flags` say how much cargo prints, and in what colours.
    fn cargo(&self, flags: &[String], mut words: Vec<OsString>) -> Command {
        let is_nextest = words[0] == "nextest";
        let spelt = |flag: &String| match flag.as_str() {
            "--quiet" if is_nextest => "--cargo-quiet".into(),
            _ => flag.into(),
        };
        let after_verb = 1 + usize::from(is_nextest);
        words.splice(after_verb..after_verb, flags.iter().map(spelt));
        let mut command = process::cargo();
        command.args(words).envs(self.instrumenter.env());
        command
    }
}

/// Without dependencies, cargo resolves nothing and writes no lock file.
fn workspace(manifest_path: Option<&Path>) -> Result<Metadata> {
    let mut command = process::cargo();
    command.args(["metadata", "--no-deps", "--format-version=1"]).stdin(Stdio::null());
    if let Some(path) = manifest_path {
        command.arg("--manifest-path").arg(path);
    }
    let (mut stdout, mut stderr) = (Vec::new(), Tail::default());
    let how = Supervision {
        stdout: Some(&mut stdout),
        stderr: Some(&mut stderr),
        ..Supervision::default()
    };
    if process::run(&mut command, how)?.ending != Ending::Exited(0) {
        bail!("{}", stderr.text().trim().trim_start_matches("error: "));
    }
    serde_json::from_slice(&stdout).context("cannot read the output of `cargo metadata`")
}
