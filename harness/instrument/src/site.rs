//! One call, or one crate, that the wrapper has examined.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A call that is checked by renaming it. The calls of containers are known only once they run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// The file, as `Location::file` spells it.
    pub file: String,
    /// The line that the runtime reports, from 1. For a call in a macro's body, that is the line
    /// where the macro is used, and each use is a site.
    pub line: u32,
    /// The column that the runtime reports, from 1.
    pub column: u32,
    /// The method's name.
    pub method: String,
    /// The package that holds the call.
    pub package: String,
    /// The absolute path of the file in which the call is written.
    pub path: PathBuf,
    /// The line of `path` on which the method's name is written.
    pub written_line: u32,
    /// Why the call was left alone, or `None` if it is checked.
    pub skipped: Option<String>,
}

impl Site {
    /// A call that no build listed, of which a run's records tell.
    pub fn seen_running(file: String, line: u32, column: u32, method: &str) -> Self {
        let (method, path) = (method.to_owned(), PathBuf::from(&file));
        let (package, written_line) = (String::new(), line);
        Self { file, line, column, method, package, path, written_line, skipped: None }
    }

    pub(crate) fn identity(&self) -> impl PartialEq {
        let written = (&self.path, self.written_line);
        (&self.file, self.line, self.column, &self.method, written)
    }
}

/// A crate that was in scope but was compiled unchanged, so that its sites are unknown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkippedUnit {
    /// The package that holds the crate.
    pub package: String,
    /// The crate's name.
    pub name: String,
    /// Why it was left alone.
    pub reason: String,
    /// Whether it should have had checks, and adding them failed.
    pub is_failure: bool,
}
