//! The rustc wrapper.

use std::path::PathBuf;
use std::process::{self, Command};

use crate::plan::{Plan, WRAPPER_NAME};

/// Does the work of the rustc wrapper and exits, if cargo started this process as one.
/// Otherwise it returns at once.
pub fn run_if_wrapper() {
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    if program.file_stem().is_none_or(|name| name != WRAPPER_NAME) {
        return;
    }
    let plan = program.parent().and_then(Plan::load);
    let wrapper = plan.and_then(|plan| plan.user_wrapper).map(Into::into);
    let mut words = wrapper.into_iter().chain(arguments);
    let status = Command::new(words.next().unwrap_or_default())
        .args(words)
        .status();
    process::exit(status.ok().and_then(|status| status.code()).unwrap_or(101));
}
