//! One run of `cargo ordcheck gate`, from the configuration to the report.

mod conclusion;
mod options;
mod run;
mod select;
#[cfg(test)]
mod tests;

pub use options::Options;
pub use run::gate;
