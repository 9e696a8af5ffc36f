//! Where time and checks go: lines, phases, statistics and call sites, by mode.

mod advice;
mod align;
mod command;
mod comparison;
mod lines;
mod llvm;
mod options;
mod runs;
mod saved;
mod show;

pub use command::profile;
use comparison::{Comparison, CountChange, LineChange, PhaseChange, Side};
pub use options::{Lines, Options, Source};

use crate::perf::measure::{Count, Measurement, PhaseCost, ProcessCost, SiteCost};
use saved::CaseProfile;
use show::ProfileReport;

/// Reads `from` as a profile, saves it as `to`, and returns the notes on it.
#[cfg(feature = "_fuzz")]
pub fn resave_profile(from: &std::path::Path, to: &std::path::Path) -> anyhow::Result<Vec<String>> {
    let mut notes = Vec::new();
    saved::save(to, &saved::load(from, &mut notes)?)?;
    Ok(notes)
}
