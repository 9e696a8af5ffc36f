//! From a configuration to the cases that it stands for.

mod case;
mod inputs;
mod select;
#[cfg(test)]
mod tests;

pub(crate) use case::Case;
pub(crate) use select::{case_named, cases, cases_of};
