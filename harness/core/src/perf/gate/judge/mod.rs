//! Verdicts, as a pure function of what has been measured. Where the records do not settle a
//! question, the judge names the runs that it wants, and is asked again.

mod explain;
mod growth;
mod judgement;
mod limit;
mod overhead;
mod questions;
mod regression;
mod subject;
#[cfg(test)]
mod tests;

pub(super) use judgement::Judgement;
pub(super) use questions::judge;
pub(super) use subject::{Key, Past, RunKind, Subject, Tree};
