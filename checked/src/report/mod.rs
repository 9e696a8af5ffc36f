//! Where findings go: a panic, stderr, the program's hook, or the harness's records.

mod backtrace;
mod delivery;
mod folder;
mod hook;
mod indirect;
mod json;
pub(crate) mod records;
mod snippet;

pub(crate) use delivery::{Delivery, deliver, trace_to_user_line};
pub use folder::ReportFolder;
pub(crate) use hook::has_hook;
pub use hook::set_hook;
pub(crate) use indirect::is_indirect;
