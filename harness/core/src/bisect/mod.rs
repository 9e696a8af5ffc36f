//! Narrows a changed result to the call sites whose ties cause it.

mod search;
mod selection;
#[cfg(test)]
mod tests;

pub use search::{Conclusion, Search, bisect};
pub use selection::sites_variable;
