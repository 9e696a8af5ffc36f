//! What the wrappers leave behind for each crate that is compiled, and each script that is run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;

const FILE_NAME: &str = "step.json";
const RECORDS: &str = "records";
/// Where the build's own `OUT_DIR` is while the script runs again.
const SET_ASIDE: &str = "out";

/// One job of cargo's. It needs no version: each build of this crate has its own target folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// The step's own folder, which is emptied whenever cargo does the job again.
    pub folder: PathBuf,
    /// The package whose crate or script it is.
    pub package: Package,
    /// What the job is.
    pub role: Role,
    /// How to run its generators again, if it has any. For a crate that only expands the macros.
    pub launch: Option<Launch>,
    /// How long its generators took.
    pub time: Duration,
    /// How many uses of macros it expanded.
    pub uses: usize,
    /// The exit status.
    pub status: i32,
}

/// A package of the build.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
    /// The folder of its manifest.
    pub folder: PathBuf,
}

/// The two kinds of job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Role {
    /// rustc compiles or checks a crate.
    Crate(Crate),
    /// A build script runs.
    Script(Script),
}

/// A crate, with all that rustc read for it. Paths are absolute.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crate {
    /// The name by which code refers to it.
    pub name: String,
    /// Its root file.
    pub root: PathBuf,
    /// Whether it defines procedural macros.
    pub defines_macros: bool,
    /// Whether it is a build script.
    pub is_script: bool,
    /// The artifact by which [`Instrumenter::sites`](crate::Instrumenter::sites) knows it.
    pub unit: PathBuf,
    /// Its artifacts' path, without their `lib` and their extension.
    pub stem: PathBuf,
    /// The artifacts of its direct dependencies.
    pub externs: Vec<PathBuf>,
    /// The `OUT_DIR` that it was given.
    pub out_dir: Option<PathBuf>,
    /// The files that rustc read.
    pub files: Vec<PathBuf>,
    /// The names that `env!` and `option_env!` were given.
    pub variables: Vec<String>,
}

/// One run of a build script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script {
    /// The real program, which lies beside the artifact that cargo knows.
    pub program: PathBuf,
    /// Its `OUT_DIR`.
    pub out_dir: PathBuf,
    /// The package's `links` key.
    pub links: Option<String>,
}

/// A command, as far as it differs from one that the harness would start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The program and its arguments. rustc must still be told `--emit` and `--out-dir`.
    pub words: Vec<String>,
    /// The working folder.
    pub folder: PathBuf,
    /// The variables to set, or to remove.
    pub variables: BTreeMap<String, Option<String>>,
}

impl Step {
    /// Starts the job that cargo has given this process, which `output` tells from all others.
    pub(crate) fn start(home: &Path, output: &Path, role: Role) -> Result<Self> {
        let variable = |name| env::var(name).with_context(|| format!("cargo has not set `{name}`"));
        let package = Package {
            name: variable("CARGO_PKG_NAME")?,
            version: variable("CARGO_PKG_VERSION")?,
            folder: variable("CARGO_MANIFEST_DIR")?.into(),
        };
        let name = format!("{}-{:016x}", package.name, files::hash_of(output));
        let folder = home.join("steps").join(name);
        ordcheck_files::remove_tree(&folder)?;
        fs::create_dir_all(&folder)?;
        Ok(Self { folder, package, role, launch: None, time: Duration::ZERO, uses: 0, status: 0 })
    }

    pub(crate) fn save(&self) -> Result<()> {
        files::write_json(&self.folder.join(FILE_NAME), self)
    }

    pub(crate) fn load_all(home: &Path) -> Vec<Self> {
        let mut steps: Vec<Self> =
            folders(home).filter_map(|folder| files::read_json(&folder.join(FILE_NAME))).collect();
        steps.sort_by(|a, b| a.folder.cmp(&b.folder));
        steps
    }

    /// The folder of the records that its generators left during the build.
    pub fn records(&self) -> PathBuf {
        self.folder.join(RECORDS)
    }

    /// The file that holds what a script printed.
    pub fn stdout(&self) -> PathBuf {
        self.folder.join("stdout")
    }

    /// Calls `body` while a script's `OUT_DIR` is empty, as in a clean build. It keeps its path,
    /// which the output may hold.
    pub fn with_empty_out_dir<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let Role::Script(Script { out_dir, .. }) = &self.role else { return body() };
        let result = fs::rename(out_dir, self.folder.join(SET_ASIDE))
            .and_then(|()| fs::create_dir(out_dir))
            .with_context(|| format!("cannot set `{}` aside", out_dir.display()))
            .and_then(|()| body());
        self.restore_out_dir().and(result)
    }

    pub(crate) fn restore_out_dir(&self) -> Result<()> {
        let kept = self.folder.join(SET_ASIDE);
        match &self.role {
            Role::Script(Script { out_dir, .. }) if kept.exists() => {
                ordcheck_files::remove_tree(out_dir)?;
                fs::rename(kept, out_dir)
                    .with_context(|| format!("cannot put `{}` back", out_dir.display()))
            }
            _ => Ok(()),
        }
    }

    /// The folders of records of the steps that were started, and have not ended.
    pub(crate) fn unfinished_records(home: &Path) -> impl Iterator<Item = PathBuf> {
        folders(home).filter(|it| !it.join(FILE_NAME).exists()).map(|it| it.join(RECORDS))
    }

    /// When it ended.
    pub fn ended(&self) -> std::io::Result<std::time::SystemTime> {
        fs::metadata(self.folder.join(FILE_NAME))?.modified()
    }
}

fn folders(home: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(home.join("steps")).into_iter().flatten().flatten().map(|entry| entry.path())
}
