//! The one instrumented build, and the way to run a step of it again.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use ordcheck_instrument::generators::{Clock, Control, Originals, Step};
use ordcheck_instrument::{Instrumenter, Scope, Sites};

use super::Options;
use super::graph::Graph;
use crate::report::{Event, Mode, Reporter};
use crate::run::cargo::{Cargo, KeptLockFile, Messages, Workspace};
use crate::run::config::Config;
use crate::run::impls::Crates;
use crate::run::process::{self, Exit, FileLock, Scratch, Supervision, Tail, locked};
use crate::run::records::Records;
use crate::run::{Common, Hashers, Run, Setting, environment};

pub(super) struct Session<'a> {
    pub common: &'a Common<'a>,
    pub options: &'a Options,
    pub config: Config,
    pub reporter: Reporter<'a>,
    pub workspace: Workspace,
    pub graph: Graph,
    pub sites: Sites,
    pub succeeded: bool,
    pub scratch: Scratch,
    /// Our part of the target folder.
    pub work_dir: PathBuf,
    crates: Crates,
    hashers: Mutex<Hashers>,
    // These are dropped in this order, so the lock is held until all is put back.
    control: Restoring,
    _lock_file: KeptLockFile,
    _lock: FileLock,
}

/// Puts back the sources that generators have written, however the command ends.
struct Restoring(Control);

impl Drop for Restoring {
    fn drop(&mut self) {
        // The copies stay after a failure, and the next command tries again.
        let _ = self.0.restore();
    }
}

/// The setting of every generator in the build. It records the orders, and moves none.
pub(super) fn unshuffled() -> Setting {
    Setting::seeded(Mode::Cached, Some(1)).only(&[])
}

impl<'a> Session<'a> {
    /// Builds all generators with checks, and lets cargo run them. Other crates are only checked,
    /// since their macros have run by then.
    pub(super) fn build(common: &'a Common<'a>, options: &'a Options) -> Result<Self> {
        let settings = options.split_off("--config").0;
        let settings = settings.iter().map(|it| format!("--config={it}")).collect();
        let manifest = options.split_off("--manifest-path").0.pop().map(PathBuf::from);
        let workspace = Workspace::find(Cargo::here(manifest.as_deref(), settings))?;
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let package = manifest.as_deref().and_then(Path::parent).unwrap_or("".as_ref());
        let config = common.config_or_defaults(&here.join(package))?;
        let reporter = common.reporter("build", &config);

        let (target_dirs, words) = options.split_off("--target-dir");
        let target_dir = target_dirs.last().map_or(workspace.target_dir(), Path::new);
        let work_dir = here.join(target_dir).join("ordcheck");
        let scratch = Scratch::new(&work_dir)?;
        let other = "another `cargo ordcheck build`";
        let lock =
            FileLock::exclusive_noisily(&work_dir.join("build.lock"), other, common.progress)?;
        let mut lock_file = KeptLockFile::in_workspace(workspace.root())?;

        let (mut control, started) = (None, SystemTime::now());
        let build = |instrumenter: &Instrumenter| {
            drop(control.take());
            let fresh = instrumenter.control(variables(&scratch)?, workspace.root())?;
            // A command that was killed has not done this.
            fresh.restore()?;
            let Restoring(fresh) = control.insert(Restoring(fresh));
            let mut cargo = environment::cargo();
            cargo.args(["check", "--message-format=json-render-diagnostics"]);
            cargo.args(&common.cargo_flags).args(&words).args(instrumenter.cargo_flags());
            (common.progress)(Event::Building("the generators, with checks"));
            let messages = Messages::of(cargo.envs(instrumenter.cargo_env()).stdin(Stdio::null()));
            (common.progress)(Event::Built);
            fresh.close_unfinished().and(messages)
        };
        let (instrumenter, messages) = workspace.build_instrumented(
            &work_dir,
            Scope::Generators,
            true,
            common.progress,
            build,
        )?;
        lock_file.note_resolved();
        let control = control.expect("cargo has run");

        let graph = Graph::new(control.0.steps(), &messages, &workspace, started);
        Ok(Session {
            sites: instrumenter.sites(graph.generators().map(|built| &built.unit)),
            succeeded: messages.succeeded,
            crates: Crates::of(&messages.artifacts),
            hashers: Mutex::default(),
            common,
            options,
            config,
            reporter,
            workspace,
            graph,
            scratch,
            work_dir,
            control,
            _lock_file: lock_file,
            _lock: lock,
        })
    }

    /// Puts the user's sources back as they were.
    pub(super) fn restore(&self) -> Result<()> {
        self.control.0.restore()
    }

    /// Runs the generators of `step` again, with their records in the empty folder `records`.
    ///
    /// `adjust` completes the command. `read` sees the sources as the run has left them.
    pub(super) fn rerun<T>(
        &self,
        step: &Step,
        (setting, clock): (&Setting, Clock),
        adjust: impl FnOnce(&mut Command, &Path) -> Result<()>,
        read: impl FnOnce(Run, &Path) -> Result<T>,
    ) -> Result<T> {
        let launch = step.launch.as_ref().context("the step has no generator")?;
        let mut command = environment::command(&launch.words[0]);
        command.args(&launch.words[1..]).current_dir(&launch.folder);
        for (name, value) in &launch.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let folder = self.scratch.folder()?;
        let (records, originals) = (folder.path(), Originals(folder.path().join("originals")));
        environment::apply(&mut command, setting, records)?;
        self.control.0.rules(step, clock, &originals).save(records)?;
        command.envs(locked(&self.hashers).variable()).stdin(Stdio::null()).stdout(Stdio::null());
        adjust(&mut command, records)?;

        let mut stderr = Tail::default();
        // A shuffle may send a generator into an endless loop.
        let timeout = Some(Duration::from_secs(30) + 10 * step.time);
        let how = Supervision { stderr: Some(&mut stderr), timeout, ..Supervision::default() };
        let result = process::run(&mut command, how)
            .and_then(|exit| self.finished(setting, exit, records))
            .and_then(|run| read(Run { stderr_tail: stderr.text(), ..run }, records));
        originals.close(records)?;
        originals.restore().and(result)
    }

    /// The run that has left the folder `records`.
    pub(super) fn finished(&self, setting: &Setting, exit: Exit, records: &Path) -> Result<Run> {
        environment::verify_records(records)?;
        let run = Run::new(setting, exit, Records::read(records)?, self.workspace.root());
        locked(&self.hashers).learn(&run.records);
        let has_seeded_tables = self.sites.unchecked_containers.is_none();
        Ok(Run { has_seeded_tables, crates: self.crates.clone(), ..run })
    }
}

/// The variables that hand a generator the setting of the build.
fn variables(scratch: &Scratch) -> Result<Vec<(String, String)>> {
    let mut sample = Command::new("generator");
    environment::apply(&mut sample, &unshuffled(), scratch.folder()?.path())?;
    let text = |word: &std::ffi::OsStr| word.to_string_lossy().into_owned();
    Ok(sample.get_envs().filter_map(|(name, value)| Some((text(name), text(value?)))).collect())
}
