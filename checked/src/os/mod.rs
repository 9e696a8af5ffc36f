//! What the library needs of the operating system.
//!
//! A checked call may come from inside the program's global allocator, a signal handler or a forked
//! child. std's own functions for these jobs take locks or use that allocator, so they are avoided.

mod process;
mod system_vec;
mod variables;

pub(crate) use process::{absolute, as_path, at_exit, exit_now, program};
pub(crate) use system_vec::{SystemVec, leak};
pub use variables::variable;
pub(crate) use variables::{REPORT_DIR, Variables};
