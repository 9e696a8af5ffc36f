//! `std::collections`, with checks in [`BTreeSet`], [`BTreeMap`] and [`BinaryHeap`].
//!
//! Change the import and nothing else. The other collections are re-exported as they are, so a
//! mixed import keeps working:
//!
//! ```
//! use ordcheck::collections::{BTreeMap, BinaryHeap, VecDeque};
//!
//! let mut ages = BTreeMap::new();
//! *ages.entry("oak").or_insert(0) += 300;
//! let oldest: BinaryHeap<u32> = ages.into_values().collect();
//! assert_eq!(VecDeque::from(oldest.into_vec()), [300]);
//! ```
//!
//! Each of the three is std's type inside a `repr(transparent)` wrapper that holds nothing else.
//! To keep std's own types, put [`.checked()`](crate::CheckedExt) before a call instead.
//!
//! # Cost
//!
//! With checks compiled out, every method is std's. Otherwise a method that compares elements
//! may start with an *audit*, which makes O(n) comparisons: it tests neighbours (in a heap, parent
//! and child) both ways, the method's argument against each element, and every pair when there
//! are at most 64 elements. `full` audits on every call. `cached` does so until the call site has
//! spent its allowance, and from then on so rarely that audits cost a few percent. A method in which
//! std compares nothing, such as `first`, is audited under `full` alone. Integers, `char` and strings
//! cannot break an order, so they are never audited.
//!
//! # Faults
//!
//! | kind | what the audit saw |
//! |---|---|
//! | `comparator` | `Ord` breaks a law on two or three elements |
//! | `inconsistent-traits` | `Ord` disagrees with `PartialOrd`, `PartialEq` or the `Borrow` form of a look-up |
//! | `mutated-key` | the traits are sound on the elements as they are now, yet two are stored in the wrong order |
//!
//! An error panics at the caller's line, or is logged if `ORDCHECK_ON_FAULT=log`. With checks off,
//! such elements get what std gives them: unspecified results, and never undefined behaviour.
//!
//! # Differences from std
//!
//! The wrappers have every method and trait that is stable in your Rust, up to 1.95, and std's size,
//! variance, auto traits and drop check. Newer methods work through `Deref`, unchecked.
//!
//! - They are other types. Passing one by value needs `.into()`, which is free, and `==` cannot
//!   compare one with std's.
//! - Another crate's trait for std's type, such as rayon's `FromParallelIterator`, is not
//!   implemented for the wrapper. `Deref` reaches its methods that take a reference.
//! - `PeekMut` is std's own, so no shuffle seed acts when it is dropped.
//! - There is no allocator parameter, which is unstable in std.

#[macro_use]
mod wrapper;

pub mod binary_heap;
pub mod btree_map;
pub mod btree_set;
pub(crate) mod checks;
mod of_std;
#[cfg(feature = "proptest")]
mod with_proptest;
#[cfg(feature = "quickcheck")]
mod with_quickcheck;
#[cfg(feature = "serde")]
mod with_serde;

#[cfg(not(feature = "std"))]
#[doc(no_inline)]
pub use alloc::collections::*;
#[cfg(feature = "std")]
#[doc(no_inline)]
pub use std::collections::*;

pub use self::binary_heap::BinaryHeap;
pub use self::btree_map::BTreeMap;
pub use self::btree_set::BTreeSet;
