//! One finished run of a generator, a program or a test suite.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ordcheck_files::{normalized, slashed};

use super::Setting;
use super::impls::Crates;
use super::output::Output;
use super::process::{Ending, Exit};
use super::records::Records;
use crate::report::{Finding, Place, Reporter, UserLine, is_own_code};

/// All that is kept of a run.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub setting: Setting,
    pub exit: Exit,
    /// What it wrote that is compared. A test suite has none.
    pub output: Arc<Output>,
    pub failed_tests: BTreeSet<Test>,
    /// The finding, if a generator crashed, ran out of time or wrote nothing.
    pub failure: Option<Finding>,
    /// The end of its stderr, unfiltered.
    pub stderr_tail: String,
    pub records: Records,
    /// Whether its build has the hash tables whose order comes from a seed.
    pub has_seeded_tables: bool,
    /// The folder that the compiler's file names are relative to.
    pub source_root: PathBuf,
    /// What the program was built from, if that is known.
    pub crates: Crates,
}

/// One test of a suite.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Test {
    /// Cargo's flags for the test's binary, or nextest's name for it.
    pub binary: String,
    /// `None` stands for a binary that failed without naming a test, as when it crashes.
    pub name: Option<String>,
}

impl Run {
    /// A run that has left nothing but `records`.
    pub(crate) fn new(setting: &Setting, exit: Exit, records: Records, source_root: &Path) -> Self {
        Run {
            setting: setting.clone(),
            exit,
            output: Arc::default(),
            failed_tests: BTreeSet::new(),
            failure: None,
            stderr_tail: String::new(),
            records,
            has_seeded_tables: false,
            source_root: source_root.to_owned(),
            crates: Crates::default(),
        }
    }

    /// Whether we ended it. What it had done by then depends on the clock, and means nothing.
    pub(crate) fn was_cut_short(&self) -> bool {
        matches!(self.exit.ending, Ending::TimedOut | Ending::Flooded)
    }

    /// Whether both ended alike and wrote the same.
    pub(crate) fn agrees_with(&self, other: &Run) -> bool {
        self.exit.ending == other.exit.ending
            && (self.was_cut_short() || self.output == other.output)
    }

    /// The faults that its checks recorded, each with any `impl` that is to blame.
    pub(crate) fn faults(&self) -> impl Iterator<Item = Finding> {
        self.records.findings.iter().map(|fault| {
            let mut fault = self.locate(fault.clone());
            self.crates.add_impls(&mut fault, &self.source_root);
            fault
        })
    }

    /// `file` as the compiler spells it. One that was read from a backtrace may be absolute.
    pub(crate) fn respelt(&self, file: String) -> String {
        let path = normalized(Path::new(&file));
        let own = path.strip_prefix(&self.source_root).ok();
        own.filter(|_| is_own_code(&path, &self.source_root)).map_or(file, slashed)
    }

    /// Tells `reporter` at which sites its checks ran.
    pub(crate) fn report_sites(&self, reporter: &Reporter<'_>) {
        for counts in self.records.sites.values().filter(|_| self.setting.mode.runs_checks()) {
            let in_full = !counts.sampled && counts.dropped_checks.is_empty();
            reporter.reached(
                &self.source_root,
                &counts.site.place,
                &counts.site.operation,
                in_full,
            );
        }
    }

    /// `finding`, with the path of its source file on this machine, and the user's line if that
    /// file is a dependency's.
    pub(crate) fn locate(&self, mut finding: Finding) -> Finding {
        finding.file = finding.file.map(|file| self.respelt(file));
        if let (Some(file), None) = (&finding.file, &finding.path) {
            finding.path = locate_source(file, &self.source_root);
        }
        let root = &self.source_root;
        // The compiler spells the workspace's own files from its root.
        let file = finding.file.as_deref().map(Path::new).filter(|file| file.is_absolute());
        if file.is_some_and(|file| !is_own_code(&normalized(file), root)) {
            finding.user_line = finding.callers.iter().find_map(|caller| {
                let path = normalized(&root.join(&caller.file));
                let file = slashed(path.strip_prefix(root).ok()?);
                let is_own = path.is_file() && is_own_code(&path, root);
                is_own.then_some(UserLine { place: Place { file, ..*caller }, path })
            });
        }
        finding
    }
}

/// Finds `file`, as the compiler spelt it, in `root` or in the nearest folder above that has it.
pub(crate) fn locate_source(file: &str, root: &Path) -> Option<PathBuf> {
    root.ancestors().map(|folder| normalized(&folder.join(file))).find(|path| path.is_file())
}

/// The end of `stderr`, short enough to show.
pub(crate) fn last_lines(stderr: &str) -> Option<String> {
    const LINES: usize = 25;
    const LINE_LENGTH: usize = 400;

    let clip = |line: &str| match line.char_indices().nth(LINE_LENGTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = stderr.trim().lines().rev().take(LINES).map(clip).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
