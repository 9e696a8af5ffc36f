//! Where time and checks go: phases, statistics and call sites, by mode.

mod advice;
mod align;
mod command;
mod comparison;
mod inputs;
mod llvm;
mod measure;
mod model;
mod saved;
mod show;

pub use command::{Options, Source, profile};
pub use comparison::{Comparison, CountChange, PhaseChange, Side};
pub(crate) use inputs::CasesByInput;
pub use model::{CaseProfile, Count, PhaseCost, ProcessCost, ProfileReport, RunProfile, SiteCost};
