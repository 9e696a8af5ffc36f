//! Runs a case and collects its output and records.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::launch::Launch;
use super::{Blob, BlobWriter, Output, Part, failure};
use crate::build::{BuildOptions, Builder, Program, link_into};
use crate::config::{Config, Generator, Placeholder};
use crate::plan::Case;
use crate::process::{self, Ending, Exit, Supervision, Tail};
use crate::records::{Records, locate_source};
use crate::report::{Finding, Mode, Occurrence};
use crate::support::{FileLock, Progress, Scratch, remove_tree, silent, suffixed};

/// How to run a case once.
#[derive(Clone, Debug)]
pub(crate) struct RunOptions {
    /// The mode, whether or not the generator lists it.
    pub mode: Mode,
    /// The shuffle seed.
    pub seed: Option<u64>,
    /// Terms of `ORDCHECK_SITES`; by default every site but those whose ties are allowed.
    pub sites: Option<Vec<String>>,
    /// More variables, which win over all others.
    pub env: Vec<(OsString, OsString)>,
    /// A program that runs the generator, such as valgrind, with its flags.
    pub prefix: Vec<OsString>,
    /// Replaces the case's timeout.
    pub timeout: Option<Duration>,
    /// Whether to keep all of stderr in [`Run::stderr`].
    pub keep_stderr: bool,
}

impl RunOptions {
    /// An ordinary run in `mode`; for `shuffle`, with seed 1.
    pub(crate) fn new(mode: Mode) -> Self {
        let seed = (mode == Mode::Shuffle).then_some(1);
        RunOptions {
            mode,
            seed,
            sites: None,
            env: Vec::new(),
            prefix: Vec::new(),
            timeout: None,
            keep_stderr: false,
        }
    }
}

/// One finished run.
#[derive(Debug)]
pub(crate) struct Run {
    /// Its mode.
    pub mode: Mode,
    /// Its shuffle seed.
    pub seed: Option<u64>,
    /// How it ended, and what it cost.
    pub exit: Exit,
    /// What it wrote.
    pub output: Arc<Output>,
    /// The end of its stderr, unfiltered.
    pub stderr_tail: String,
    /// All of its stderr, unfiltered, if that was asked for.
    pub stderr: Option<Blob>,
    /// What the library recorded.
    pub records: Records,
    /// The program, if it is a package's.
    pub program: Option<Arc<Program>>,
    pub(super) timeout: Duration,
    records_dir: TempDir,
}

impl Run {
    /// The folder that was `ORDCHECK_REPORT_DIR`. It is removed when the run is dropped.
    pub(crate) fn records_dir(&self) -> &Path {
        self.records_dir.path()
    }

    /// Whether it ended with the status that `case` expects.
    pub(crate) fn ended_well(&self, case: &Case) -> bool {
        self.exit.ending == Ending::Exited(case.status)
    }

    /// The finding, if it crashed, ran out of time or wrote nothing.
    pub(crate) fn failure(&self, case: &Case) -> Option<Finding> {
        failure::finding(case, self)
    }

    /// Whether both ended alike and wrote the same. What a run that we ended had written by then
    /// depends on the clock, and does not count.
    pub(crate) fn agrees_with(&self, other: &Run) -> bool {
        let cut_short = matches!(self.exit.ending, Ending::TimedOut | Ending::Flooded);
        self.exit.ending == other.exit.ending && (cut_short || self.output == other.output)
    }

    /// The mode and the seed, as words.
    pub(crate) fn label(&self) -> String {
        self.seed.map_or(self.mode.to_string(), |seed| format!("{}, seed {seed}", self.mode))
    }

    /// This run of `case`, for a finding.
    pub(crate) fn occurrence(&self, case: &Case) -> Occurrence {
        Occurrence { case: case.name.clone(), mode: self.mode, seed: self.seed }
    }
}

#[cfg(test)]
impl Run {
    /// A run that wrote nothing and took no time, for a simulated program to fill in.
    pub(crate) fn blank(case: &Case, options: &RunOptions, scratch: &Path) -> Result<Run> {
        let ending = Ending::Exited(case.status);
        Ok(Run {
            mode: options.mode,
            seed: options.seed,
            exit: Exit { ending, wall: Duration::ZERO, cpu: None, peak_memory: None },
            output: Arc::default(),
            stderr_tail: String::new(),
            stderr: None,
            records: Records::default(),
            program: None,
            timeout: case.timeout,
            records_dir: tempfile::tempdir_in(scratch)?,
        })
    }
}

/// Runs the cases of one configuration, from any number of threads. It must outlive its runs.
#[derive(Debug)]
pub(crate) struct Runner {
    config: Config,
    builder: Builder,
    scratch: Scratch,
}

impl Runner {
    /// A runner that builds with `options`.
    pub(crate) fn new(config: &Config, options: BuildOptions) -> Result<Self> {
        Self::with_builder(config, Builder::new(config, options)?)
    }

    pub(crate) fn with_builder(config: &Config, builder: Builder) -> Result<Self> {
        Ok(Runner { config: config.clone(), builder, scratch: Scratch::new(&config.work_dir)? })
    }

