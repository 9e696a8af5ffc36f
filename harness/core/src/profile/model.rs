//! A profile as data.

use serde::{Deserialize, Serialize};

/// What `cargo ordcheck profile` found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ProfileReport {
    /// One entry for each generator and input.
    pub cases: Vec<CaseProfile>,
}

/// One generator on one input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseProfile {
    /// The case's name.
    pub name: String,
    /// One run for each mode.
    pub runs: Vec<RunProfile>,
}

/// One run of a generator.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunProfile {
    /// The mode that it ran in.
    pub mode: String,
    /// Its phases, with exclusive costs.
    pub phases: Vec<PhaseCost>,
    /// Its checked call sites, the dearest first.
    pub sites: Vec<SiteCost>,
}

/// What one phase cost, less the phases inside it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PhaseCost {
    /// The name in the timing table.
    pub name: String,
    /// Seconds on the clock.
    pub wall_seconds: f64,
}

/// What the checks at one call site cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SiteCost {
    /// The caller's file.
    pub file: String,
    /// The caller's line.
    pub line: u32,
    /// Comparisons made by audits.
    pub work: u64,
}
