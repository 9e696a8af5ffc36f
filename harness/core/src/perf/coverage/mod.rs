//! Which generated definitions the inputs used, merged by backend.

mod command;
mod merge;
mod report;

pub use command::{Options, coverage};
