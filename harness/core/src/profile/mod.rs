//! Where time and checks go: phases, statistics and call sites, by mode.

mod align;
mod comparison;
mod llvm;
mod model;
mod saved;
mod show;

pub use comparison::{Comparison, CountChange, PhaseChange, Side};
pub use model::{CaseProfile, Count, PhaseCost, ProcessCost, ProfileReport, RunProfile, SiteCost};
