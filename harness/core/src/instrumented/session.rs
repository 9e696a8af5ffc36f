//! An instrumented build, and the runs of it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use ordcheck_instrument::{Instrumenter, Scope, Sites};

use super::arguments::{Arguments, Tests};
use super::input::Recording;
use super::outcome::Outcome;
use super::workspace::Workspace;
use super::{Options, Verb, cargo_settings, log, nextest};
use crate::bisect::sites_variable;
use crate::build::{KeptLockFile, LINE_TABLES, Messages, workspace_members};
use crate::process::{self, Ending, Exit, Relay, Supervision};
use crate::records::{Records, locate_source};
use crate::report::{Finding, Mode, Place};
use crate::run::{BlobWriter, Output};
use crate::support::{Event, Progress, Scratch, shell_command, slashed};

/// A shuffled test that fails must not record that in the user's sources, as insta, proptest,
/// expect-test, snapbox, trycmd and trybuild would.
const NO_RECORDING: [(&str, &str); 2] =
    [("INSTA_UPDATE", "no"), ("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1")];
const RECORDING: [&str; 4] = ["UPDATE_EXPECT", "SNAPSHOTS", "TRYCMD", "TRYBUILD"];

pub(super) struct Session<'a> {
    pub(super) options: &'a Options,
    pub(super) arguments: Arguments,
    pub(super) workspace: Workspace,
    instrumenter: Instrumenter,
    scratch: Scratch,
    /// What the first run read, once it has ended.
    stdin: Option<PathBuf>,
    /// How long a later run may take. A shuffle may send a program into an endless loop.
    timeout: Option<Duration>,
    lock_file: KeptLockFile,
}

/// What building ahead of the user's command showed.
pub(super) struct Build {
    pub(super) sites: Sites,
    pub(super) succeeded: bool,
    pub(super) executables: usize,
}

/// What the run that the user saw came to.
pub(super) struct FirstRun {
    pub(super) ending: Ending,
    pub(super) records: Records,
    /// The tests that it named.
    pub(super) tests: HashSet<String>,
    /// Those that failed, if that is known for certain.
    pub(super) failed: Option<BTreeSet<String>>,
}

impl FirstRun {
    fn has_something_to_explain(&self) -> bool {
        self.ending != Ending::Exited(0) || !self.records.findings.is_empty()
    }
}

/// One silent run. The default is a repeat of the first run.
#[derive(Clone, Copy, Default)]
pub(super) struct Trial<'a> {
    pub(super) seed: Option<u64>,
    /// The terms of `ORDCHECK_SITES`; with none, no site is shuffled.
    pub(super) sites: &'a [String],
    pub(super) tests: Tests<'a>,
    /// Replaces the user's mode.
    pub(super) mode: Option<Mode>,
}

/// How often a changed result is run again, each way, before anything is blamed for it. With the
/// runs that led there, a coin is taken for a cause less than once in 1,000 times.
pub(super) const REPEATS: usize = 4;

impl<'a> Session<'a> {
    pub(super) fn prepare(options: &'a Options, progress: Progress<'_>) -> Result<Self> {
        let arguments = Arguments::parse(options.verb, &options.cargo_arguments);
        let settings: Vec<_> =
            arguments.settings.iter().map(|it| format!("--config={it}")).collect();
        let workspace =
            Workspace(workspace_members(arguments.manifest_path.as_deref(), &settings)?);
        let current_dir = std::env::current_dir().context("cannot find the current folder")?;
        let target_dir = arguments.target_dir.as_deref().unwrap_or(workspace.target_dir());
        let work_dir = current_dir.join(target_dir).join("ordcheck");

        let mut how = ordcheck_instrument::Options::new(current_dir, &work_dir);
        how.rustc = cargo_settings::tool(&arguments.settings, "rustc");
        how.rustc_wrapper = cargo_settings::tool(&arguments.settings, "rustc-wrapper");
        how.scope = if options.deps { Scope::Deps } else { Scope::Workspace };
        let scratch = Scratch::new(&work_dir)?;
        let instrumenter =
            ordcheck_instrument::prepare(&how, &workspace.0, |text| progress(Event::Status(text)))?;
        let lock_file = KeptLockFile::in_workspace(workspace.root())?;
        Ok(Self {
            options,
            arguments,
            workspace,
            instrumenter,
            scratch,
            stdin: None,
            timeout: None,
            lock_file,
        })
    }

