//! An instrumented build, and the runs of it.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ordcheck_files::{read_text_lossy, slashed};
use ordcheck_instrument::{Instrumenter, Scope, Sites};

use super::arguments::{Arguments, Tests};
use super::input::Recording;
use super::results::TestResults;
use super::{Options, Verb, nextest, overrides, watch};
use crate::report::{Diagnostic, Finding, Mode, Notices, Place, shell_command};
use crate::run::cargo::{Cargo, KeptLockFile, Messages, Workspace};
use crate::run::config::Config;
use crate::run::impls::Crates;
use crate::run::output::{BlobWriter, Output};
use crate::run::process::{self, Ending, Exit, Relay, Scratch, Supervision, locked};
use crate::run::records::Records;
use crate::run::{Common, Hashers, Run, Setting, environment, last_lines};

/// The library marks each fault in a file of this name. Both streams go there too, which keeps the
/// lines of libtest, cargo and the checks in order.
const LOG: &str = "tests.log";
const LARGEST_LOG: u64 = 1 << 30;

pub(super) struct Session<'a> {
    pub options: &'a Options,
    pub arguments: Arguments,
    pub config: Config,
    pub workspace: Workspace,
    common: &'a Common<'a>,
    work_dir: PathBuf,
    /// What cargo needs for the checked build, once that is made.
    instrumenter: Option<Instrumenter>,
    has_seeded_tables: bool,
    crates: Crates,
    /// Whether the user has asked that an error panics.
    pub panics: bool,
    hashers: Mutex<Hashers>,
    nextest: Option<nextest::Settings>,
    /// The `--config` flags that follow the user's own, which would otherwise turn the checks off.
    overrides: Vec<String>,
    scratch: Scratch,
    /// A copy of what the first run read.
    stdin: Option<PathBuf>,
    /// How long a later run may take, since a shuffle may send a program into an endless loop.
    timeout: Option<Duration>,
    lock_file: KeptLockFile,
}

/// What building ahead of the user's command showed.
pub(super) struct Build {
    pub sites: Sites,
    pub succeeded: bool,
    pub executables: usize,
}

impl<'a> Session<'a> {
    pub(super) fn new(common: &'a Common<'a>, options: &'a Options) -> Result<Self> {
        let arguments = Arguments::parse(options.verb, &options.cargo_arguments);
        ensure!(
            !arguments.has_flag("--archive-file --binaries-metadata"),
            Diagnostic::new("tests that are built already cannot be given checks").help(
                "leave out `--archive-file` or `--binaries-metadata`, so that they are built here"
            )
        );
        let settings = arguments.settings.iter().map(|it| format!("--config={it}")).collect();
        let manifest = arguments.manifest_path.as_deref();
        let workspace = Workspace::find(Cargo::here(manifest, settings))?;
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let package = manifest.and_then(Path::parent).map_or(here.clone(), |it| here.join(it));
        let config = common.config_or_defaults(&package)?;

        let target_dir = arguments.target_dir.as_deref().unwrap_or(workspace.target_dir());
        let work_dir = here.join(target_dir).join("ordcheck");
        let nextest = (options.verb == Verb::Nextest)
            .then(|| nextest::Settings::load(workspace.root(), &arguments.nextest));
        Ok(Session {
            overrides: overrides::flags(&workspace, &arguments),
            scratch: Scratch::new(&work_dir)?,
            work_dir,
            instrumenter: None,
            has_seeded_tables: false,
            crates: Crates::default(),
            panics: is_asked_to_panic()?,
            hashers: Mutex::default(),
            nextest,
            lock_file: KeptLockFile::in_workspace(workspace.root())?,
            options,
            arguments,
            config,
            workspace,
            common,
            stdin: None,
            timeout: None,
        })
    }

