//! Where findings go: a panic, stderr, the program's hook, or the harness's records.

pub(crate) mod backtrace;
mod delivery;
mod folder;
mod hook;
mod indirect;
pub(crate) mod json;
pub(crate) mod records;
mod snippet;

pub(crate) use delivery::{Delivery, at_users_line, deliver, is_repeat, is_shared};
pub use folder::ReportFolder;
pub(crate) use hook::has_hook;
pub use hook::set_hook;
#[cfg(ordcheck_runtime)]
pub(crate) use indirect::is_indirect;
