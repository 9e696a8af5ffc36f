//! Sorted containers in one flat buffer.

mod error;
pub mod order;
mod set;
mod view;

pub use error::UnsortedError;
pub use set::SortedSet;
pub use view::Sorted;
