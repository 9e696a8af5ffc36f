//! `ordcheck.toml`: found, read and checked.

mod explain;
mod load;
mod model;
mod source;
mod template;
#[cfg(test)]
mod tests;
mod validate;
mod values;

pub use model::Config;
pub(crate) use model::{FILE_NAME, Generator, Instrument, PerInput};
pub(crate) use source::{Origin, table_within_limits};
pub(crate) use template::{Placeholder, Template};
pub use values::TimeLimit;
pub(crate) use values::{Pattern, Rewrite};
