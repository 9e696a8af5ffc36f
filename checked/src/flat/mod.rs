//! Sorted containers in one flat buffer.

mod algebra;
mod audit;
mod bulk;
mod costs;
mod error;
mod extract;
mod index;
mod keys;
mod owned;
mod queries;
mod search;
pub mod sorted_map;
pub mod sorted_set;
mod sorted_vec;
mod storage;
#[cfg(feature = "proptest")]
pub mod strategy;
mod table;
mod view;
#[cfg(feature = "quickcheck")]
mod with_quickcheck;
#[cfg(feature = "serde")]
mod with_serde;

pub use error::UnsortedError;
#[doc(inline)]
pub use sorted_map::SortedMap;
#[doc(inline)]
pub use sorted_set::SortedSet;
pub use sorted_vec::SortedVec;
pub use view::Sorted;

/// A guess, which only ever chooses between two ways to the same result. Tests on a key's type are
/// free in an optimized build, and cost more than a comparison in any other.
const IS_OPTIMIZED: bool = !cfg!(debug_assertions);

/// Has the compiler test for the other branch first, and lay it out first.
#[cold]
#[inline(always)]
fn unlikely() {}
