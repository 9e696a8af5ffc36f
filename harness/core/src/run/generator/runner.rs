//! Runs a case, and collects its output and its records.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::{Context, Result};
use ordcheck_files::{remove_file, remove_tree, suffixed};
use tempfile::TempDir;

use super::builder::link_into;
use super::launch::Launch;
use super::{Builder, Extras, Program, failure};
use crate::report::{Mode, Progress, silent};
use crate::run::cases::Case;
use crate::run::config::{Config, Generator, Placeholder, Rewrite};
use crate::run::golden_list::LazyGoldenList;
use crate::run::output::{Blob, BlobWriter, Output, Part};
use crate::run::process::{self, FileLock, Scratch, Supervision, Tail, locked};
use crate::run::records::Records;
use crate::run::{Hashers, Run, Setting, environment};

/// A panic's message holds the id of its thread, which differs in every run.
static THREAD_ID: LazyLock<[Rewrite; 1]> = LazyLock::new(|| {
    let words = [r"^(thread '.*') \(\d+\) panicked at", "${1} panicked at"].map(String::from);
    [Rewrite::try_from(words.to_vec()).expect("a valid regex")]
});

/// Runs the cases of one configuration, from any number of threads. It must outlive its runs,
/// since large outputs lie in its scratch folder.
#[derive(Debug)]
pub(crate) struct Runner {
    pub config: Config,
    pub builder: Builder,
    pub golden_list: LazyGoldenList,
    /// Whether leaving out the places of allowed ties was seen to leave out other sites too.
    allows_hide_orders: AtomicBool,
    /// By the name of the case, since a program may take its hasher's keys from its input.
    hashers: Mutex<HashMap<String, Hashers>>,
}

/// What a run leaves besides its [`Run`].
#[derive(Debug)]
pub(crate) struct Leftovers {
    /// The folder that was `ORDCHECK_REPORT_DIR`, which holds the probe's records too.
    pub records: TempDir,
    /// All of stderr, unfiltered, if [`Extras::keep_stderr`] asked for it.
    pub stderr: Option<Blob>,
}

impl Runner {
    pub(crate) fn new(config: &Config, cargo_flags: &[String]) -> Result<Self> {
        let builder = Builder::new(config, cargo_flags)?;
        let (golden_list, allows_hide_orders, hashers) = Default::default();
        Ok(Runner { config: config.clone(), builder, golden_list, allows_hide_orders, hashers })
    }

    /// A place for temporary files, which is removed with the runner.
    pub(crate) fn scratch(&self) -> &Scratch {
        &self.builder.scratch
    }

