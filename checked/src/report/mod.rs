//! Findings, and where they go: a panic, stderr, a test's capture, or the harness's records.

#[cfg(feature = "std")]
mod backtrace;
#[cfg(feature = "std")]
mod delivery;
mod finding;
mod indirect;
#[cfg(feature = "std")]
mod json;
#[cfg(feature = "std")]
pub(crate) mod records;
#[cfg(feature = "std")]
mod snippet;

#[cfg(feature = "std")]
pub(crate) use delivery::deliver;
pub use finding::{Element, FaultKind, Finding, Severity};
pub(crate) use indirect::is_indirect;

/// Without std there is nowhere to put a warning.
#[cfg(not(feature = "std"))]
#[track_caller]
pub(crate) fn deliver(finding: Finding) {
    assert!(finding.severity == Severity::Warning, "{finding}");
}
