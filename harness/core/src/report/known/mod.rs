//! `ordcheck-known.toml`: the findings that `--accept` has recorded, and that fail nothing.
//!
//! `fingerprint` says which entry a finding is, `extent` says what a run could have found, and
//! `ledger` decides from both what is new and what is fixed. `file` reads and writes.

mod digest;
mod extent;
mod file;
mod fingerprint;
mod kinds;
mod ledger;
mod origin;
#[cfg(test)]
mod tests;

pub(crate) use extent::Extent;
pub(crate) use file::KnownFile;
pub(super) use file::{Entry, FILE_NAME};
pub(super) use ledger::Ledger;
