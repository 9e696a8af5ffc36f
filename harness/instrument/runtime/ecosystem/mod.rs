//! What the patched functions of rayon, itertools and indexmap call. See `catalogue.rs`.

mod entries;
mod merges;
mod selections;
mod sorts;

pub use entries::{Entry, search, sort_entries};
pub use merges::{Input, merge, merge_join};
pub use selections::{smallest, smallest_by};
pub use sorts::{after_sort, after_sort_by, after_sort_by_key, has_plain_keys};
pub use sorts::{sort, sort_by, sort_by_cached_key, sort_by_key};

/// A function's name, and whether that lacks the word `unstable`. As a constant, this spares the
/// compiler the other of std's two sorts.
pub struct Name<const STABLE: bool>(pub &'static str);
