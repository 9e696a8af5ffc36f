//! [`alloc::collections::btree_map`], with the checked [`BTreeMap`]. Every other item is std's own.
//!
//! ```
//! use ordcheck::collections::btree_map::{BTreeMap, Entry};
//!
//! let mut map = BTreeMap::from([('a', 1)]);
//! assert!(matches!(map.entry('a'), Entry::Occupied(_)));
//! ```

mod iteration;
mod map;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::btree_map::*;

pub use self::map::BTreeMap;
