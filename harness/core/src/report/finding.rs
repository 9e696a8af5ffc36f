//! One thing that is wrong: its kind, its place, its proof and the command that reproduces it.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Diff, Mode};

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A search ran over data that is not sorted for it.
    Unsorted,
    /// A comparator or `Ord` breaks a law.
    Comparator,
    /// `Ord` disagrees with `PartialOrd`, `PartialEq` or a `Borrow` form.
    InconsistentTraits,
    /// A key's place in the order changed while it sat in a container.
    MutatedKey,
    /// The result changes with the order of ties.
    TieDependence,
    /// The checks changed the output.
    SideEffect,
    /// The program differs from itself.
    Nondeterministic,
    /// The output differs from its golden.
    GoldenMismatch,
    /// The output has no golden.
    GoldenMissing,
    /// A golden belongs to no input.
    GoldenOrphaned,
    /// The program failed.
    Crash,
    /// The program ran out of time.
    Timeout,
    /// The program costs more than it may.
    Regression,
}

impl Kind {
    /// The name in reports and in `[[allow]]`.
    pub const fn name(self) -> &'static str {
        match self {
            Kind::Unsorted => "unsorted",
            Kind::Comparator => "comparator",
            Kind::InconsistentTraits => "inconsistent-traits",
            Kind::MutatedKey => "mutated-key",
            Kind::TieDependence => "tie-dependence",
            Kind::SideEffect => "side-effect",
            Kind::Nondeterministic => "nondeterministic",
            Kind::GoldenMismatch => "golden-mismatch",
            Kind::GoldenMissing => "golden-missing",
            Kind::GoldenOrphaned => "golden-orphaned",
            Kind::Crash => "crash",
            Kind::Timeout => "timeout",
            Kind::Regression => "regression",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// A result can be wrong, or data lost.
    Error,
    /// A contract is broken, but the operation does not care.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

/// A place in source code.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The file, as the compiler spells it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1; 0 if unknown.
    #[serde(default)]
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        if self.column > 0 {
            write!(f, ":{}", self.column)?;
        }
        Ok(())
    }
}

/// An element that takes part in a fault or a tie.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// Its position, where it has one.
    pub index: Option<u64>,
    /// How it prints, where it can be printed.
    pub text: Option<String>,
}

/// A run in which a finding showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Occurrence {
    /// The case's name.
    pub case: String,
    /// The mode.
    pub mode: Mode,
    /// The shuffle seed.
    pub seed: Option<u64>,
}

/// One thing that is wrong. Start from [`Finding::error`] and fill in what is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// What is wrong.
    pub kind: Kind,
    /// How much it matters.
    pub severity: Severity,
    /// The source file as the compiler spells it; or else the golden, or the configuration file.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: Option<u32>,
    /// The column, from 1.
    pub column: Option<u32>,
    /// One line that says what is wrong.
    pub message: String,
    /// Where `file` is on this machine, if it was found: views read the source line from here.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The checked method, such as `binary_search`.
    pub operation: Option<String>,
    /// The comparisons that prove the fault.
    pub witness: Option<String>,
    /// The elements in the witness.
    pub elements: Vec<Element>,
    /// Further facts, a sentence each.
    pub notes: Vec<String>,
    /// The usual fix.
    pub help: Option<String>,
    /// The thread, which under libtest names the test.
    pub thread: Option<String>,
    /// The backtrace, innermost first.
    pub callers: Vec<Place>,
    /// Other sites whose ties matter only together with this one's.
    pub together_with: Vec<Place>,
    /// The runs in which it showed. The diff, `stderr` and `reproduce` are from the first.
    pub occurrences: Vec<Occurrence>,
    /// How the output changed.
    pub diff: Option<Diff>,
    /// The end of what a failed program wrote to stderr. It may hold control characters.
    pub stderr: Option<String>,
    /// A shell command that shows the finding again.
    pub reproduce: Option<String>,
    /// The reason given by the `[[allow]]` entry that covers it.
    pub allowed_because: Option<String>,
}

impl Finding {
    /// An error with no place and no proof yet.
    pub fn error(kind: Kind, message: impl Into<String>) -> Self {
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
            together_with: Vec::new(),
            occurrences: Vec::new(),
            diff: None,
            stderr: None,
            reproduce: None,
            allowed_because: None,
        }
    }

    /// Sets the file, line and column.
    #[must_use]
    pub fn at(mut self, place: &Place) -> Self {
        self.file = Some(place.file.clone());
        self.line = Some(place.line);
        self.column = Some(place.column).filter(|&column| column > 0);
        self
    }

    /// The place, if it has both a file and a line.
    pub fn place(&self) -> Option<Place> {
        Some(Place { file: self.file.clone()?, line: self.line?, column: self.column.unwrap_or(0) })
    }

    /// Whether both are the same fault, seen in two runs.
    pub fn is_same_fault(&self, other: &Finding) -> bool {
        let at_a_site = self.operation.is_some();
        (self.kind, self.severity, self.line, self.column)
            == (other.kind, other.severity, other.line, other.column)
            && (&self.file, &self.path) == (&other.file, &other.path)
            && (at_a_site || self.message == other.message)
    }
}
