//! [`alloc::collections::btree_map`], with the checked [`BTreeMap`]. Every other item is std's own.

mod iteration;
mod map;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::btree_map::*;

pub use self::map::BTreeMap;
