//! Which generated definitions the inputs used, merged by backend.

mod merge;
mod model;
mod show;
mod store;

pub use model::{BackendCoverage, CoverageReport, DefinitionUse};
pub use store::keep_records;