    /// Builds what `generator` needs in `mode`, unless that is done. A run would do so too, but
    /// without showing progress. `None` if the generator runs a `command`.
    pub(crate) fn build(
        &self,
        generator: &Generator,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Option<Arc<Program>>> {
        self.builder.build(generator, mode, progress)
    }

    /// Runs `case` once. A program that fails is no error: see [`Run::failure`].
    pub(crate) fn run(&self, case: &Case, setting: &Setting) -> Result<Run> {
        loop {
            let known = locked(&self.hashers).get(&case.name).cloned().unwrap_or_default();
            let env = known.variable().map(|(name, value)| (name.into(), value.into()));
            let extras = Extras { env: Vec::from_iter(env), ..Extras::default() };
            let (run, _) = self.run_with(case, setting, &extras)?;
            locked(&self.hashers).entry(case.name.clone()).or_default().learn(&run.records);
            if !known.were_too_few_for(&run.records) {
                return Ok(run);
            }
        }
    }

    /// As [`Runner::run`], for a caller that measures the run or wants the probe's records.
    pub(crate) fn run_with(
        &self,
        case: &Case,
        setting: &Setting,
        extras: &Extras,
    ) -> Result<(Run, Leftovers)> {
        let program = self.build(&case.generator, setting.mode, &silent)?;
        let (config, program) = (&self.config, program.as_deref());
        let spares_allowed_ties = !self.allows_hide_orders.load(Ordering::Relaxed);
        let launch = Launch { config, case, program, setting, extras, spares_allowed_ties };
        let (run, leftovers) = self.launch(&launch)?;
        if spares_allowed_ties && self.hides_an_order(&run) {
            self.allows_hide_orders.store(true, Ordering::Relaxed);
            return self.run_with(case, setting, extras);
        }
        let Some(program) =
            launch.program.filter(|it| mentions_folder_of(&run.output, &it.executable))
        else {
            return Ok((run, leftovers));
        };
        // It prints its own path, which differs between the builds. So it runs again from a path
        // that all modes share, one run at a time.
        let folder = self.config.work_dir.join("bin").join(case.file_name());
        let _lock = FileLock::exclusive(&suffixed(&folder, ".lock"))?;
        let executable = link_into(&folder, &program.executable)?;
        self.launch(&Launch { program: Some(&Program { executable, ..program.clone() }), ..launch })
    }

    fn hides_an_order(&self, run: &Run) -> bool {
        let allows = &self.config.allows;
        let mut orders = run.records.unpromised.values();
        allows.tie_places().next().is_some()
            && orders.any(|seen| allows.would_hide(&run.locate(seen.finding(String::new()))))
    }

    fn launch(&self, launch: &Launch<'_>) -> Result<(Run, Leftovers)> {
        let Launch { case, extras, .. } = *launch;
        let (scratch, records) = (self.scratch().path(), self.scratch().folder()?);
        let out_path = || self.config.root.join(case.value(Placeholder::Out));
        let out = case.uses_out().then(|| OutFolder::empty(out_path())).transpose()?;
        let mut command = launch.command(records.path())?;

        let rewrites = &case.generator.normalize;
        let mut stdout = BlobWriter::new(scratch, rewrites);
        let for_refusal = case.has_refusal().then(|| [rewrites, &THREAD_ID[..]].concat());
        let rewrites = for_refusal.as_ref().unwrap_or(rewrites);
        let mut stderr = Stderr {
            tail: Tail::default(),
            compared: launch.compares_stderr().then(|| BlobWriter::new(scratch, rewrites)),
            whole: extras.keep_stderr.then(|| BlobWriter::new(scratch, &[])),
        };
        let timeout = extras.timeout.unwrap_or(case.timeout);
        let how = Supervision {
            stdout: Some(&mut stdout),
            stderr: Some(&mut stderr),
            timeout: Some(timeout),
            foreground: false,
        };
        let exit = process::run(&mut command, how).map_err(|error| launch.explain(error))?;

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
        environment::verify_records(records.path())
            .with_context(|| format!("the run of `{}` is incomplete", case.name))?;
        let read = Records::read(records.path());
        let read = read.with_context(|| format!("`{}` left damaged records", case.name))?;
        let source_root = launch.program.map_or(&self.config.root, |it| &it.workspace_root);
        let mut run = Run::new(launch.setting, exit, read, source_root);
        (run.output, run.stderr_tail) = (Arc::new(output), stderr.tail.text());
        run.has_seeded_tables = launch.program.is_some_and(|program| program.has_seeded_tables);
        run.crates = launch.program.map(|program| program.crates.clone()).unwrap_or_default();
        run.failure = failure::finding(case, &run, timeout);
        Ok((run, Leftovers { records, stderr: stderr.whole.map(BlobWriter::finish).transpose()? }))
    }
}

/// Whether the start of any part names the folder that `executable` is in.
fn mentions_folder_of(output: &Output, executable: &Path) -> bool {
    const LOOKED_AT: u64 = 64 << 10;

    let folder = executable.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    let Some(folder) = folder else { return false };
    let mentions = |blob: &Blob| {
        blob.head(LOOKED_AT).is_ok_and(|head| String::from_utf8_lossy(&head).contains(folder))
    };
    output.parts.values().any(mentions)
}

/// A case's `{out}`, held by one run. Its path is the same in every mode, so runs take turns.
struct OutFolder {
    path: PathBuf,
    _lock: FileLock,
}

impl OutFolder {
    fn empty(path: PathBuf) -> Result<Self> {
        let lock = FileLock::exclusive(&suffixed(&path, ".lock"))?;
        // A generator may have put a file in its place.
        let _ = remove_file(&path);
        remove_tree(&path)?;
        fs::create_dir(&path).with_context(|| format!("cannot make `{}`", path.display()))?;
        Ok(OutFolder { path, _lock: lock })
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        let _ = remove_tree(&self.path);
    }
}

/// Writes stderr to each place that keeps some of it.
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