    /// The configuration.
    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// A folder for temporary files, removed with the runner.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Builds what `generator` needs in `mode`, unless that is done. [`Runner::run`] would do so too,
    /// but without progress. `None` if the generator is a `command`.
    pub(crate) fn build(
        &self,
        generator: &Generator,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Option<Arc<Program>>> {
        self.builder.build(generator, mode, progress)
    }

    /// Runs `case` once. A program that fails is no error: see [`Runner::findings`].
    pub(crate) fn run(&self, case: &Case, options: &RunOptions) -> Result<Run> {
        let program = self.build(&case.generator, options.mode, &silent)?;
        let executable = program.as_ref().map(|program| program.executable.as_path());
        let run = self.run_executable(case, options, program.as_ref(), executable)?;
        let Some(executable) =
            executable.filter(|&executable| mentions_folder_of(&run.output, executable))
        else {
            return Ok(run);
        };
        // It prints `current_exe()`. Run it again from a path that all modes share, in turns.
        let folder = self.config.work_dir.join("bin").join(case.file_name());
        let _turn = FileLock::exclusive(&suffixed(&folder, ".lock"))?;
        self.run_executable(case, options, program.as_ref(), Some(&link_into(&folder, executable)?))
    }

    fn run_executable(
        &self,
        case: &Case,
        options: &RunOptions,
        program: Option<&Arc<Program>>,
        executable: Option<&Path>,
    ) -> Result<Run> {
        let scratch = self.scratch.path();
        let out = case
            .uses_out()
            .then(|| OutFolder::take(self.config.root.join(case.value(Placeholder::Out))))
            .transpose()?;
        let records_dir = tempfile::tempdir_in(scratch)
            .with_context(|| format!("cannot write in `{}`", scratch.display()))?;
        let launch = Launch {
            config: &self.config,
            case,
            program: program.map(|it| &**it),
            options,
            records: records_dir.path(),
        };
        let mut command = launch.command(executable)?;

        let rewrites = &case.generator.normalize;
        let mut stdout = BlobWriter::new(scratch, rewrites);
        let mut stderr = Stderr {
            tail: Tail::default(),
            compared: case.stderr.then(|| BlobWriter::new(scratch, rewrites)),
            whole: options.keep_stderr.then(|| BlobWriter::new(scratch, &[])),
        };
        let timeout = options.timeout.unwrap_or(case.timeout);
        let how = Supervision {
            stdout: Some(&mut stdout),
            stderr: Some(&mut stderr),
            timeout: Some(timeout),
            foreground: false,
        };
        let exit = process::run(&mut command, how)
            .map_err(|error| failure::explain_start(error, case, options))?;

        let mut output = Output::default();
        // A build script's stdout is for cargo, and names paths that differ between machines.
        if !case.generator.build_script {
            output.add_stream(Part::Stdout, stdout.finish()?);
        }
        if let Some(compared) = stderr.compared {
            output.add_stream(Part::Stderr, compared.finish()?);
        }
        if let Some(out) = out.as_ref().filter(|out| out.path.is_dir()) {
            output.add_tree(&out.path, &case.generator, scratch)?;
        }
        Ok(Run {
            mode: options.mode,
            seed: options.seed,
            exit,
            output: Arc::new(output),
            stderr_tail: stderr.tail.text(),
            stderr: stderr.whole.map(BlobWriter::finish).transpose()?,
            records: Records::read(records_dir.path())
                .with_context(|| format!("`{}` left damaged records", case.name))?,
            program: program.cloned(),
            timeout,
            records_dir,
        })
    }

    /// What is wrong with `run` by itself: the faults that it recorded, and a crash, a timeout or no
    /// output. Each has its place and its occurrence, `[[allow]]` applied, and no `reproduce` yet.
    pub(crate) fn findings(&self, case: &Case, run: &Run) -> Vec<Finding> {
        let mut findings = run.records.findings.clone();
        findings.extend(run.failure(case));
        findings.into_iter().map(|finding| self.attribute(finding, case, run)).collect()
    }

    /// `finding` with its source file located, `run` as its occurrence, and `[[allow]]` applied.
    pub(crate) fn attribute(&self, mut finding: Finding, case: &Case, run: &Run) -> Finding {
        if finding.path.is_none() {
            finding.path = finding.file.as_deref().and_then(|file| self.locate(file, run));
        }
        finding.occurrences = vec![run.occurrence(case)];
        self.config.allows.apply(finding)
    }

    /// Where the source file that `run` calls `file` is.
    pub(crate) fn locate(&self, file: &str, run: &Run) -> Option<PathBuf> {
        let workspace = run.program.as_ref().map(|program| program.workspace_root.as_path());
        locate_source(file, workspace.into_iter().chain(self.config.root.ancestors()))
    }
}

/// Whether the start of any part names the folder that `executable` is in.
fn mentions_folder_of(output: &Output, executable: &Path) -> bool {
    const LOOKED_AT: u64 = 64 << 10;
    let Some(folder) = executable.parent().and_then(Path::file_name).and_then(|name| name.to_str())
    else {
        return false;
    };
    let mentions = |blob: &Blob| {
        blob.head(LOOKED_AT).is_ok_and(|head| String::from_utf8_lossy(&head).contains(folder))
    };
    output.parts.values().any(mentions)
}

/// One run's turn at a case's `{out}`.
struct OutFolder {
    path: PathBuf,
    _turn: FileLock,
}

impl OutFolder {
    fn take(path: PathBuf) -> Result<Self> {
        let turn = FileLock::exclusive(&suffixed(&path, ".lock"))?;
        // A generator may have put a file in its place.
        let _ = fs::remove_file(&path);
        remove_tree(&path)?;
        fs::create_dir(&path).with_context(|| format!("cannot make `{}`", path.display()))?;
        Ok(OutFolder { path, _turn: turn })
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        let _ = remove_tree(&self.path);
    }
}

/// Hands stderr to all who want it.
struct Stderr<'a> {
    tail: Tail,
    compared: Option<BlobWriter<'a>>,
    whole: Option<BlobWriter<'a>>,
}

impl Write for Stderr<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for writer in self.compared.iter_mut().chain(&mut self.whole) {
            writer.write_all(bytes)?;
        }
        self.tail.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
