//! One thing that is wrong: its kind, its place, its proof and the command that shows it again.
//!
//! `docs/reference.md` describes each field as the JSON report has it.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Diff, Mode};

/// What is wrong. Reports and `[[allow]]` spell a kind as `tie-dependence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// A search ran over data that is not sorted for it.
    Unsorted,
    /// A comparator or `Ord` breaks a law.
    Comparator,
    /// `Ord` disagrees with `PartialOrd`, `PartialEq` or a `Borrow` form, or `Hash` with those two.
    InconsistentTraits,
    /// A key's place in the order, or its hash, changed while it sat in a container.
    MutatedKey,
    /// The result changes with the order of ties.
    TieDependence,
    /// The result changes with the order of a `HashMap` or `HashSet`.
    HashOrder,
    /// The result changes with the order of `read_dir`.
    DirOrder,
    /// The checks themselves changed the result.
    SideEffect,
    /// The program differs from itself.
    Nondeterministic,
    GoldenMismatch,
    GoldenMissing,
    /// A golden belongs to no input.
    GoldenOrphaned,
    Crash,
    Timeout,
    /// The program costs more than the gate allows.
    Regression,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How much a finding matters. As in the library, the more serious is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Severity {
    /// A contract is broken, but this operation does not rely on it.
    Warning,
    /// A result can be wrong, or data lost.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A place in source code. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Place {
    /// The file, as the compiler spells it.
    pub file: String,
    pub line: u32,
    /// 0 if it is not known.
    #[serde(default)]
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        if self.column > 0 { write!(f, ":{}", self.column) } else { Ok(()) }
    }
}

/// The user's own line that led to a site in a dependency.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct UserLine {
    /// Its file is relative to the workspace.
    #[serde(flatten)]
    pub place: Place,
    /// Where that file is on this machine.
    #[serde(skip)]
    pub path: PathBuf,
}

/// Another place that helps to understand or to fix a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Related {
    #[serde(flatten)]
    pub place: Place,
    /// What is there, such as "the `HashMap` is made". A view adds "at" or "here".
    pub message: String,
}

/// What a type's traits must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Law {
    OrdIsTotal,
    OrdIsSteady,
    OrdMatchesPartialOrd,
    OrdMatchesBorrow,
    /// What `Ord` ties, `Eq` calls equal.
    TiesAreEqual,
    /// What `Eq` calls equal, `Ord` ties.
    EqualsTie,
    EqualsHashAlike,
    HashIsSteady,
    HashMatchesBorrow,
    EqIsReflexive,
}

/// A law, and the type of the keys that were seen to break it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct BrokenLaw {
    pub law: Law,
    #[serde(rename = "type")]
    pub type_name: String,
}

/// An element that takes part in a fault or a tie: its position and how it prints, where known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Element {
    pub index: Option<u64>,
    pub text: Option<String>,
}

/// A run of a case in which a finding showed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Occurrence {
    /// The case's position in the command. The report follows it, whichever case finishes first.
    #[serde(skip)]
    pub position: usize,
    pub case: String,
    pub mode: Mode,
    pub seed: Option<u64>,
}

/// One thing that is wrong. Start from [`Finding::error`] and fill in what is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    /// The source file as the compiler spells it, or else a golden or the configuration file.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// One line that says what is wrong.
    pub message: String,
    /// Where `file` is on this machine. Views quote the source line from here.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The checked method, such as `binary_search`.
    pub operation: Option<String>,
    /// The comparisons that prove the fault.
    pub witness: Option<String>,
    pub elements: Vec<Element>,
    /// Further facts, a sentence each.
    pub notes: Vec<String>,
    /// The usual fix.
    pub help: Option<String>,
    /// The thread, which under libtest names the test.
    pub thread: Option<String>,
    /// The backtrace, innermost first.
    pub callers: Vec<Place>,
    /// For a site in a dependency, the line that the finding belongs to.
    pub user_line: Option<UserLine>,
    /// Other sites whose order matters only together with this one's.
    pub together_with: Vec<Place>,
    pub related: Vec<Related>,
    /// Known if the fault lies in a type's traits, and not in a closure or the data.
    #[serde(skip)]
    pub broken: Option<BrokenLaw>,
    /// The file on this machine and the line of each `impl` at fault. They lead `related`.
    #[serde(skip)]
    pub impls: Vec<(PathBuf, u32)>,
    /// The file that holds the smallest input which still shows it.
    pub smallest_input: Option<String>,
    /// Whether `kind` is only suspected, because time ran out before it was proved.
    pub undecided: bool,
    /// The diff, `stderr` and `reproduce` are from the first of these.
    pub occurrences: Vec<Occurrence>,
    pub diff: Option<Diff>,
    /// The end of what a failed program wrote to stderr. It may hold control characters.
    pub stderr: Option<String>,
    /// A shell command that shows the finding again.
    pub reproduce: Option<String>,
    /// The reason in the `[[allow]]` entry that covers it.
    pub allowed_because: Option<String>,
}

impl Finding {
    /// An error with no place and no proof yet.
    pub(crate) fn error(kind: Kind, message: impl Into<String>) -> Self {
        Finding {
            kind,
            severity: Severity::Error,
            file: None,
            line: None,
            column: None,
            message: message.into(),
            path: None,
            operation: None,
            witness: None,
            elements: Vec::new(),
            notes: Vec::new(),
            help: None,
            thread: None,
            callers: Vec::new(),
            user_line: None,
            together_with: Vec::new(),
            related: Vec::new(),
            broken: None,
            impls: Vec::new(),
            smallest_input: None,
            undecided: false,
            occurrences: Vec::new(),
            diff: None,
            stderr: None,
            reproduce: None,
            allowed_because: None,
        }
    }

    #[must_use]
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.file = Some(place.file.clone());
        self.line = Some(place.line);
        self.column = Some(place.column).filter(|&column| column > 0);
        self
    }

    #[must_use]
    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    #[must_use]
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Finding { help: Some(help.into()), ..self }
    }

    /// The place, if it has both a file and a line.
    pub(crate) fn place(&self) -> Option<Place> {
        Some(Place { file: self.file.clone()?, line: self.line?, column: self.column.unwrap_or(0) })
    }

    /// What is equal for two findings that are one fault, seen in two runs.
    pub(crate) fn identity(&self) -> Identity {
        Identity {
            kind: (self.kind, self.severity),
            place: (self.place(), self.path.clone()),
            user_line: self.user_line.clone(),
            // At a checked call the message varies with the data, and the place is enough.
            message: self.operation.is_none().then(|| self.message.clone()),
        }
    }
}

/// See [`Finding::identity`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    kind: (Kind, Severity),
    place: (Option<Place>, Option<PathBuf>),
    user_line: Option<UserLine>,
    message: Option<String>,
}
