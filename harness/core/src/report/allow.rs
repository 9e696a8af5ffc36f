//! `[[allow]]`: findings that are known and accepted.

use std::path::{Path, PathBuf};

use ordcheck_files::{normalized, slashed};
use serde::{Deserialize, Serialize};

use super::{Finding, Kind};

/// One entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Allow {
    pub kind: Kind,
    /// A file or folder relative to the configuration, or the last parts of a file's path.
    pub file: String,
    /// Any line, if `None`.
    pub line: Option<u32>,
    pub reason: String,
    /// The line of the configuration file on which the entry starts.
    #[serde(skip)]
    pub config_line: u32,
}

impl Allow {
    fn path(&self) -> PathBuf {
        normalized(Path::new(&self.file.replace('\\', "/")))
    }

    fn covers(&self, finding: &Finding, root: &Path) -> bool {
        if finding.kind != self.kind || self.line.is_some_and(|line| finding.line != Some(line)) {
            return false;
        }
        let allowed = self.path();
        let spelt = finding.file.as_deref().map(Path::new);
        spelt.into_iter().chain(finding.path.as_deref()).any(|file| {
            let file = normalized(&root.join(file));
            file.ends_with(&allowed) || file.starts_with(normalized(&root.join(&allowed)))
        })
    }
}

/// All the entries of a configuration.
#[derive(Clone, Debug, Default)]
pub(crate) struct Allows {
    /// The folder that their paths are relative to.
    pub root: PathBuf,
    pub entries: Vec<Allow>,
}

impl Allows {
    /// The positions of the entries that cover `finding`.
    pub(crate) fn covering(&self, finding: &Finding) -> Vec<usize> {
        let covers = |&index: &usize| self.entries[index].covers(finding, &self.root);
        (0..self.entries.len()).filter(covers).collect()
    }

    /// The places whose ties are allowed, as `FILE[:LINE]`, so that they need not be shuffled.
    ///
    /// `ORDCHECK_SITES` cannot name a folder. Its sites are left out once a run has shown them.
    pub(crate) fn tie_places(&self) -> impl Iterator<Item = String> {
        let ties = self.entries.iter().filter(|entry| entry.kind == Kind::TieDependence);
        ties.filter_map(|entry| {
            let path = entry.path();
            let is_file = path.extension()?.to_str()?.chars().all(char::is_alphanumeric);
            let line = entry.line.map(|line| format!(":{line}")).unwrap_or_default();
            is_file.then(|| slashed(&path) + &line)
        })
    }
}

/// An entry that matched nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct UnusedAllow {
    pub kind: Kind,
    pub file: String,
    pub line: Option<u32>,
    pub config_line: u32,
}

impl From<&Allow> for UnusedAllow {
    fn from(entry: &Allow) -> Self {
        let Allow { kind, line, config_line, .. } = *entry;
        UnusedAllow { kind, file: entry.file.clone(), line, config_line }
    }
}
