//! From a configuration to the cases that it stands for.

mod case;
mod inputs;
mod list;
#[cfg(test)]
mod tests;

pub(crate) use case::Case;
pub(crate) use list::{named, of_generator, select};
