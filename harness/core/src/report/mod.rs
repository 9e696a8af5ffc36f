//! What a command found, and the ways to show it.
//!
//! A command passes each `Finding` to a `Reporter`, which makes the [`Report`]. Every output
//! format is a [`view`] of that one value.

mod allow;
mod diff;
mod error;
mod finding;
mod known;
mod matrix;
mod merge;
mod mode;
mod notices;
mod own_code;
mod partly_checked;
mod progress;
mod reporter;
mod section;
mod summary;
pub mod view;
mod words;

pub(crate) use allow::{Allow, Allows, UnusedAllow};
pub(crate) use diff::{Diff, DiffLine, FileDiff, Hunk, LineTag};
pub(crate) use error::{Diagnostic, Excerpt};
pub(crate) use finding::{
    BrokenLaw, Element, Finding, Identity, Kind, Law, Occurrence, Place, Related, Severity,
    UserLine,
};
pub(crate) use known::{Extent, KnownFile};
pub(crate) use matrix::{BuildReport, CaseReport, Cell, Verdict};
pub use mode::Mode;
pub(crate) use notices::Notices;
pub(crate) use own_code::is_own_code;
pub(crate) use partly_checked::PartlyChecked;
pub use progress::{Event, Progress, silent};
pub(crate) use reporter::Reporter;
pub use section::Detail;
pub(crate) use section::{BarChart, Block, Column, Section, Table, Text, Tone};
pub(crate) use summary::CommandReport;
pub use summary::{ExitStatus, Report};
pub(crate) use words::{
    count, duration, listed, mebibytes, percent, plural, ratio, rounded, shell_command, suggest,
};
