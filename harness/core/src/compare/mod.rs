//! `compare` and `bless`: runs each case in each mode, and names the cause of every difference.
//!
//! `command` picks the cases, `schedule` makes their runs, and `judge` hands each case's runs to
//! `blame` and checks its golden. `trials` does the same for one case at a time, as tests.
//! `shrink` looks for the smallest input that shows a finding.

mod blessed;
mod command;
mod commit;
mod edits;
mod judge;
mod options;
mod orphans;
mod random;
mod refusals;
mod saved_diffs;
mod schedule;
mod session;
mod shrink;
#[cfg(test)]
mod tests;
mod trials;

pub use command::{bless, compare};
pub use options::Options;
pub use trials::{main, run_trials};
