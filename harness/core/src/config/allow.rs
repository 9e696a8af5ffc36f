//! `[[allow]]`: findings that are known and accepted.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::report::{Finding, Kind, UnusedAllow};
use crate::support::{normalized, slashed};

/// One entry.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Allow {
    /// The kind of finding.
    pub kind: Kind,
    /// A file or folder relative to the configuration, or the last parts of a file's path.
    pub file: String,
    /// The line; any if `None`.
    pub line: Option<u32>,
    /// Why it is accepted.
    pub reason: String,
    #[serde(skip)]
    pub(super) config_line: u32,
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

/// All the entries. The default allows nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Allows {
    pub(super) root: PathBuf,
    pub(super) entries: Vec<Allow>,
}

impl Allows {
    /// The first entry that covers `finding`.
    pub(crate) fn covering(&self, finding: &Finding) -> Option<&Allow> {
        self.entries.iter().find(|entry| entry.covers(finding, &self.root))
    }

    /// Whether any entry is for `kind`.
    pub(crate) fn allows_any(&self, kind: Kind) -> bool {
        self.entries.iter().any(|entry| entry.kind == kind)
    }

    /// `finding`, with `allowed_because` set if an entry covers it.
    pub(crate) fn apply(&self, mut finding: Finding) -> Finding {
        finding.allowed_because = self.covering(&finding).map(|entry| entry.reason.clone());
        finding
    }

    /// The terms of `ORDCHECK_SITES` that shuffle everything but the allowed ties.
    ///
    /// The library refuses a term with no extension, so a folder's ties are excused afterwards.
    pub(crate) fn shuffle_terms(&self) -> Vec<String> {
        let ties = self.entries.iter().filter(|entry| entry.kind == Kind::TieDependence);
        let names_a_file = |entry: &&Allow| {
            let path = entry.path();
            let extension = path.extension().and_then(|extension| extension.to_str());
            extension.is_some_and(|extension| extension.chars().all(char::is_alphanumeric))
        };
        let exclusions = ties.filter(names_a_file).map(|entry| match entry.line {
            Some(line) => format!("-{}:{line}", slashed(&entry.path())),
            None => format!("-{}", slashed(&entry.path())),
        });
        std::iter::once("all".to_owned()).chain(exclusions).collect()
    }

    /// The entries that cover none of `seen`.
    ///
    /// An allowed tie is not shuffled and so never blamed: include `Tie::blame` of each recorded tie.
    pub(crate) fn unused<'a>(
        &self,
        seen: impl IntoIterator<Item = &'a Finding>,
    ) -> Vec<UnusedAllow> {
        let mut unused: Vec<&Allow> = self.entries.iter().collect();
        for finding in seen {
            unused.retain(|entry| !entry.covers(finding, &self.root));
        }
        let describe = |entry: &Allow| UnusedAllow {
            kind: entry.kind,
            file: entry.file.clone(),
            line: entry.line,
            config_line: entry.config_line,
        };
        unused.into_iter().map(describe).collect()
    }
}