    /// The compiler's messages are left for the user's own command to show, so that they appear once.
    pub(super) fn build(&mut self) -> Result<Build> {
        let names_no_program = self.options.verb == Verb::Run && !self.arguments.names_a_program;
        let program = self.workspace.default_run(self.arguments.package.as_deref());
        let build = |instrumenter: &Instrumenter| {
            let mut words = self.arguments.build();
            words.extend(
                program.filter(|_| names_no_program).map(|it| format!("--bin={it}").into()),
            );
            let mut command = self.cargo_for(Some(instrumenter), &self.common.cargo_flags, words);
            Messages::of(command.stdin(Stdio::null()))
        };
        let scope = if self.options.deps { Scope::Deps } else { Scope::Workspace };
        let (instrumenter, Messages { mut artifacts, succeeded, .. }) = self
            .workspace
            .build_instrumented(&self.work_dir, scope, false, self.common.progress, build)?;
        self.lock_file.note_resolved();
        let mut built = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        if let Some(file) = built.find(|file| !file.starts_with(instrumenter.target_dir())) {
            bail!("cargo built `{file}` outside the folder in which crates are given checks");
        }
        artifacts.retain(|artifact| !artifact.target.is_custom_build());
        self.crates = Crates::of(&artifacts);
        let executables = artifacts.iter().filter(|artifact| artifact.executable.is_some()).count();
        let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let sites = instrumenter.sites(files);
        self.has_seeded_tables = sites.unchecked_containers.is_none();
        self.instrumenter = Some(instrumenter);
        Ok(Build { sites, succeeded, executables })
    }

    /// The one run that the user sees. The results are read only if it has something to explain.
    pub(super) fn run_for_user(&mut self, notices: &Notices<'_>) -> Result<(Run, TestResults)> {
        let (verb, setting) = (self.options.verb, Setting::new(self.options.mode));
        let folder = self.scratch.folder()?;
        let junit = self.nextest.as_ref().map(|it| it.junit_for_user(folder.path())).transpose()?;
        let flags = self.common.cargo_flags.iter().chain(junit.iter().flat_map(|it| &it.flag));
        let mut command =
            self.cargo(&Vec::from_iter(flags.cloned()), self.arguments.run(Tests::All));
        environment::apply(&mut command, &setting, folder.path())?;

        let (mut recording, mut relay) = (None, None);
        if verb == Verb::Test {
            let attached = Relay::attach(&mut command, folder.path());
            relay = Some(attached.context("cannot keep the tests' output")?);
        } else if verb == Verb::Run && !self.options.seeds().is_empty() {
            let started = Recording::start(&mut command, self.scratch.path());
            recording = Some(started.context("cannot keep standard input")?);
        }
        let announce = |records| self.announce(notices, &setting, records);
        let exit = watch::records(folder.path(), announce, || {
            process::run(&mut command, Supervision { foreground: true, ..Supervision::default() })
        });
        if let Some(relay) = &relay {
            relay.finish(command);
        }
        let run = self.finished(&setting, exit?, folder.path())?;
        self.timeout = Some(Duration::from_secs(30) + 10 * run.exit.wall);
        self.stdin =
            recording.map(Recording::finish).transpose().context("cannot keep standard input")?;

        let is_clean = run.exit.ending == Ending::Exited(0) && run.records.findings.is_empty();
        let results = match (junit, relay) {
            (Some(junit), _) => junit.results(run.exit.ending)?,
            (_, Some(relay)) if !is_clean => {
                relay.copy().and_then(TestResults::read).context("cannot keep the tests' output")?
            }
            _ => TestResults::default(),
        };
        Ok((run, results))
    }

    /// Tells of the faults in the `records` of a run that has yet to end.
    fn announce(&self, notices: &Notices<'_>, setting: &Setting, records: Records) {
        let (ending, wall) = (Ending::Exited(0), Duration::ZERO);
        let exit = Exit { ending, wall, cpu: None, peak_memory: None };
        self.run_of(setting, exit, records).faults().for_each(|fault| notices.announce(&fault));
    }

