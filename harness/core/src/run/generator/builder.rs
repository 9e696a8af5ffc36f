//! Builds each program once, under a lock.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use ordcheck_files::{create_atomically, link_or_copy, remove_leftovers, write_atomically};
use ordcheck_instrument::{Instrumenter, Scope, Sites};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::package::CargoTarget;
use super::{Program, proof, script, variables};
use crate::report::{Event, Mode, Progress, shell_command};
use crate::run::cargo::{Cargo, KeptLockFile, Messages, Workspace, build_dir_flag, is_release};
use crate::run::config::{Config, Generator, Instrument};
use crate::run::environment;
use crate::run::impls::Crates;
use crate::run::output::short_hash;
use crate::run::process::{self, Ending, FileLock, Scratch, Supervision, locked};

/// Builds programs on demand, and remembers them.
#[derive(Debug)]
pub(crate) struct Builder {
    /// The folder for cargo's files; by default `ordcheck/build` in the workspace's target folder.
    pub target_dir: Option<PathBuf>,
    /// Builders with the same id share their builds between processes, without asking cargo again.
    pub shared_by: Option<String>,
    /// Whether a package that uses the library also gets the containers whose order a seed moves.
    /// A measurement leaves them out, since they are no part of what the library costs.
    pub shuffles_tables: bool,
    /// A folder for temporary files, which holds the links to the executables too.
    pub(super) scratch: Scratch,
    root: PathBuf,
    work_dir: PathBuf,
    cargo_flags: Vec<String>,
    variables: Vec<(&'static str, PathBuf)>,
    done: Mutex<Done>,
}

/// Programs and `prepare` commands are known by a recipe: a text of all that decides their result.
#[derive(Debug, Default)]
struct Done {
    programs: HashMap<String, Arc<Program>>,
    prepared: HashSet<String>,
    /// By the generator's `manifest-path`.
    workspaces: HashMap<Option<PathBuf>, Arc<Workspace>>,
}

/// A result that is left for other processes.
#[derive(Serialize, Deserialize)]
struct SharedResult<T> {
    shared_by: String,
    result: Result<T, String>,
}

impl Builder {
    pub(crate) fn new(config: &Config, cargo_flags: &[String]) -> Result<Self> {
        remove_leftovers(&config.root);
        Ok(Builder {
            target_dir: None,
            shared_by: None,
            shuffles_tables: false,
            scratch: Scratch::new(&config.work_dir)?,
            root: config.root.clone(),
            work_dir: config.work_dir.clone(),
            cargo_flags: cargo_flags.to_vec(),
            variables: config.variables.clone(),
            done: Mutex::default(),
        })
    }

    /// Runs the generator's `prepare` command and builds its package for `mode`, unless that has
    /// been done. `None` if it runs a `command` in that mode.
    pub(super) fn build(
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
                self.unless_shared(&recipe, |_| self.prepare(generator, words, progress))?;
                done.prepared.insert(recipe);
            }
        }
        if !generator.runs_package(mode) {
            return Ok(None);
        }

