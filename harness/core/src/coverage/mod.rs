//! Which generated definitions the inputs used, merged by backend.

mod command;
mod merge;
mod model;
mod show;
mod store;

pub use command::{Options, coverage};
pub use model::{BackendCoverage, CoverageReport, DefinitionUse};
pub use store::{keep_records, store_of};