    /// Runs the command again, or only `test`, and keeps what is compared.
    pub(super) fn run_silently(&self, setting: &Setting, test: Option<&str>) -> Result<Run> {
        if self.options.verb != Verb::Run {
            let (run, results) = self.run_tests(setting, test.map_or(Tests::All, Tests::Only))?;
            return Ok(Run { failed_tests: results.failed, ..run });
        }
        let folder = self.scratch.folder()?;
        let mut command = self.cargo(&[], self.arguments.run(Tests::All));
        environment::apply(&mut command, setting, folder.path())?;
        let stdin = self.stdin.as_deref().map(File::open).transpose()?;
        command.stdin(stdin.map_or_else(Stdio::null, Stdio::from)).stderr(Stdio::null());
        let mut stdout = BlobWriter::new(self.scratch.path(), &[]);
        let how = Supervision {
            stdout: Some(&mut stdout),
            timeout: self.timeout,
            ..Supervision::default()
        };
        let run = self.finished(setting, process::run(&mut command, how)?, folder.path())?;
        Ok(Run { output: Output::from_stdout(stdout.finish()?).into(), ..run })
    }

    /// Runs the tests one at a time, which shows the test that reaches each fault.
    pub(super) fn run_one_at_a_time(&self) -> Result<TestResults> {
        Ok(self.run_tests(&Setting::new(self.options.mode), Tests::OneAtATime)?.1)
    }

    /// Runs only `test`, in `full` and with these `variables`, and returns all that it printed too.
    pub(super) fn run_alone(
        &self,
        test: &str,
        variables: &[(&str, &str)],
        timeout: Duration,
    ) -> Result<(Run, String)> {
        let (folder, setting) = (self.scratch.folder()?, Setting::new(Mode::Full));
        let (run, _) = self.run_tests_in(
            folder.path(),
            &setting,
            Tests::Only(test),
            variables,
            Some(timeout),
        )?;
        Ok((run, read_text_lossy(&folder.path().join(LOG), LARGEST_LOG)?))
    }

    fn run_tests(&self, setting: &Setting, tests: Tests<'_>) -> Result<(Run, TestResults)> {
        self.run_tests_in(self.scratch.folder()?.path(), setting, tests, &[], self.timeout)
    }

    fn run_tests_in(
        &self,
        folder: &Path,
        setting: &Setting,
        tests: Tests<'_>,
        variables: &[(&str, &str)],
        timeout: Option<Duration>,
    ) -> Result<(Run, TestResults)> {
        let junit = self.nextest.as_ref().map(|it| it.junit_in(folder)).transpose()?;
        let flag = junit.as_ref().and_then(|junit| junit.flag.clone());
        let mut command = self.cargo(flag.as_slice(), self.arguments.rerun(tests));
        environment::apply(command.envs(variables.iter().copied()), setting, folder)?;
        command.env("NEXTEST_RETRIES", "0");
        // The user's own configuration may have nextest record each run, and forget older ones.
        if !self.arguments.has_flag("--rerun -R") {
            command.env("NEXTEST_USER_CONFIG_FILE", "none");
        }
        if tests == Tests::OneAtATime {
            command.env("RUST_TEST_THREADS", "1").env("CARGO_TERM_QUIET", "false");
        }
        // A shuffled test that fails must not record that in the user's sources, as insta,
        // proptest, expect-test, snapbox, trycmd and trybuild would.
        command.env("INSTA_UPDATE", "no").env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1");
        for name in ["UPDATE_EXPECT", "SNAPSHOTS", "TRYCMD", "TRYBUILD"] {
            command.env_remove(name);
        }

        let path = folder.join(LOG);
        let log = File::options().append(true).create(true).open(&path)?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let exit = process::run(&mut command, Supervision { timeout, ..Supervision::default() })?;
        let results = match (junit, exit.ending) {
            (None, _) => TestResults::read(BufReader::new(File::open(&path)?))?,
            // No two such runs would differ, and that must not pass for a result.
            (_, Ending::Exited(status)) if !nextest::HAS_RUN.contains(&status) => {
                let said = last_lines(&read_text_lossy(&path, LARGEST_LOG)?).unwrap_or_default();
                bail!("nextest {} when it was run again:\n{said}", exit.ending);
            }
            (Some(junit), ending) => junit.results(ending)?,
        };
        Ok((self.finished(setting, exit, folder)?, results))
    }

