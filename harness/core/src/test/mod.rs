//! `test`, `nextest` and `run`: cargo's own commands, with checks, on an unmodified crate.
//!
//! `command` has the steps. `session` builds and runs, `results` and `nextest` read which tests
//! failed, and `causes` hands whatever needs explaining to `blame`. `watch` sees the faults of a
//! run that is still going, and `properties` has a property test shrink its input.

mod arguments;
mod causes;
mod command;
mod input;
mod nextest;
mod options;
mod overrides;
mod properties;
mod results;
mod session;
mod sites;
mod watch;

pub use command::run;
pub use options::{Options, Verb};
