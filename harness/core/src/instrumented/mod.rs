//! Runs cargo's own commands on an unmodified crate, with checks.

mod arguments;
mod cargo_settings;
mod command;
mod input;
mod log;
mod naming;
mod nextest;
mod outcome;
mod session;
mod shuffle;
mod side_effects;
mod sites;
mod workspace;

pub use arguments::Verb;
pub use cargo_settings::is_for_cargo;
pub use command::{Options, run};
pub use sites::InstrumentedReport;
