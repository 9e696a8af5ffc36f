//! The rustc wrapper.
//!
//! For each unit in scope, [`unit`] reads the [`sources`], has the [`probe`] ask rustc which calls
//! are std's, settles a [`rewrite`], and compiles that from the [`mirror`]. Whatever goes wrong,
//! the original command still runs.

mod compile;
mod dependencies;
mod imports;
mod invocation;
mod memory;
mod messages;
mod mirror;
mod probe;
mod rewrite;
mod scope;
mod sources;
mod unit;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process;

pub(crate) use probe::self_test;

use crate::plan::{Plan, WRAPPER_NAME};
use invocation::Invocation;

/// Does the work of the rustc wrapper and exits, if cargo started this process as one.
/// Otherwise it returns at once.
pub fn run_if_wrapper() {
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    if program.file_stem().is_none_or(|name| name != WRAPPER_NAME) {
        return;
    }
    let home = program.parent().unwrap_or(&program);
    let plan = Plan::load(home);
    let user_wrapper = plan.as_ref().and_then(|plan| plan.user_wrapper.clone());
    let user_wrapper = user_wrapper.map(OsString::from);
    let words: Vec<OsString> = user_wrapper.into_iter().chain(arguments).collect();

    let status = match plan.zip(Invocation::parse(&words)) {
        Some((plan, invocation)) => unit::build(&invocation, &plan, home),
        None => compile::unchanged(&words),
    };
    process::exit(status);
}
