//! Sets up an instrumented build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;

use crate::plan::{Plan, Scope, WRAPPER_NAME};
use crate::runtime_build::Toolchain;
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
    /// Which packages get checks.
    pub scope: Scope,
    /// Whether build scripts get checks too. The libraries that they use follow `scope` either way.
    pub build_scripts: bool,
}

impl Options {
    /// Options for the workspace, without its build scripts.
    pub fn new(current_dir: impl Into<PathBuf>, root: impl Into<PathBuf>) -> Self {
        Self {
            current_dir: current_dir.into(),
            root: root.into(),
            rustc: None,
            rustc_wrapper: None,
            scope: Scope::Workspace,
            build_scripts: false,
        }
    }
}

/// A prepared build: the environment for cargo, and afterwards its sites.
#[derive(Clone, Debug)]
pub struct Instrumenter {
    target_dir: PathBuf,
    home: PathBuf,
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
    let plan = Plan {
        rustc_version: compiler::version(&rustc, &current_dir, &root)?,
        scope: options.scope,
        build_scripts: options.build_scripts,
        user_wrapper: user_wrapper(wrapper),
        cargo_home: config.cargo_home().map(Path::to_owned),
        cache: cache_folder(&root),
        program_without_std: workspace::program_without_std(&members.packages),
        inside_dylibs: workspace::inside_dylibs(&members.packages),
    };

    // Cargo rebuilds nothing for a new wrapper, so whatever changes its work names the folder.
    let key = files::hash_of((env!("INSTRUMENTER_HASH"), &plan)) as u32;
    let target_dir = files::normalize(&root.join(format!("instrumented-{key:08x}")));
    let instrumenter = Instrumenter { home: target_dir.join("ordcheck-wrapper"), target_dir };
    let home = &instrumenter.home;
    let toolchain = Toolchain {
        rustc: rustc.as_os_str(),
        version: &plan.rustc_version,
        current_dir: &current_dir,
        cache: &plan.cache,
        home,
    };
    toolchain.runtime(None, || say("building the checks, once for this toolchain"))?;
    // A saved plan shows that this toolchain has passed.
    if Plan::load(home).is_none() {
        self_test(toolchain.rustc, &current_dir, tempfile::tempdir_in(home)?.path())?;
        plan.save(home)?;
    }
    let executable = env::current_exe().context("cannot find the running executable")?;
    files::replace(&instrumenter.wrapper(), |fresh| files::alias(&executable, fresh))?;
    Ok(instrumenter)
}

impl Instrumenter {
    /// The target folder of the instrumented build. Cargo must be given no other.
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// The variables to set for cargo. The user's rustflags and wrappers keep their effect.
    pub fn env(&self) -> Vec<(&'static str, OsString)> {
        vec![
            ("RUSTC_WRAPPER", self.wrapper().into()),
            ("CARGO_TARGET_DIR", self.target_dir.clone().into()),
            ("CARGO_BUILD_BUILD_DIR", self.target_dir.clone().into()),
        ]
    }

    /// The sites in `artifacts` and in all that they link, whether or not cargo found them fresh.
    ///
    /// Artifacts are the `filenames` or the `executable` of cargo's `compiler-artifact` messages.
    pub fn sites(&self, artifacts: impl IntoIterator<Item = impl AsRef<Path>>) -> Sites {
        sites::collect(&self.home, artifacts)
    }

    fn wrapper(&self) -> PathBuf {
        self.home.join(format!("{WRAPPER_NAME}{}", env::consts::EXE_SUFFIX))
    }
}

/// For cargo, a tool's own variable comes before a flag, and a flag before all other settings.
fn tool(variable: &str, flag: &Option<PathBuf>, configured: &Option<PathBuf>) -> Option<PathBuf> {
    flag.clone().filter(|_| env::var_os(variable).is_none()).or_else(|| configured.clone())
}

/// Inside another instrumented run the configured wrapper is ours, and knows the user's.
fn user_wrapper(configured: Option<PathBuf>) -> Option<PathBuf> {
    let wrapper = configured.filter(|path| !path.as_os_str().is_empty())?;
    if wrapper.file_stem().is_some_and(|name| name == WRAPPER_NAME) {
        return Plan::load(wrapper.parent()?)?.user_wrapper;
    }
    Some(wrapper)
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
