//! One run of `cargo ordcheck gate`, from the configuration to the report.

mod conclusion;
mod run;
mod subjects;

pub use run::{Options, gate};
