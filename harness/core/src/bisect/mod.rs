//! Narrows a changed result to the call sites whose ties cause it.

mod search;
mod selection;
#[cfg(test)]
mod tests;

pub(crate) use search::{Conclusion, Search, bisect};
pub(crate) use selection::sites_variable;
