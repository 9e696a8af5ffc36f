//! The rustc wrapper.
//!
//! Every unit is built with the [`facade`]. For each one in scope, [`unit`] also reads the
//! [`sources`], has the [`probe`] ask rustc which calls are std's, settles a [`rewrite`], and
//! compiles that from the [`mirror`]. If any of that fails, the original source is built.

mod attempt;
mod compile;
mod dep_info;
mod dependencies;
mod doctests;
mod ecosystem;
mod facade;
mod generators;
mod imports;
mod invocation;
mod memory;
mod messages;
mod mirror;
mod probe;
mod rewrite;
mod rustdoc;
mod scope;
mod sources;
mod unit;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process;

pub(crate) use probe::self_test;

use crate::generators::script;
use crate::plan::{Plan, RUSTC_WRAPPER, RUSTDOC_WRAPPER, SCRIPT_WRAPPER, Scope};
use invocation::Invocation;

/// Does the work of the wrapper of rustc, rustdoc or a build script, and exits, if this process is one.
/// Otherwise it returns at once.
pub fn run_if_wrapper() {
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    let name = program.file_stem().unwrap_or_default();
    if name != RUSTC_WRAPPER && name != RUSTDOC_WRAPPER && name != SCRIPT_WRAPPER {
        return;
    }
    let home = program.parent().unwrap_or(&program);
    let target_dir = home.parent().unwrap_or(home);
    let Some(plan) = Plan::load(home) else {
        eprintln!("error: `{}` lacks its plan; run ordcheck again", home.display());
        process::exit(compile::FAILURE);
    };
    if name == RUSTDOC_WRAPPER {
        process::exit(rustdoc::run(&Vec::from_iter(arguments), &plan, home, target_dir));
    }
    if name == SCRIPT_WRAPPER {
        let launcher = PathBuf::from(arguments.next().unwrap_or_default());
        exit_with(script::run(&launcher, &plan, home));
    }
    // A cache such as sccache would answer without running the macros that are under test.
    let user_wrapper = plan.user_wrapper.clone().filter(|_| plan.scope != Scope::Generators);
    let user_wrapper = user_wrapper.map(OsString::from);
    let words: Vec<OsString> = user_wrapper.into_iter().chain(arguments).collect();
    process::exit(match Invocation::parse(&words, target_dir) {
        Some(invocation) if plan.scope == Scope::Generators => {
            exit_with(generators::build(invocation, &plan, home))
        }
        Some(invocation) => unit::build(invocation, &plan, home),
        None => compile::unchanged(&words),
    });
}

fn exit_with(status: anyhow::Result<i32>) -> ! {
    process::exit(status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        compile::FAILURE
    }))
}
