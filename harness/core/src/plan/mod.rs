//! From a configuration to the cases that it stands for.

mod case;
mod inputs;
mod select;
#[cfg(test)]
mod tests;

pub use case::Case;
pub use select::{case_named, cases, cases_of};
