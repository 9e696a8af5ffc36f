//! One run of `cargo ordcheck gate`, from the configuration to the report.

mod conclusion;
mod run;
mod select;
#[cfg(test)]
mod tests;

pub use run::gate;
pub use select::Options;
