//! What the user asked for.

use std::path::PathBuf;

use crate::report::Mode;

/// Where one profile comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A run, now, of the cases that these names pick; of all if there are none.
    Run(Vec<String>),
    /// A saved profile, the probe's JSON, or a text with LLVM's tables.
    File(PathBuf),
    /// A run of the cases with this input or name, unless it is the path of some other file.
    FileOrRun(String),
}

/// Which runs are made again under callgrind, to find their hot lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    /// The short ones, where valgrind is installed.
    Auto,
    /// All of them. Valgrind must be installed.
    Always,
    /// None.
    Never,
}

/// What to profile, and what to do with the result.
#[derive(Clone, Debug)]
pub struct Options {
    /// The profile to show.
    pub new: Source,
    /// The profile to compare it with.
    pub old: Option<Source>,
    /// The modes to run in; by default each generator's own.
    pub modes: Vec<Mode>,
    /// Which runs get hot lines.
    pub lines: Lines,
    /// More arguments for every generator.
    pub arguments: Vec<String>,
    /// Where to save the new profile.
    pub save: Option<PathBuf>,
    /// The folder for Chrome traces.
    pub trace: Option<PathBuf>,
    /// How many rows each table shows, if not all.
    pub top: Option<usize>,
}
