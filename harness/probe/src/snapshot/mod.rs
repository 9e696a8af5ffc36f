//! Phases and statistics as data, and their text forms.

mod model;
mod tables;

pub(crate) use model::add_source;
pub use model::{PhaseNode, PhaseTime, Snapshot, Statistic};
