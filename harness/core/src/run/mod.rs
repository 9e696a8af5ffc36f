//! Everything that reads the configuration, builds a program or starts one.
//!
//! A program is run with a `Setting`, and the result is a `Run`.

pub(crate) mod cargo;
pub(crate) mod cases;
mod common;
pub mod config;
pub(crate) mod environment;
pub(crate) mod generator;
pub(crate) mod golden;
pub(crate) mod golden_list;
mod hashers;
pub(crate) mod impls;
mod outcome;
pub(crate) mod output;
pub mod process;
pub(crate) mod records;
mod setting;

pub use cargo::is_for_cargo;
pub use common::{Common, compiler_messages};
pub(crate) use hashers::Hashers;
pub(crate) use outcome::{Run, Test, last_lines, locate_source};
pub(crate) use setting::{Selection, Setting, SortedLoops};

/// Does the work and exits, if this program was started as the rustc wrapper or as the watchdog.
/// Every `main` calls it first.
pub fn run_if_wrapper() {
    ordcheck_instrument::run_if_wrapper();
    process::run_if_watchdog();
}
