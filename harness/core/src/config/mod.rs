//! `ordcheck.toml`: found, read and checked.

mod allow;
mod explain;
mod load;
mod model;
mod source;
mod template;
#[cfg(test)]
mod tests;
mod validate;
mod values;

pub use allow::{Allow, Allows};
pub use model::{Config, FILE_NAME, Generator, Instrument, Override, PerInput, Random, Variant};
pub use source::Origin;
pub use template::{Placeholder, Template};
pub use values::{Pattern, Rewrite, TimeLimit};
