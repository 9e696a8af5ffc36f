//! Sets up an instrumented build.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;

use crate::generators::Control;
use crate::generators::tools::Tools;
use crate::plan::{FACADE_FAILURE, Plan, RUSTC_WRAPPER, RUSTDOC_WRAPPER, SCRIPT_WRAPPER, Scope};
use crate::runtime_build::{Platform, Toolchain};
use crate::wrapper::self_test;
use crate::{Sites, compiler, files, sites, workspace};

/// What to instrument, and where.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The folder in which cargo will run. It selects cargo's configuration and the toolchain.
    pub current_dir: PathBuf,
    /// The folder that will hold the build's own target folder, such as `target/ordcheck`.
    pub root: PathBuf,
    /// `build.rustc`, if a `--config` flag will set it.
    pub rustc: Option<PathBuf>,
    /// `build.rustc-wrapper`, likewise.
    pub rustc_wrapper: Option<PathBuf>,
    /// `build.rustdoc`, likewise.
    pub rustdoc: Option<PathBuf>,
    /// Which packages get checks.
    pub scope: Scope,
    /// Whether build scripts get checks too. The libraries that they use follow `scope` either way.
    pub build_scripts: bool,
    /// A reason to keep std's own containers, as [`Instrumenter::facade_failure`] gives it.
    pub without_facade: Option<String>,
}

impl Options {
    /// Options for the workspace, without its build scripts.
    pub fn new(current_dir: impl Into<PathBuf>, root: impl Into<PathBuf>) -> Self {
        Self {
            current_dir: current_dir.into(),
            root: root.into(),
            rustc: None,
            rustc_wrapper: None,
            rustdoc: None,
            scope: Scope::Workspace,
            build_scripts: false,
            without_facade: None,
        }
    }
}

/// A prepared build: the flags for cargo, and afterwards its sites.
#[derive(Clone, Debug)]
pub struct Instrumenter {
    target_dir: PathBuf,
    home: PathBuf,
    without_facade: Option<String>,
    /// The folders of the dependencies that get no checks.
    unchecked: Vec<PathBuf>,
}

/// Builds the runtime, tests the toolchain and installs the wrapper. All three are cached, and
/// `say` is told before a long wait.
///
/// The runtime for another `--target` is built by the wrapper, when a crate first needs it.
pub fn prepare(
    options: &Options,
    members: &Metadata,
    say: impl FnOnce(&str),
) -> Result<Instrumenter> {
    let current_dir = std::path::absolute(&options.current_dir)?;
    let root = current_dir.join(&options.root);
    let config = cargo_config2::Config::load_with_cwd(&current_dir)
        .context("cannot read cargo's configuration")?;
    let rustc = tool("RUSTC", &options.rustc, &config.build.rustc).unwrap_or("rustc".into());
    let wrapper = tool("RUSTC_WRAPPER", &options.rustc_wrapper, &config.build.rustc_wrapper);
    // How the members are linked does not matter to the generators, which are programs of their own.
    let linked = if options.scope == Scope::Generators { &[] } else { &members.packages[..] };
    let without_facade =
        options.without_facade.clone().or_else(|| workspace::against_facades(linked));
    let plan = Plan {
        rustc_version: compiler::version(&rustc, &current_dir, &root)?,
        rustc,
        rustdoc: user_rustdoc(tool("RUSTDOC", &options.rustdoc, &config.build.rustdoc)),
        facade: without_facade.is_none(),
        scope: options.scope,
        build_scripts: options.build_scripts,
        user_wrapper: user_wrapper(wrapper),
        cargo_home: config.cargo_home().map(Path::to_owned),
        cache: cache_folder(&root),
        program_without_std: workspace::program_without_std(linked),
        inside_dylibs: workspace::inside_dylibs(linked),
    };

    // Cargo rebuilds nothing for a new wrapper, so whatever changes its work names the folder.
    let key = files::hash_of((env!("INSTRUMENTER_HASH"), &plan)) as u32;
    let target_dir = ordcheck_files::normalized(&root.join(format!("instrumented-{key:08x}")));
    let home = target_dir.join("ordcheck-wrapper");
    let downloaded =
        plan.cargo_home.iter().flat_map(|home| [home.join("registry"), home.join("git")]);
    let vendored = config.source.values().filter_map(|source| source.directory.clone());
    let unchecked = downloaded.chain(vendored).filter(|_| !plan.scope.has_dependencies()).collect();
    let instrumenter = Instrumenter { home, target_dir, without_facade, unchecked };
    let (home, rustc) = (&instrumenter.home, plan.rustc.as_os_str());
    Toolchain::new(rustc, &current_dir, &plan, home)
        .libraries(Platform::default(), || say("building the checks, once for this toolchain"))?;
    // A saved plan shows that this toolchain has passed.
    if Plan::load(home).is_none() {
        self_test(rustc, &current_dir, tempfile::tempdir_in(home)?.path())?;
        plan.save(home)?;
    }
    if plan.scope == Scope::Generators {
        Tools::prepare(&plan, &current_dir, home)?;
    }
    let executable = env::current_exe().context("cannot find the running executable")?;
    for name in [RUSTC_WRAPPER, RUSTDOC_WRAPPER, SCRIPT_WRAPPER] {
        ordcheck_files::create_atomically(&instrumenter.wrapper(name), |fresh| {
            files::alias(&executable, fresh)
        })?;
    }
    let _ = fs::remove_file(home.join(FACADE_FAILURE));
    Ok(instrumenter)
}

