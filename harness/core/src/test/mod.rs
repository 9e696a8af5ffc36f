//! `test`, `nextest` and `run`: cargo's own commands, with checks, on an unmodified crate.
//!
//! `command` has the steps. `session` builds and runs, `results` and `nextest` read which tests
//! failed, and `causes` hands whatever needs explaining to `blame`.

mod arguments;
mod causes;
mod command;
mod input;
mod nextest;
mod options;
mod overrides;
mod results;
mod session;
mod sites;

pub use command::run;
pub use options::{Options, Verb};
