//! Builds each program once, under a lock.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use ordcheck_instrument::{Instrumenter, Scope};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cargo::{Cargo, LINE_TABLES, Messages};
use super::workspace::{FEATURE, LIBRARY, LibraryUse, Subject};
use super::{KeptLockFile, Program, proof, script};
use crate::config::{Config, Generator, Instrument};
use crate::process::{self, Ending, Supervision};
use crate::report::Mode;
use crate::support::{
    Event, FileLock, Progress, Scratch, locked, shell_command, short_hash, write_atomically,
};

/// How to build.
#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// Flags that every cargo command takes, such as `--offline` and `--config KEY=VALUE`.
    pub cargo_args: Vec<String>,
    /// Builds packages as if the configuration lay in this folder.
    pub source_root: Option<PathBuf>,
    /// The folder for cargo's files; by default `ordcheck/build` in the workspace's target folder.
    pub target_dir: Option<PathBuf>,
}

/// Builds programs on demand, and remembers them.
#[derive(Debug)]
pub(crate) struct Builder {
    root: PathBuf,
    work_dir: PathBuf,
    options: BuildOptions,
    /// Under nextest each trial is a process, and those of one run share their builds.
    run_id: Option<String>,
    scratch: Scratch,
    done: Mutex<Done>,
}

#[derive(Debug, Default)]
struct Done {
    programs: HashMap<String, Arc<Program>>,
    prepared: HashSet<String>,
    workspaces: HashMap<Option<PathBuf>, Arc<Metadata>>,
}

/// A result that the other trials of the same nextest run may use.
#[derive(Serialize, Deserialize)]
struct Stamp<T> {
    run_id: String,
    result: Result<T, String>,
}

impl Builder {
    /// A builder for the generators of `config`.
    pub(crate) fn new(config: &Config, options: BuildOptions) -> Result<Self> {
        Ok(Builder {
            root: options.source_root.clone().unwrap_or_else(|| config.root.clone()),
            work_dir: config.work_dir.clone(),
            options,
            run_id: None,
            scratch: Scratch::new(&config.work_dir)?,
            done: Mutex::default(),
        })
    }

    /// Shares builds with the other processes of this nextest run, if there is one. Only trials do:
    /// a test that edits a project between two commands must see it built again.
    pub(crate) fn shared_under_nextest(self) -> Self {
        Builder { run_id: std::env::var("NEXTEST_RUN_ID").ok(), ..self }
    }

    /// Runs the generator's `prepare` command and builds its package for `mode`, unless that has
    /// been done. `None` if it runs a `command` in that mode.
    pub(crate) fn build(
        &self,
        generator: &Generator,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Option<Arc<Program>>> {
        let done = &mut *locked(&self.done);
        if let Some(words) = &generator.prepare {
            let recipe = format!("{:?}", (&self.root, words));
            if !done.prepared.contains(&recipe) {
                let _lock = lock(&self.work_dir.join("build.lock"), progress)?;
                self.once_per_run(&recipe, |_| self.prepare(generator, words, progress))?;
                done.prepared.insert(recipe);
            }
        }
        let overridden =
            generator.overrides.get(&mode).is_some_and(|changes| changes.command.is_some());
        if generator.package.is_none() || overridden {
            return Ok(None);
        }
        let checked = mode != Mode::Plain;
        let target = (
            &generator.manifest_path,
            &generator.package,
            &generator.bin,
            &generator.example,
            generator.build_script,
        );
        let settings = (
            &generator.features,
            generator.default_features,
            generator.profile(),
            generator.instrument,
        );
        let recipe =
            format!("{:?}", (&self.root, target, settings, checked, &self.options.target_dir));
        if let Some(program) = done.programs.get(&recipe) {
            return Ok(Some(Arc::clone(program)));
        }

        let _lock = lock(&self.work_dir.join("build.lock"), progress)?;
        let mut program = self.once_per_run(&recipe, |shared| {
            self.compile(done, generator, checked, shared, progress)
        })?;
        program.executable =
            link_into(&self.scratch.path().join(short_hash(&recipe)), &program.executable)?;
        Ok(Some(Arc::clone(done.programs.entry(recipe).or_insert(Arc::new(program)))))
    }

    /// Calls `work` with a lasting folder, unless a trial of this nextest run already has.
    fn once_per_run<T: Serialize + DeserializeOwned>(
        &self,
        recipe: &str,
        work: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let folder = self.work_dir.join("programs").join(short_hash(recipe));
        let Some(run_id) = self.run_id.clone() else { return work(&folder) };
        let path = folder.with_extension("json");
        let stamp =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Stamp<T>>(&bytes).ok());
        if let Some(stamp) = stamp.filter(|stamp| stamp.run_id == run_id) {
            return stamp
                .result
                .map_err(|error| anyhow::anyhow!("in an earlier trial of this run: {error}"));
        }
        let result = work(&folder);
        process::check_interrupt()?;
        let stamp = Stamp { run_id, result: result.as_ref().map_err(|error| format!("{error:#}")) };
        write_atomically(&path, &serde_json::to_vec(&stamp)?)?;
        result
    }

