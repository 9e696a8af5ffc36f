//! The profile of one case, as it is saved.

use serde::{Deserialize, Serialize};

use crate::perf::measure::Measurement;

/// One generator on one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseProfile {
    pub name: String,
    /// One run for each mode.
    pub runs: Vec<Measurement>,
}
