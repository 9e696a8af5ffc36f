//! Coverage as data.

use serde::Serialize;

/// What `cargo ordcheck coverage` found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CoverageReport {
    /// One entry for each backend, by name.
    pub backends: Vec<BackendCoverage>,
}

/// The merged records of one backend.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BackendCoverage {
    /// The backend's name.
    pub backend: String,
    /// How many definitions some input used.
    pub used: usize,
    /// How many definitions there are.
    pub total: usize,
}
