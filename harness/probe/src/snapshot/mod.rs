//! Phases and statistics as data, and their text forms.

mod model;
mod tables;

pub use model::{PhaseNode, PhaseTime, Snapshot, Statistic};