    fn prepare(
        &self,
        generator: &Generator,
        words: &[String],
        progress: Progress<'_>,
    ) -> Result<()> {
        let shown = shell_command(words);
        let failed = |why: String| generator.origin.error("prepare", format!("`{shown}` {why}"));
        let is_path = words[0].contains('/');
        let mut command = process::command(if is_path {
            self.root.join(&words[0])
        } else {
            PathBuf::from(&words[0])
        });
        command
            .args(&words[1..])
            .current_dir(&self.root)
            .stdin(Stdio::null())
            .stdout(std::io::stderr());
        progress(Event::Building(&generator.name));
        let exit = process::run(&mut command, Supervision::default());
        progress(Event::Built);
        process::check_interrupt()?;
        match exit.map_err(|error| failed(format!("cannot be run: {}", error.root_cause())))?.ending
        {
            Ending::Exited(0) => Ok(()),
            ending => Err(failed(ending.to_string()).into()),
        }
    }

    fn compile(
        &self,
        done: &mut Done,
        generator: &Generator,
        checked: bool,
        keep_in: &Path,
        progress: Progress<'_>,
    ) -> Result<Program> {
        let cargo =
            Cargo::new(&self.root, generator.manifest_path.as_deref(), &self.options.cargo_args);
        let unknown =
            || format!("cargo cannot find the package of the generator `{}`", generator.name);
        let metadata = match done.workspaces.get(&generator.manifest_path) {
            Some(known) => Arc::clone(known),
            None => Arc::new(cargo.members().with_context(unknown)?),
        };
        done.workspaces.insert(generator.manifest_path.clone(), Arc::clone(&metadata));
        let subject = Subject::find(&metadata, generator)?;

        // One folder serves both builds, so that other dependencies compile once. Each executable is
        // linked away, under the lock, before the next build can replace it.
        let home = metadata.target_directory.as_std_path().join("ordcheck");
        let _shared_with_other_configurations = lock(&home.join("target.lock"), progress)?;
        let mut lock_file = KeptLockFile::in_workspace(metadata.workspace_root.as_std_path())?;
        let library = subject.library_use(&cargo, generator, &home).with_context(|| {
            format!("cargo cannot resolve the dependencies of the generator `{}`", generator.name)
        })?;
        // A project that knows nothing of ordcheck is left as it was. Others are built as by cargo.
        if library.linked {
            lock_file.accept();
        }
        lock_file.note_resolved();
        let label = format!("{} ({})", generator.name, if checked { "checked" } else { "plain" });
        progress(Event::Building(&label));
        let instrumenter = match checked {
            true => instrumenter(
                &cargo,
                &metadata,
                generator,
                &library,
                self.options.target_dir.as_ref().unwrap_or(&home),
                progress,
            )?,
            false => None,
        };
        let mut command = build_command(&cargo, generator, &subject, &library, checked);
        match &instrumenter {
            Some(instrumenter) => command.envs(instrumenter.env()),
            None => command
                .arg("--target-dir")
                .arg(self.options.target_dir.clone().unwrap_or_else(|| home.join("build"))),
        };
        let messages = Messages::of(command.arg("--message-format=json-render-diagnostics"));
        progress(Event::Built);
        let failed = || {
            generator
                .origin
                .error("package", format!("cannot build {label}"))
                .help("see cargo's errors above")
        };
        let messages = Some(messages?).filter(|messages| messages.succeeded).ok_or_else(failed)?;

        let is_ours = |it: &&cargo_metadata::Artifact| {
            it.package_id == subject.package.id
                && it.target.name == subject.target.name
                && it.target.kind == subject.target.kind
        };
        let artifact = messages.artifacts.iter().find(is_ours);
        let executable = artifact.and_then(|it| {
            if generator.build_script { it.filenames.first() } else { it.executable.as_ref() }
        });
        let (artifact, executable) = artifact
            .zip(executable)
            .with_context(|| format!("cargo made no executable for {label}"))?;
        let mut env = script::package_variables(subject.package);
        if generator.build_script {
            env.extend(script::script_variables(&cargo, subject.package, artifact, &messages)?);
        }
        Ok(Program {
            proof: match &instrumenter {
                Some(instrumenter) => proof::instrumented(&instrumenter.sites([executable])),
                None if checked => proof::checked(generator, &library, &messages.artifacts)?,
                None => proof::plain(generator, &library, &messages.artifacts)?,
            },
            executable: link_into(keep_in, executable.as_std_path())?,
            workspace_root: metadata.workspace_root.clone().into(),
            package_root: subject
                .package
                .manifest_path
                .parent()
                .unwrap_or(&metadata.workspace_root)
                .into(),
            env,
        })
    }
}

