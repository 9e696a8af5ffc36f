//! [`alloc::collections::btree_set`], with the checked [`BTreeSet`]. Every other item is std's own.

mod set;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::btree_set::*;

pub use self::set::BTreeSet;
