//! Where time and checks go: phases, statistics and call sites, by mode.

mod model;

pub use model::{CaseProfile, PhaseCost, ProfileReport, RunProfile, SiteCost};