    /// The compiler's messages are left for the user's own command to show, so that they appear once.
    pub(super) fn build(&mut self) -> Result<Build> {
        let mut command = self.cargo(&self.options.cargo_flags, self.arguments.build());
        if self.options.verb == Verb::Run
            && !self.arguments.names_a_program
            && let Some(name) = self.workspace.default_run(self.arguments.package.as_deref())
        {
            command.args(["--bin", name]);
        }
        // A build script may link a library that has checks.
        command.env("ORDCHECK_MODE", "off").stdin(Stdio::null());
        let Messages { mut artifacts, succeeded, .. } = Messages::of(&mut command)?;
        self.lock_file.note_resolved();
        artifacts.retain(|artifact| !artifact.target.is_custom_build());
        let executables = artifacts.iter().filter(|artifact| artifact.executable.is_some()).count();
        let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        Ok(Build { sites: self.instrumenter.sites(files), succeeded, executables })
    }

    /// The one run that the user sees. A program gets our own streams.
    pub(super) fn run_aloud(&mut self, will_run_again: bool) -> Result<FirstRun> {
        let verb = self.options.verb;
        let folder = self.folder()?;
        let mut command = self.checked_cargo(&self.options.cargo_flags, Tests::All, folder.path());
        let _store = (verb == Verb::Nextest)
            .then(|| nextest::TidyStore::in_workspace(self.workspace.root()));
        let mut recording = None;
        if will_run_again && verb == Verb::Run {
            let (started, stdin) =
                Recording::start(self.scratch.path()).context("cannot keep standard input")?;
            command.stdin(stdin);
            recording = Some(started);
        }
        let relay = (verb != Verb::Run).then(|| Relay::attach(&mut command, folder.path()));
        let relay = relay.transpose().context("cannot keep the tests' output")?;
        let exit =
            process::run(&mut command, Supervision { foreground: true, ..Supervision::default() });
        if let Some(relay) = &relay {
            relay.finish(command);
        }
        let Exit { ending, wall, .. } = exit?;
        self.timeout = Some(Duration::from_secs(30) + 10 * wall);
        self.stdin =
            recording.map(Recording::finish).transpose().context("cannot keep standard input")?;

        let records = Records::read(folder.path())?;
        let mut run = FirstRun { ending, records, tests: HashSet::new(), failed: None };
        if let Some(relay) = relay.filter(|_| run.has_something_to_explain()) {
            run.tests = log::test_names(relay.copy()?)?;
            run.failed = log::failed_names(verb, || relay.copy())?;
        }
        Ok(run)
    }

    pub(super) fn run_silently(&self, trial: &Trial<'_>) -> Result<Outcome> {
        let folder = self.folder()?;
        let is_nextest = self.options.verb == Verb::Nextest;
        let store = is_nextest.then(|| nextest::store_in(folder.path())).transpose()?;
        let mut command = self.checked_cargo(store.as_slice(), trial.tests, folder.path());
        command.envs(trial.mode.map(|mode| ("ORDCHECK_MODE", mode.to_string())));
        if let Some(seed) = trial.seed {
            command.env("ORDCHECK_SHUFFLE_SEED", seed.to_string());
            command.env("ORDCHECK_SITES", sites_variable(trial.sites, folder.path())?);
        }
        command.stdin(
            self.stdin
                .as_deref()
                .map(File::open)
                .transpose()?
                .map_or_else(Stdio::null, Stdio::from),
        );

        let (exit, failed, output) = if self.options.verb == Verb::Run {
            let mut stdout = BlobWriter::new(self.scratch.path(), &[]);
            let exit = process::run(
                command.stderr(Stdio::null()),
                Supervision { stdout: Some(&mut stdout), ..self.supervision() },
            )?;
            (exit, Default::default(), Some(Output::from_stdout(stdout.finish()?)))
        } else {
            let (exit, log) = self.run_into_log(&mut command, folder.path())?;
            (exit, log::failed_tests(self.options.verb, log)?, None)
        };
        Ok(Outcome { ending: exit.ending, failed, output, records: Records::read(folder.path())? })
    }

