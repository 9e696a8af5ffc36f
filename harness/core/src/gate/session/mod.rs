//! One run of `cargo ordcheck gate`, from the configuration to the report.

mod conclusion;
mod run;
mod subjects;
#[cfg(test)]
mod tests;

pub use run::{Options, gate};
