//! The checks of the three collections, as functions over std's own types.
//!
//! They keep no state in the collection, so the instrumenter calls them on unmodified code too.

pub(crate) mod bulk;
pub(crate) mod heap;
mod heap_shuffle;
mod held;
pub(crate) mod saving;
pub(crate) mod tree;