impl Instrumenter {
    /// The target folder of the instrumented build.
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// The flags to give cargo, after the user's own. Flags, unlike variables, do not reach a cargo
    /// that a test starts. The user's rustflags and wrappers keep their effect.
    pub fn cargo_flags(&self) -> Vec<String> {
        let setting = |key: &str, path: &Path| {
            format!("--config=build.{key}={}", serde_json::Value::from(path.to_string_lossy()))
        };
        vec![
            format!("--target-dir={}", self.target_dir.display()),
            setting("build-dir", &self.target_dir),
            setting("rustc-wrapper", &self.wrapper(RUSTC_WRAPPER)),
            setting("rustdoc", &self.wrapper(RUSTDOC_WRAPPER)),
        ]
    }

    /// The variables to set for cargo: those that the user has set, and that would win over the flags.
    pub fn cargo_env(&self) -> Vec<(&'static str, PathBuf)> {
        let tools = [("RUSTC_WRAPPER", RUSTC_WRAPPER), ("RUSTDOC", RUSTDOC_WRAPPER)].into_iter();
        let overriding = tools.filter(|(variable, _)| env::var_os(variable).is_some());
        overriding.map(|(variable, name)| (variable, self.wrapper(name))).collect()
    }

    /// The variable to set for the programs that were built. Every crate has the checked containers,
    /// so this tells them whose calls to leave alone.
    pub fn program_env(&self) -> (String, String) {
        let folders =
            self.unchecked.iter().map(|folder| ordcheck_files::normalized(folder).join(""));
        let folders: Vec<String> = folders.map(|folder| folder.display().to_string()).collect();
        ("ORDCHECK_UNCHECKED".to_owned(), folders.join("\n"))
    }

    /// The sites in `artifacts` and in all that they link, whether or not cargo found them fresh.
    ///
    /// Artifacts are the `filenames` or the `executable` of cargo's `compiler-artifact` messages.
    pub fn sites(&self, artifacts: impl IntoIterator<Item = impl AsRef<Path>>) -> Sites {
        let mut sites = sites::collect(&self.home, artifacts);
        sites.unchecked_containers = sites.unchecked_containers.or(self.without_facade.clone());
        sites
    }

    /// Before a build of [`Scope::Generators`]: gives each generator the variables in `setting`.
    pub fn control(&self, setting: Vec<(String, String)>, workspace: &Path) -> Result<Control> {
        Control::save(&self.home, setting, workspace)
    }

    /// After a failed build: if the facades may be the cause, the reason to build without them.
    pub fn facade_failure(&self) -> Option<String> {
        fs::read_to_string(self.home.join(FACADE_FAILURE)).ok()
    }

    fn wrapper(&self, name: &str) -> PathBuf {
        self.home.join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }
}

/// For cargo, a tool's own variable comes before a flag, and a flag before all other settings.
fn tool(variable: &str, flag: &Option<PathBuf>, configured: &Option<PathBuf>) -> Option<PathBuf> {
    flag.clone().filter(|_| env::var_os(variable).is_none()).or_else(|| configured.clone())
}

/// Inside another instrumented run the configured wrapper is ours, and knows the user's.
fn user_wrapper(configured: Option<PathBuf>) -> Option<PathBuf> {
    let wrapper = configured.filter(|path| !path.as_os_str().is_empty())?;
    if wrapper.file_stem().is_some_and(|name| name == RUSTC_WRAPPER) {
        return Plan::load(wrapper.parent()?)?.user_wrapper;
    }
    Some(wrapper)
}

/// Likewise for rustdoc.
fn user_rustdoc(configured: Option<PathBuf>) -> PathBuf {
    let rustdoc = configured.unwrap_or("rustdoc".into());
    let is_ours = rustdoc.file_stem().is_some_and(|name| name == RUSTDOC_WRAPPER);
    let outer = rustdoc.parent().filter(|_| is_ours).and_then(Plan::load);
    outer.map_or(rustdoc, |plan| plan.rustdoc)
}

/// The user's cache if it can be written, so that a clean build need not build the runtime.
fn cache_folder(root: &Path) -> PathBuf {
    let variable = |name| Some(PathBuf::from(env::var_os(name)?)).filter(|path| path.is_absolute());
    variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(variable("HOME")?.join(".cache")))
        .map(|cache| cache.join("ordcheck"))
        .filter(|cache| fs::create_dir_all(cache).is_ok() && tempfile::tempfile_in(cache).is_ok())
        .unwrap_or_else(|| root.join("cache"))
}