    fn finished(&self, setting: &Setting, exit: Exit, records: &Path) -> Result<Run> {
        environment::verify_records(records)?;
        let records = Records::read(records)?;
        locked(&self.hashers).learn(&records);
        Ok(self.run_of(setting, exit, records))
    }

    fn run_of(&self, setting: &Setting, exit: Exit, records: Records) -> Run {
        let run = Run::new(setting, exit, records, self.workspace.root());
        Run { has_seeded_tables: self.has_seeded_tables, crates: self.crates.clone(), ..run }
    }

    /// Keeps only the user's own lines among the callers, and adds the command that shows it again.
    pub(super) fn complete(&self, mut finding: Finding, seed: Option<u64>) -> Finding {
        let own_line =
            |place: &Place| Some(Place { file: self.workspace.own_file(&place.file)?, ..*place });
        finding.callers = finding.callers.iter().filter_map(own_line).collect();
        // A closure and the function around it are two frames.
        finding.callers.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));

        let Options { verb, mode, deps, .. } = *self.options;
        let mut words = ["cargo", "ordcheck", verb.name()].map(String::from).to_vec();
        for (flag, value) in [
            ("--config", self.common.config.as_deref().map(slashed)),
            ("--mode", (mode != Mode::Cached).then(|| mode.to_string())),
            ("--seed", seed.map(|seed| seed.to_string())),
        ] {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        words.extend(deps.then(|| "--deps".to_owned()));
        finding.reproduce = Some(shell_command(words.into_iter().chain(self.arguments.as_typed())));
        finding
    }

    fn cargo(&self, flags: &[String], words: Vec<OsString>) -> Command {
        self.cargo_for(self.instrumenter.as_ref(), flags, words)
    }

    /// Cargo with the user's `words`. Our `flags` come first, so that the user's own settings win.
    /// The instrumenter's come last, so that no setting turns the checks off.
    fn cargo_for(
        &self,
        instrumenter: Option<&Instrumenter>,
        flags: &[String],
        mut words: Vec<OsString>,
    ) -> Command {
        let is_nextest = words[0] == "nextest";
        let spelt = |flag: &String| match flag.as_str() {
            "--quiet" if is_nextest => "--cargo-quiet".into(),
            _ => flag.into(),
        };
        let after_verb = 1 + usize::from(is_nextest);
        words.splice(after_verb..after_verb, flags.iter().map(spelt));
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, self.overrides.iter().map(OsString::from));
        let mut command = environment::cargo();
        if let Some(instrumenter) = instrumenter {
            words.splice(end..end, instrumenter.cargo_flags().into_iter().map(OsString::from));
            command.envs(instrumenter.cargo_env()).envs([instrumenter.program_env()]);
        }
        command.args(words).envs(locked(&self.hashers).variable());
        // These runs measure nothing, so the audit of a slow callback may be cut short.
        command.env("ORDCHECK_CLOCK", "on");
        command.envs(self.panics.then_some(("ORDCHECK_ON_FAULT", "panic")));
        command
    }
}

/// Reads `ORDCHECK_ON_FAULT` as the library does, but for the default.
fn is_asked_to_panic() -> Result<bool> {
    let value = std::env::var_os("ORDCHECK_ON_FAULT").unwrap_or_default();
    match &*value.to_string_lossy().trim().to_ascii_lowercase() {
        "panic" => Ok(true),
        "log" | "" => Ok(false),
        _ => bail!("ORDCHECK_ON_FAULT is {value:?}: expected one of `panic`, `log`"),
    }
}
