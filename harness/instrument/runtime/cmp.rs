//! The functions of `std::cmp` in the facade. They have std's exact signatures.

use core::cmp::Ordering;

use super::extremes::is_plain;
use super::known::MaybeCopy;

/// No facade stands for `core`, so the calls of its functions are renamed.
pub mod renamed {
    pub use super::{max as mAx, max_by as mAx_by, max_by_key as mAx_by_key};
    pub use super::{min as mIn, min_by as mIn_by, min_by_key as mIn_by_key};
}

#[inline]
#[must_use]
#[track_caller]
pub fn min<T: Ord>(v1: T, v2: T) -> T {
    if const { is_plain::<T>() } { v1.min(v2) } else { crate::cmp::min(v1, v2) }
}

/// Only a comparator that can be copied can be asked twice.
#[inline]
#[must_use]
#[track_caller]
pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(v1: T, v2: T, compare: F) -> T {
    if const { F::IS_COPY } {
        return crate::cmp::min_by(v1, v2, |a, b| compare.copy()(a, b));
    }
    core::cmp::min_by(v1, v2, compare)
}

#[inline]
#[must_use]
#[track_caller]
pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(v1: T, v2: T, f: F) -> T {
    if const { is_plain::<K>() } {
        return core::cmp::min_by_key(v1, v2, f);
    }
    crate::cmp::min_by_key(v1, v2, f)
}

#[inline]
#[must_use]
#[track_caller]
pub fn max<T: Ord>(v1: T, v2: T) -> T {
    if const { is_plain::<T>() } { v1.max(v2) } else { crate::cmp::max(v1, v2) }
}

/// Only a comparator that can be copied can be asked twice.
#[inline]
#[must_use]
#[track_caller]
pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(v1: T, v2: T, compare: F) -> T {
    if const { F::IS_COPY } {
        return crate::cmp::max_by(v1, v2, |a, b| compare.copy()(a, b));
    }
    core::cmp::max_by(v1, v2, compare)
}

#[inline]
#[must_use]
#[track_caller]
pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(v1: T, v2: T, f: F) -> T {
    if const { is_plain::<K>() } {
        return core::cmp::max_by_key(v1, v2, f);
    }
    crate::cmp::max_by_key(v1, v2, f)
}