        let checked = mode != Mode::Plain;
        let Generator { manifest_path, package, bin, example, build_script, .. } = generator;
        let Generator { features, default_features, instrument, .. } = generator;
        let target = (manifest_path, package, bin, example, build_script);
        let settings =
            (features, default_features, generator.profile(), instrument, self.shuffles_tables);
        let recipe = format!("{:?}", (&self.root, target, settings, checked, &self.target_dir));
        if let Some(program) = done.programs.get(&recipe) {
            return Ok(Some(Arc::clone(program)));
        }
        let _lock = lock(&self.work_dir.join("build.lock"), progress)?;
        let mut program = self.unless_shared(&recipe, |folder| {
            let workspace = self.workspace(done, generator)?;
            self.compile(&workspace, generator, checked, folder, progress)
        })?;
        let own_folder = self.scratch.path().join(short_hash(&recipe));
        program.executable = link_into(&own_folder, &program.executable)?;
        program.libraries = link_all_into(&own_folder, program.libraries)?;
        Ok(Some(Arc::clone(done.programs.entry(recipe).or_insert(Arc::new(program)))))
    }

    /// Calls `work` with a lasting folder, unless another process has left its result.
    fn unless_shared<T: Serialize + DeserializeOwned>(
        &self,
        recipe: &str,
        work: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let folder = self.work_dir.join("programs").join(short_hash(recipe));
        let Some(shared_by) = self.shared_by.clone() else { return work(&folder) };
        let path = folder.with_extension("json");
        let left: Option<SharedResult<T>> =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if let Some(left) = left.filter(|left| left.shared_by == shared_by) {
            return left.result.map_err(|error| anyhow!("in an earlier test of this run: {error}"));
        }
        let result = work(&folder);
        process::check_interrupt()?;
        let shared = result.as_ref().map_err(|error| format!("{error:#}"));
        write_atomically(&path, &serde_json::to_vec(&SharedResult { shared_by, result: shared })?)?;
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
        let mut command = environment::command(if is_path {
            self.root.join(&words[0])
        } else {
            (&words[0]).into()
        });
        command.args(&words[1..]).current_dir(&self.root).envs(self.variables.clone());
        command.stdin(Stdio::null()).stdout(std::io::stderr());
        progress(Event::Building(&generator.name));
        let exit = process::run(&mut command, Supervision::default());
        progress(Event::Built);
        process::check_interrupt()?;
        let exit =
            exit.map_err(|error| failed(format!("cannot be run: {}", error.root_cause())))?;
        match exit.ending {
            Ending::Exited(0) => Ok(()),
            ending => Err(failed(ending.to_string()).into()),
        }
    }

    fn workspace(&self, done: &mut Done, generator: &Generator) -> Result<Arc<Workspace>> {
        if let Some(known) = done.workspaces.get(&generator.manifest_path) {
            return Ok(Arc::clone(known));
        }
        let named = generator.manifest_path.as_ref().map(|path| self.root.join(path));
        let manifest = named.map(|path| if path.is_dir() { path.join("Cargo.toml") } else { path });
        let folder = manifest.as_deref().and_then(Path::parent).filter(|folder| folder.is_dir());
        let folder = folder.unwrap_or(&self.root).to_owned();
        let (flags, variables) = (self.cargo_flags.clone(), self.variables.clone());
        let found = Workspace::find(Cargo { folder, manifest, flags, variables });
        let workspace = Arc::new(found.with_context(|| {
            format!("cargo cannot find the package of the generator `{}`", generator.name)
        })?);
        done.workspaces.insert(generator.manifest_path.clone(), Arc::clone(&workspace));
        Ok(workspace)
    }

    fn compile(
        &self,
        workspace: &Workspace,
        generator: &Generator,
        checked: bool,
        keep_in: &Path,
        progress: Progress<'_>,
    ) -> Result<Program> {
        let target = CargoTarget::find(workspace, generator)?;
        // One target folder serves both builds, so that other dependencies compile once. The lock
        // keeps the next build from replacing the executable before it is linked elsewhere.
        let home = workspace.target_dir().join("ordcheck");
        process::make_work_dir(&home)?;
        let _lock = lock(&home.join("target.lock"), progress)?;
        let mut lock_file = KeptLockFile::in_workspace(workspace.root())?;
        let library = target.library_use(&home.join("build")).with_context(|| {
            format!("cargo cannot resolve the dependencies of the generator `{}`", generator.name)
        })?;
        // A project that knows nothing of ordcheck is left as it was. Others are built as by cargo.
        if library.linked {
            lock_file.accept();
        }
        lock_file.note_resolved();

        let label = format!("{} ({})", generator.name, if checked { "checked" } else { "plain" });
        progress(Event::Building(&label));
        let scope = match generator.instrument {
            _ if !checked => None,
            Some(Instrument::None) => None,
            None if library.called => self.shuffles_tables.then_some(Scope::Containers),
            None | Some(Instrument::Workspace) => Some(Scope::Workspace),
            Some(Instrument::Deps) => Some(Scope::Deps),
        };
        let work_dir = self.target_dir.as_ref().unwrap_or(&home);
        let build = |flags: &[String], env: Vec<(&str, PathBuf)>| {
            let mut command = target.build_command(&library, checked);
            command.args(flags).envs(env).arg("--message-format=json-render-diagnostics");
            Messages::of(&mut command)
        };
        let built = match scope {
            Some(scope) => workspace
                .build_instrumented(work_dir, scope, generator.build_script, progress, |it| {
                    build(&it.cargo_flags(), it.cargo_env())
                })
                .map(|(instrumenter, messages)| (Some(instrumenter), messages)),
            None => {
                let target_dir = self.target_dir.clone().unwrap_or_else(|| home.join("build"));
                let flag = format!("--target-dir={}", target_dir.display());
                build(&[build_dir_flag(&target_dir), flag], Vec::new())
                    .map(|messages| (None, messages))
            }
        };
        progress(Event::Built);
        let (instrumenter, messages) = built?;
        if !messages.succeeded {
            let error = generator.origin.error("package", format!("cannot build {label}"));
            return Err(error.help("see cargo's errors above").into());
        }

        let (artifact, executable) = (target.executable(&messages))
            .with_context(|| format!("cargo made no executable for {label}"))?;
        let build = variables::Build::new(&workspace.cargo, target.package, &messages)?;
        let mut env = build.variables();
        if generator.build_script {
            let is_release = is_release(generator.profile(), &build.cargo.folder, workspace.root());
            env.extend(script::variables(&build, artifact, is_release)?);
        } else {
            env.extend(build.run_variables());
        }
        env.extend(instrumenter.as_ref().map(Instrumenter::program_env));
        let sites = instrumenter.as_ref().map(|instrumenter| instrumenter.sites([executable]));
        sites.as_ref().map(|sites| workspace.verify_checked(sites)).transpose()?;
        let mut proof = match &sites {
            Some(sites) if scope != Some(Scope::Containers) => proof::instrumented(sites),
            _ if checked => proof::checked(generator, &library, &messages.artifacts)?,
            _ => proof::plain(generator, &library, &messages.artifacts)?,
        };
        let unchecked = sites.as_ref().and_then(Sites::note_on_containers);
        proof.extend(unchecked.as_ref().map(|note| format!("; {note}")));
        let package_root = target.package.manifest_path.parent();
        Ok(Program {
            proof,
            has_seeded_tables: sites.is_some() && unchecked.is_none(),
            executable: link_into(keep_in, executable)?,
            workspace_root: workspace.root().to_owned(),
            crates: Crates::of(&messages.artifacts),
            package_root: package_root.map_or(workspace.root(), AsRef::as_ref).to_owned(),
            env,
            libraries: link_all_into(keep_in, build.libraries())?,
            library_folders: build.library_folders(work_dir)?,
        })
    }
}

fn lock(path: &Path, progress: Progress<'_>) -> Result<FileLock> {
    FileLock::exclusive_noisily(path, "another command's build", progress)
}

/// Links `executable` into `folder` under its own name. Linkers replace a file and never write into
/// it, so the link keeps these contents.
pub(super) fn link_into(folder: &Path, executable: &Path) -> Result<PathBuf> {
    let link = folder.join(executable.file_name().unwrap_or_default());
    create_atomically(&link, |fresh| link_or_copy(executable, fresh))?;
    Ok(link)
}

fn link_all_into(folder: &Path, files: Vec<impl AsRef<Path>>) -> Result<Vec<PathBuf>> {
    files.iter().map(|file| link_into(folder, file.as_ref())).collect()
}
