//! The harness's side of `runtime/effects.rs`: the rules for one run, and the log that it leaves.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::resolved;
use serde::Deserialize;

use super::uses;

/// Whether a generator that has the facades logs its [`Effects`] on this system.
pub const ARE_EFFECTS_SEEN: bool =
    cfg!(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"));

/// The functions of the C library that the runtime wraps.
pub(crate) const WRAPPED: [&str; 8] =
    ["open64", "rename", "unlink", "unlinkat", "mkdir", "getenv", "waitpid", "clock_gettime"];

/// The time of day that a generator is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The true one.
    Real,
    /// This many seconds later.
    Ahead(u64),
    /// Always this many seconds after 1970.
    Stopped(u64),
}

/// What the runtime is told about one run of a generator.
#[derive(Debug)]
pub struct Rules {
    pub(super) clock: Clock,
    pub(super) originals: PathBuf,
    pub(super) target: PathBuf,
    pub(super) sources: Vec<PathBuf>,
}

impl Rules {
    /// Makes the run that gets the folder `records` follow them, and log its uses of macros.
    pub fn save(&self, records: &Path) -> Result<()> {
        let (seconds, is_stopped) = match self.clock {
            Clock::Real => (0, false),
            Clock::Ahead(seconds) => (seconds, false),
            Clock::Stopped(seconds) => (seconds, true),
        };
        let folders = [&self.originals, &self.target].into_iter().chain(&self.sources);
        let folders = Vec::from_iter(folders.map(|it| resolved(it).display().to_string()));
        let text = format!("{seconds}\0{is_stopped}\0{}", folders.join("\0"));
        fs::write(records.join("rules.txt"), text)
            .and_then(|()| File::create(records.join(uses::LOG)).map(drop))
            .with_context(|| format!("cannot write in `{}`", records.display()))
    }
}

/// What one run did besides its output. Paths are real ones, in the sources or the target folder.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// The files that it opened to read them.
    pub read: BTreeSet<PathBuf>,
    /// The files among the sources that it wrote or removed.
    pub changed: BTreeSet<PathBuf>,
    /// The names of the variables that it asked for.
    pub variables: BTreeSet<String>,
    /// Whether it ran another program, whose own effects are not seen.
    pub has_children: bool,
    /// Its first looks at the time of day. Under a stopped clock each has its backtrace.
    pub clock: Vec<Vec<Line>>,
}

/// A line in a backtrace.
#[derive(Clone, Debug, Deserialize)]
pub struct Line {
    /// The file, which is absolute unless the user remaps paths.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    Read(PathBuf),
    Changed(PathBuf),
    Variable(String),
    Child(bool),
    Clock {
        #[serde(default)]
        callers: Vec<Line>,
    },
}

impl Effects {
    /// Reads the log in the folder `records`. A run that was ended may have cut its last line short.
    pub fn read(records: &Path) -> Self {
        let log = fs::read_to_string(records.join("effects.log")).unwrap_or_default();
        let mut effects = Self::default();
        for effect in log.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match effect {
                Effect::Read(path) => drop(effects.read.insert(path)),
                Effect::Changed(path) => drop(effects.changed.insert(path)),
                Effect::Variable(name) => drop(effects.variables.insert(name)),
                Effect::Child(is_so) => effects.has_children = is_so,
                Effect::Clock { callers } => effects.clock.push(callers),
            }
        }
        effects
    }
}
