//! Which generated definitions the inputs used, merged by backend.

mod command;
mod merge;
mod model;
mod show;

pub use command::{Options, coverage};
use model::{BackendCoverage, CoverageReport};
