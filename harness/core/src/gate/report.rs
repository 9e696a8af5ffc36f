//! What the gate decided, as data.

use serde::Serialize;

/// The gate's part of a report.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GateReport {}