fn lock(path: &Path, progress: Progress<'_>) -> Result<FileLock> {
    FileLock::exclusive_noisily(path, "another command's build", progress)
}

fn build_command(
    cargo: &Cargo<'_>,
    generator: &Generator,
    subject: &Subject<'_>,
    library: &LibraryUse,
    checked: bool,
) -> Command {
    // `check` builds a build script as `build` does, and spares us the package's own code.
    let mut command = cargo.command(if generator.build_script { "check" } else { "build" });
    command.args(subject.selection(generator)).args(["--profile", generator.profile()]);
    if !generator.build_script {
        command.args([
            if subject.target.is_example() { "--example" } else { "--bin" },
            &subject.target.name,
        ]);
    }
    // A fault inside std or serde takes the user's line from a backtrace.
    let for_scripts = generator.build_script.then_some("build-override.debug='line-tables-only'");
    for setting in LINE_TABLES.into_iter().chain(for_scripts) {
        command.args(["--config", &format!("profile.{}.{setting}", generator.profile())]);
    }
    let assertions = |on: bool| {
        format!("profile.{}.package.{LIBRARY}.debug-assertions={on}", generator.profile())
    };
    match &library.key {
        Some(key) if checked => command.args(["--features", &format!("{key}/{FEATURE}")]),
        // Cargo cannot turn on a feature of a dependency's dependency, but it can do this.
        _ if library.linked => command.args(["--config", &assertions(checked)]),
        _ => &mut command,
    };
    // Cargo itself runs build scripts, whose faults are for our own runs to report.
    command.env("ORDCHECK_MODE", "off");
    command
}

fn instrumenter(
    cargo: &Cargo<'_>,
    workspace: &Metadata,
    generator: &Generator,
    library: &LibraryUse,
    home: &Path,
    progress: Progress<'_>,
) -> Result<Option<Instrumenter>> {
    let mut options = ordcheck_instrument::Options::new(&cargo.folder, home);
    options.scope = match generator.instrument {
        Some(Instrument::None) => return Ok(None),
        None if library.called => return Ok(None),
        None | Some(Instrument::Workspace) => Scope::Workspace,
        Some(Instrument::Deps) => Scope::Deps,
    };
    options.build_scripts = generator.build_script;
    ordcheck_instrument::prepare(&options, workspace, |text| progress(Event::Status(text)))
        .map(Some)
}

/// Links `executable` into `folder` under its own name. Linkers replace a file and never write into
/// it, so the link keeps these contents.
pub(crate) fn link_into(folder: &Path, executable: &Path) -> Result<PathBuf> {
    let link = folder.join(executable.file_name().unwrap_or_default());
    let _ = fs::remove_file(&link);
    fs::create_dir_all(folder)
        .and_then(|()| {
            fs::hard_link(executable, &link).or_else(|_| fs::copy(executable, &link).map(drop))
        })
        .with_context(|| {
            format!("cannot link `{}` into `{}`", executable.display(), folder.display())
        })?;
    Ok(link)
}
