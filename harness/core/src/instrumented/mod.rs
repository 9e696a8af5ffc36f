//! Runs cargo's own commands on an unmodified crate, with checks.

mod arguments;
mod command;
mod input;
mod lock_file;
mod outcome;
mod session;
mod shuffle;
mod sites;
mod workspace;

pub use arguments::Verb;
pub use command::{Options, run};
pub use sites::InstrumentedReport;
