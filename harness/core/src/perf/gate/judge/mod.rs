//! Verdicts, as a pure function of what has been measured. Where the records do not collect_until_decided a
//! question, the judge names the runs that it wants, and is asked again.

mod case;
mod explain;
mod growth;
mod judgement;
mod limit;
mod overhead;
mod questions;
mod regression;
#[cfg(test)]
mod tests;

pub(super) use case::{GatedCase, Key, Past, RunKind, Tree};
pub(super) use judgement::Judgement;
pub(super) use questions::judge;
