//! Which generated definitions the inputs used, merged by backend.

mod model;

pub use model::{BackendCoverage, CoverageReport};
