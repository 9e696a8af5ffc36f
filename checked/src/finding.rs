//! A fault, as data.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// What is wrong.
///
/// ```
/// assert_eq!(ordcheck::FaultKind::MutatedKey.name(), "mutated-key");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A search ran over data that is not sorted for it.
    Unsorted,
    /// A comparator or `Ord` breaks a law of total orders on real data.
    Comparator,
    /// `Ord` disagrees with `PartialOrd`, `PartialEq` or a `Borrow` form.
    InconsistentTraits,
    /// A key's place in the order changed while it sat in a container.
    MutatedKey,
}

impl FaultKind {
    /// The name used in reports and in `ordcheck.toml`.
    ///
    /// ```
    /// assert_eq!(ordcheck::FaultKind::Unsorted.name(), "unsorted");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unsorted => "unsorted",
            Self::Comparator => "comparator",
            Self::InconsistentTraits => "inconsistent-traits",
            Self::MutatedKey => "mutated-key",
        }
    }
}

/// How much a finding matters.
///
/// ```
/// assert!(ordcheck::Severity::Warning < ordcheck::Severity::Error);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A contract is broken, but this operation does not care. It never panics.
    Warning,
    /// A result can be wrong, or data lost.
    Error,
}

impl Severity {
    /// The name used in reports.
    ///
    /// ```
    /// assert_eq!(ordcheck::Severity::Error.name(), "error");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One of the elements, at most three, that prove a [`Finding`].
///
/// ```
/// use ordcheck::{Settings, prelude::*};
///
/// for finding in Settings::new().show_values(true).capture(|| [9, 4].checked().binary_search(&4)).1 {
///     assert_eq!(finding.elements[1].index, Some(1));
///     assert_eq!(finding.elements[1].text.as_deref(), Some("4"));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    /// Its position, counted from 0; `None` for the value that was looked up or inserted, and where
    /// the elements come from two containers or one has just left its own.
    pub index: Option<usize>,
    /// How it prints, if it can be printed and values are shown.
    pub text: Option<String>,
}

/// What a type's traits must keep to. The harness looks for the `impl` that does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Law(pub(crate) &'static str);

impl Law {
    pub(crate) const ORD_IS_TOTAL: Self = Self("ord-is-total");
    pub(crate) const ORD_IS_STEADY: Self = Self("ord-is-steady");
    pub(crate) const ORD_MATCHES_PARTIAL_ORD: Self = Self("ord-matches-partial-ord");
    pub(crate) const ORD_MATCHES_BORROW: Self = Self("ord-matches-borrow");
    pub(crate) const TIES_ARE_EQUAL: Self = Self("ties-are-equal");
    pub(crate) const EQUALS_TIE: Self = Self("equals-tie");
}

/// An ordering fault with its proof. `Display` gives the report that a panic shows.
///
/// The wording of the texts may improve in any release; match on [`kind`](Self::kind) instead.
/// With the `serde` feature it implements `Serialize`.
///
/// ```
/// use ordcheck::{Settings, prelude::*};
///
/// for finding in Settings::new().capture(|| [9, 4].checked().binary_search(&4)).1 {
///     assert!(finding.to_string().starts_with("error[unsorted]: this slice is not sorted"));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FaultKind,
    /// How much it matters.
    pub severity: Severity,
    /// The caller's source file, as the compiler names it.
    pub file: String,
    /// The caller's line, counted from 1.
    pub line: u32,
    /// The caller's column, counted from 1.
    pub column: u32,
    /// The method that was called.
    pub operation: &'static str,
    /// The law that is broken, in a sentence.
    pub message: String,
    /// The comparisons that were observed.
    pub witness: String,
    /// The elements that the witness speaks of.
    pub elements: Vec<Element>,
    /// The likely fix.
    pub help: String,
    /// The law and the name of the type that breaks it, unless the order is a closure's.
    pub(crate) broken: Option<(Law, &'static str)>,
}

impl Finding {
    /// What makes two findings one.
    #[cfg(feature = "std")]
    pub(crate) fn identity(&self) -> (String, u32, u32, FaultKind, Severity) {
        (self.file.clone(), self.line, self.column, self.kind, self.severity)
    }

    /// Writes the report, around `source` if the caller's line is at hand.
    pub(crate) fn render(&self, out: &mut dyn fmt::Write, source: Option<&str>) -> fmt::Result {
        let Self { file, line, column, operation, .. } = self;
        let margin = " ".repeat(line.max(&1).ilog10() as usize + 1);
        writeln!(out, "{}[{}]: {}", self.severity.name(), self.kind.name(), self.message)?;
        writeln!(out, "{margin}--> {file}:{line}:{column}")?;
        if let Some(source) = source {
            let before = source.chars().take((*column as usize).saturating_sub(1));
            let indent: String = before.map(|c| if c == '\t' { c } else { ' ' }).collect();
            let name =
                source.chars().skip(indent.len()).take_while(|&c| c.is_alphanumeric() || c == '_');
            let marks = "^".repeat(name.count().max(1));
            writeln!(out, "{margin} |\n{line} | {source}\n{margin} | {indent}{marks}")?;
        } else {
            writeln!(out, "{margin} = in this call of `{operation}`")?;
        }
        write!(out, "{margin} = {}\n{margin} = help: {}", self.witness, self.help)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render(f, None)
    }
}

impl core::error::Error for Finding {}
