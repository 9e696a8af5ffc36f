//! `.checked()` and `.checked_mut()`: std's searches, sorts and selections, with checks.

mod rule;
mod scans;
mod search;
mod search_audit;
mod select;
mod sequence;
mod sort;
mod sort_audit;

pub(crate) use rule::{ByComparator, ByKey, ByOrd, Rule};
pub(crate) use sort::{Stability, sort_with};
pub(crate) use sort_audit::{Arrangement, Print, audit, shuffle_ties};
