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
mod window;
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

use crate::bisect::unlikely;
use crate::primitive::IS_OPTIMIZED;
