//! Verdicts, as a pure function of what has been measured. Where that does not settle a question,
//! the judge names the runs that it wants, and is asked again.

mod case;
mod explain;
mod growth;
mod judgement;
mod limit;
mod questions;
#[cfg(test)]
mod tests;

pub(super) use case::{GatedCase, Key, Past, RunKind, Tree};
pub(super) use judgement::Judgement;
pub(super) use questions::judge;
