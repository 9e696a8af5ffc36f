//! `std::cmp`, with checks on `min`, `max` and their forms. Change the import to use it.
//!
//! With checks off, each function is the std call. With them on, a site's first calls and a sample
//! of the later ones also test the order on the arguments; under `full`, every call does. Integers,
//! characters and strings in their own order need no check.
//!
//! A function panics with a `comparator` report if the order breaks a law on its arguments, or an
//! `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`.
//!
//! ```
//! use ordcheck::cmp::{self, Reverse};
//!
//! assert_eq!(cmp::max(Reverse(1), Reverse(2)), Reverse(1));
//! ```

#[doc(no_inline)]
pub use core::cmp::{Eq, Ord, Ordering, PartialEq, PartialOrd, Reverse};

use crate::extremes::{audit_few, is_due};
use crate::print::{Opaque, Printer};
use crate::slice::{ByComparator, ByKey, ByOrd};

/// [`core::cmp::min`] and [`Ord::min`], checked.
///
/// ```
/// assert_eq!(ordcheck::cmp::min((1, 'b'), (2, 'a')).0, 1);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn min<T: Ord>(v1: T, v2: T) -> T {
    if is_due::<T>(|| 2) {
        audit_few("min", &[&v1, &v2], ByOrd, &Opaque::print);
    }
    Ord::min(v1, v2)
}

/// [`core::cmp::min_by`], checked. Unlike std's, it may call `compare` more than once.
///
/// ```
/// assert_eq!(ordcheck::cmp::min_by(0.5, 0.1, f64::total_cmp), 0.1);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn min_by<T, F: FnMut(&T, &T) -> Ordering>(v1: T, v2: T, mut compare: F) -> T {
    if is_due::<F>(|| 2) {
        audit_few("min_by", &[&v1, &v2], ByComparator(&mut compare), &Opaque::print);
    }
    core::cmp::min_by(v1, v2, compare)
}

/// [`core::cmp::min_by_key`], checked.
///
/// ```
/// assert_eq!(ordcheck::cmp::min_by_key(-2i8, 1, |n| n.abs()), 1);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(v1: T, v2: T, mut f: F) -> T {
    if is_due::<K>(|| 2) {
        audit_few("min_by_key", &[&v1, &v2], ByKey(&mut f), &Opaque::print);
    }
    core::cmp::min_by_key(v1, v2, f)
}

/// [`core::cmp::max`] and [`Ord::max`], checked.
///
/// ```
/// assert_eq!(ordcheck::cmp::max((1, 'b'), (2, 'a')).0, 2);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn max<T: Ord>(v1: T, v2: T) -> T {
    if is_due::<T>(|| 2) {
        audit_few("max", &[&v1, &v2], ByOrd, &Opaque::print);
    }
    Ord::max(v1, v2)
}

/// [`core::cmp::max_by`], checked. Unlike std's, it may call `compare` more than once.
///
/// ```
/// assert_eq!(ordcheck::cmp::max_by(0.5, 0.1, f64::total_cmp), 0.5);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn max_by<T, F: FnMut(&T, &T) -> Ordering>(v1: T, v2: T, mut compare: F) -> T {
    if is_due::<F>(|| 2) {
        audit_few("max_by", &[&v1, &v2], ByComparator(&mut compare), &Opaque::print);
    }
    core::cmp::max_by(v1, v2, compare)
}

/// [`core::cmp::max_by_key`], checked.
///
/// ```
/// assert_eq!(ordcheck::cmp::max_by_key(-2i8, 1, |n| n.abs()), -2);
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(v1: T, v2: T, mut f: F) -> T {
    if is_due::<K>(|| 2) {
        audit_few("max_by_key", &[&v1, &v2], ByKey(&mut f), &Opaque::print);
    }
    core::cmp::max_by_key(v1, v2, f)
}

/// [`Ord::clamp`], checked. Like std's, it panics if `min > max`.
///
/// ```
/// assert_eq!(ordcheck::cmp::clamp((9, 0), (1, 0), (5, 0)), (5, 0));
/// ```
#[inline(always)]
#[must_use]
#[track_caller]
pub fn clamp<T: Ord>(value: T, min: T, max: T) -> T {
    if is_due::<T>(|| 3) {
        audit_few("clamp", &[&value, &min, &max], ByOrd, &Opaque::print);
    }
    Ord::clamp(value, min, max)
}
