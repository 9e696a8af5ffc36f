//! `compare` and `bless`: runs each case in each mode, and names the cause of every difference.

mod cause;
mod command;
mod diff;
mod golden;
mod judge;
mod options;
mod random;
mod schedule;
mod session;
#[cfg(test)]
mod tests;
mod ties;
mod trials;

pub use command::{bless, compare};
pub(crate) use diff::diff;
pub(crate) use golden::check_golden;
#[cfg(feature = "_fuzz")]
pub use golden::rewrite_digest;
pub use options::Options;
pub(crate) use trials::{Trials, list_trials};
