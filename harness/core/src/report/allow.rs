//! `[[allow]]`: findings that are known and accepted.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ordcheck_files::{normalized, resolved, slashed};
use serde::{Deserialize, Serialize};

use super::own_code::{is_own_code, own_files};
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
    /// Whether the path of one of the project's own files ends in `file`. Finding out is slow.
    #[serde(skip)]
    ends_an_own_file: Arc<OnceLock<bool>>,
}

impl Allow {
    fn path(&self) -> PathBuf {
        normalized(Path::new(&self.file.replace('\\', "/")))
    }

    /// If this covers `finding`, the file or folder that it was taken to mean.
    fn covers(&self, finding: &Finding, root: &Path) -> Option<PathBuf> {
        if finding.kind != self.kind {
            return None;
        }
        let site = finding.path.clone().or_else(|| Some(root.join(finding.file.as_ref()?)));
        let users = finding.user_line.as_ref().map(|it| (it.path.clone(), Some(it.place.line)));
        // An entry without a line is about the calls in its file.
        let impls = finding.impls.iter().filter(|_| self.line.is_some());
        let impls = impls.map(|(file, line)| (file.clone(), Some(*line)));
        let mut places =
            site.map(|file| (file, finding.line)).into_iter().chain(users).chain(impls);
        places.find_map(|(file, line)| {
            self.line.is_none_or(|_| line == self.line).then(|| self.meaning(&file, root))?
        })
    }

    /// A path from the root comes first, then the end of one of the project's own files, and only
    /// then the end of a dependency's.
    fn meaning(&self, file: &Path, root: &Path) -> Option<PathBuf> {
        let (end, real) = (self.path(), resolved(file));
        let whole = resolved(&root.join(&end));
        if real.starts_with(&whole) || file.starts_with(normalized(&root.join(&end))) {
            return Some(whole);
        }
        let ends_an_own_file = || own_files(root).any(|own| own.ends_with(&end));
        let is_own = is_own_code(&real, root);
        let is_meant = (file.ends_with(&end) && !whole.exists())
            && (is_own || !self.ends_an_own_file.get_or_init(ends_an_own_file));
        // Each build has its own copy of what a build script writes, and they are all one file.
        let is_built = !is_own && real.iter().any(|folder| folder == "out");
        is_meant.then_some(if is_built { end } else { real })
    }

