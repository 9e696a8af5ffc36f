//! The one value that every command produces, and of which every output format is a view.

mod diff;
mod finding;
mod matrix;
mod mode;
mod summary;

pub use diff::{Diff, DiffLine, FileDiff, Hunk, LineTag};
pub use finding::{Element, Finding, Kind, Occurrence, Place, Severity};
pub use matrix::{BuildReport, CaseReport, Cell, Verdict};
pub use mode::Mode;
pub use summary::{Blessed, ExitStatus, GoldenChange, Report, UnusedAllow};
