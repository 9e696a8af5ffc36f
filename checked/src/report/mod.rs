//! Findings, and where they go: a panic, stderr, a test's capture, or the harness's records.

#[cfg(feature = "std")]
mod backtrace;
#[cfg(feature = "std")]
mod delivery;
mod finding;
#[cfg(feature = "std")]
mod json;
#[cfg(feature = "std")]
pub(crate) mod records;
#[cfg(feature = "std")]
mod snippet;

#[cfg(feature = "std")]
pub(crate) use delivery::deliver;
pub use finding::{Element, FaultKind, Finding, Severity};

/// Without std there is nowhere to put a warning.
#[cfg(not(feature = "std"))]
#[track_caller]
pub(crate) fn deliver(finding: Finding) {
    assert!(finding.severity == Severity::Warning, "{finding}");
}

/// Whether `file` belongs to std or serde, which call us without `#[track_caller]`.
pub(crate) fn is_indirect(file: &str) -> bool {
    let folders = || file.split(['/', '\\']);
    let is_serde = |folder: &str| {
        let name = folder
            .split_once('-')
            .filter(|(_, version)| version.starts_with(|c: char| c.is_ascii_digit()));
        name.is_some_and(|(name, _)| name == "serde" || name.starts_with("serde_"))
    };
    let mut pairs = folders().zip(folders().skip(1));
    pairs.any(|pair| {
        matches!(pair, ("library", "core" | "alloc" | "std" | "test")) || is_serde(pair.0)
    })
}
