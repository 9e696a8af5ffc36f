//! `min`, `max`, `clamp` and `is_sorted`, with checks.
//!
//! An iterator gives each item once. So an audited call holds on to the items that have lost, if
//! nobody can tell, and tests the order on them. Other items are tested as the pairs that meet.

mod examine;
mod fold;
mod iterator;
mod known;
mod watch;

pub(crate) use examine::{audit_few, is_due};
#[cfg(ordcheck_runtime)]
pub(crate) use examine::{chain, total_order};
#[cfg(ordcheck_runtime)]
pub(crate) use fold::{InOrder, Pick, expected_len};
pub use iterator::{CheckedIter, CheckedIteratorExt, OpaqueExtremes};
#[cfg(ordcheck_runtime)]
pub(crate) use known::{Ahead, Item};
#[cfg(ordcheck_runtime)]
pub(crate) use watch::Watch;
