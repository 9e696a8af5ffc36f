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
use comparison::{Comparison, CountChange, PhaseChange, Side};
pub(crate) use inputs::CasesByInput;
pub use model::ProfileReport;
use model::{CaseProfile, Count, PhaseCost, ProcessCost, RunProfile, SiteCost};

/// Reads `from` as a profile, saves it as `to`, and returns the notes on it.
#[cfg(feature = "_fuzz")]
pub fn resave_profile(from: &std::path::Path, to: &std::path::Path) -> anyhow::Result<Vec<String>> {
    let mut notes = Vec::new();
    saved::save(to, &saved::load(from, &mut notes)?)?;
    Ok(notes)
}
