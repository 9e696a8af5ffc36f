//! [`alloc::collections::btree_set`], with the checked [`BTreeSet`]. Every other item is std's own.
//!
//! ```
//! use ordcheck::collections::btree_set::{BTreeSet, IntoIter};
//!
//! let ascending: IntoIter<u8> = BTreeSet::from([9, 7]).into_iter();
//! assert!(ascending.eq([7, 9]));
//! ```

mod set;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::btree_set::*;

pub use self::set::BTreeSet;