    /// Runs the tests one at a time, to learn which reaches each faulty place.
    pub(super) fn tests_by_place(&self) -> Result<HashMap<String, String>> {
        let folder = self.folder()?;
        let mut command = self.checked_cargo(&[], Tests::OneAtATime, folder.path());
        command.env("RUST_TEST_THREADS", "1").env("CARGO_TERM_QUIET", "false").stdin(Stdio::null());
        Ok(log::tests_by_place(self.run_into_log(&mut command, folder.path())?.1)?)
    }

    /// One file for both streams keeps libtest's lines in order with cargo's and the checks'.
    fn run_into_log(&self, tests: &mut Command, folder: &Path) -> Result<(Exit, BufReader<File>)> {
        // The library marks each fault in a file of this name.
        let path = folder.join("tests.log");
        let file = File::options().append(true).create(true).open(&path)?;
        tests.stdout(file.try_clone()?).stderr(file);
        tests.env("NEXTEST_FINAL_STATUS_LEVEL", "fail").env("NEXTEST_RETRIES", "0");
        tests.envs(NO_RECORDING);
        for name in RECORDING {
            tests.env_remove(name);
        }
        Ok((process::run(tests, self.supervision())?, BufReader::new(File::open(&path)?)))
    }

    fn supervision<'s>(&self) -> Supervision<'s> {
        Supervision { timeout: self.timeout, ..Supervision::default() }
    }

    /// Adds the source's path, the user's own calling lines, and the command that shows it again.
    pub(super) fn complete(&self, mut finding: Finding, seed: Option<u64>) -> Finding {
        let root = self.workspace.root();
        finding.path = finding.file.as_deref().and_then(|file| locate_source(file, [root]));
        let own_line =
            |place: &Place| Some(Place { file: self.workspace.own_file(&place.file)?, ..*place });
        let mut own_lines: Vec<Place> = finding.callers.iter().filter_map(own_line).collect();
        // A closure and the function around it are two frames.
        own_lines.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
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
    fn checked_cargo(&self, flags: &[String], tests: Tests<'_>, records: &Path) -> Command {
        let mut command = self.cargo(flags, self.arguments.run(tests));
        command.env("ORDCHECK_ON_FAULT", "log").env("ORDCHECK_REPORT_DIR", records);
        command.envs(self.options.mode.map(|mode| ("ORDCHECK_MODE", mode.to_string())));
        command
    }

    /// `flags` are ours. They come first, so that the user's own settings win.
    fn cargo(&self, flags: &[String], mut words: Vec<OsString>) -> Command {
        let is_nextest = words[0] == "nextest";
        let spelt = |flag: &String| match flag.as_str() {
            "--quiet" if is_nextest => "--cargo-quiet".into(),
            _ => flag.into(),
        };
        let after_verb = 1 + usize::from(is_nextest);
        // The user's line that led into a dependency comes from a backtrace.
        let settings = LINE_TABLES.iter().filter(|_| self.options.deps);
        let profile = self.arguments.profile();
        let settings =
            settings.map(|setting| format!("--config=profile.{profile}.{setting}").into());
        words.splice(after_verb..after_verb, flags.iter().map(spelt).chain(settings));
        let mut command = process::cargo();
        command.args(words).envs(self.instrumenter.env());
        command
    }
}
