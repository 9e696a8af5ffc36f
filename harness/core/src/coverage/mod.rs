//! Which generated definitions the inputs used, merged by backend.

mod command;
mod merge;
mod model;
mod show;
mod store;

pub use command::{Options, coverage};
use model::BackendCoverage;
pub use model::CoverageReport;
pub(crate) use store::{keep_records, store_of};