    /// The problem, if the entry has `matched` more than one file.
    pub(super) fn ambiguity(&self, matched: &BTreeSet<PathBuf>) -> Option<String> {
        let (first, second) = matched.first().zip(matched.iter().nth(1))?;
        Some(format!(
            "the `[[allow]]` on line {} of the configuration could mean `{}` or `{}`: \
             write more of the path than `{}`, in one entry for each file",
            self.config_line,
            slashed(first),
            slashed(second),
            self.file
        ))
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
    /// The position of each entry that covers `finding`, with the file or folder that it means.
    pub(crate) fn covering(&self, finding: &Finding) -> Vec<(usize, PathBuf)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, it)| Some((index, it.covers(finding, &self.root)?))).collect()
    }

    /// The places whose ties are allowed, as `FILE[:LINE]`, so that they need not be shuffled.
    ///
    /// `ORDCHECK_SITES` cannot name a folder. Its sites are left out once a run has shown them.
    pub(crate) fn tie_places(&self) -> impl Iterator<Item = String> {
        self.tie_files().map(|entry| {
            slashed(&entry.path()) + &entry.line.map(|line| format!(":{line}")).unwrap_or_default()
        })
    }

    /// Whether `order` is at one of the [`Allows::tie_places`], though no entry covers it. The
    /// library takes a place for the end of any file's path, and for every kind of order.
    pub(crate) fn would_hide(&self, order: &Finding) -> bool {
        let is_there = |entry: &Allow| {
            order.file.as_ref().is_some_and(|file| Path::new(file).ends_with(entry.path()))
                && entry.line.is_none_or(|line| order.line == Some(line))
        };
        self.tie_files().any(is_there) && self.covering(order).is_empty()
    }

    fn tie_files(&self) -> impl Iterator<Item = &Allow> {
        let is_a_file = |path: PathBuf| {
            let extension = path.extension().and_then(|extension| extension.to_str());
            extension.is_some_and(|extension| extension.chars().all(char::is_alphanumeric))
        };
        self.entries.iter().filter(move |it| it.kind == Kind::TieDependence && is_a_file(it.path()))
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

#[cfg(test)]
mod tests {
    use ordcheck_files::write_atomically;

    use super::*;
    use crate::report::{ExitStatus, Place, Reporter, UserLine, silent};

    const FILES: [&str; 5] = [
        "project/src/lib.rs",
        "project/a/src/lib.rs",
        "project/a/src/sort.rs",
        "project/vendor/tools/src/sort.rs",
        "home/tools-1.0/src/lib.rs",
    ];

    /// The entry with these keys, in a folder that holds `FILES`.
    fn allows(top: &Path, keys: &str) -> Allows {
        for file in FILES.into_iter().chain(["project/vendor/tools/.cargo-checksum.json"]) {
            write_atomically(&top.join(file), b"").unwrap();
        }
        let entry = toml::from_str(&format!("kind = 'tie-dependence'\nreason = ''\n{keys}"));
        Allows { root: resolved(&top.join("project")), entries: vec![entry.unwrap()] }
    }

    fn tie(top: &Path, file: &str) -> Finding {
        let place = Place { file: file.replace("project/", ""), line: 1, column: 0 };
        let path = Some(top.join(file));
        Finding { path, ..Finding::error(Kind::TieDependence, "").at(&place) }
    }

    #[test]
    fn a_path_matches_the_file_that_was_meant_and_no_other() {
        let top = tempfile::tempdir().unwrap();
        for (path, meant) in [
            ("src/lib.rs", &[0][..]),
            ("./src", &[0]),
            ("a", &[1, 2]),
            ("src/sort.rs", &[2]),
            ("tools/src/sort.rs", &[3]),
            ("tools-1.0/src/lib.rs", &[4]),
            ("../home/tools-1.0", &[4]),
            ("ort.rs", &[]),
        ] {
            let allows = allows(top.path(), &format!("file = '{path}'"));
            let is_covered = |&it: &usize| !allows.covering(&tie(top.path(), FILES[it])).is_empty();
            assert_eq!((0..FILES.len()).filter(is_covered).collect::<Vec<_>>(), meant, "{path}");
        }
    }

    #[test]
    fn the_end_of_a_path_that_covers_two_files_is_a_problem() {
        let top = tempfile::tempdir().unwrap();
        for (found, status) in [(1, ExitStatus::Success), (2, ExitStatus::Unable)] {
            let reporter =
                Reporter::new("", &allows(top.path(), "file = 'lib.rs'"), false, &silent);
            FILES[..found].iter().for_each(|file| _ = reporter.add(tie(top.path(), file)));
            assert_eq!(reporter.finish().exit_status(), status);
        }
    }

    #[test]
    fn a_finding_in_a_dependency_is_counted_and_allowed_at_each_user_line() {
        let top = tempfile::tempdir().unwrap();
        let allows = allows(top.path(), "file = 'src/lib.rs'\nline = 7");
        let reporter = Reporter::new("", &allows, false, &silent);
        for line in [7, 8, 9, 9] {
            let place = Place { file: "src/lib.rs".to_owned(), line, column: 0 };
            let user_line = Some(UserLine { place, path: top.path().join(FILES[0]) });
            reporter.add(Finding { user_line, ..tie(top.path(), FILES[4]) });
        }
        let report = reporter.finish();
        assert_eq!((report.allowed.len(), report.findings.len()), (1, 2));
    }

    #[test]
    fn leaving_a_place_unshuffled_is_seen_to_hide_another_file() {
        let top = tempfile::tempdir().unwrap();
        let allows = allows(top.path(), "file = 'src/lib.rs'");
        let hidden = FILES.map(|file| allows.would_hide(&tie(top.path(), file)));
        assert_eq!(hidden, [false, true, false, false, true]);
    }
}
