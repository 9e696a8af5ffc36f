//! Searches that need no index.

use crate::bisect;
use core::cmp::Ordering::{self, Greater, Less};

/// The number of `items` for which `compare` gives `Less`.
#[inline(always)]
pub(super) fn count_below<'a, T>(
    items: &'a [T],
    mut compare: impl FnMut(&'a T) -> Ordering,
) -> usize {
    // Never `Equal`, so the search ends at the boundary.
    let below = |item| if compare(item).is_lt() { Less } else { Greater };
    let (Ok(place) | Err(place)) = bisect::search_by(items, below);
    place
}

/// As `binary_search_by`, but always the first of several matches.
#[inline]
pub(super) fn first<'a, T>(
    items: &'a [T],
    mut compare: impl FnMut(&'a T) -> Ordering,
) -> Result<usize, usize> {
    let place = count_below(items, &mut compare);
    if place < items.len() && compare(&items[place]).is_eq() { Ok(place) } else { Err(place) }
}

/// As [`first`], unless `ANY_TIE` will do.
#[inline(always)]
pub(super) fn plain<T, const ANY_TIE: bool>(
    items: &[T],
    compare: impl Fn(&T) -> Ordering,
) -> Result<usize, usize> {
    if ANY_TIE { bisect::search_by(items, compare) } else { first(items, compare) }
}

/// As `partition_point`, in time logarithmic in the result instead of the length.
#[inline]
pub(super) fn gallop<T>(items: &[T], mut is_before: impl FnMut(&T) -> bool) -> usize {
    let (mut passed, mut step) = (0, 1);
    while step <= items.len() - passed && is_before(&items[passed + step - 1]) {
        passed += step;
        step = step.saturating_mul(2);
    }
    let unknown = (step - 1).min(items.len() - passed);
    passed + items[passed..passed + unknown].partition_point(is_before)
}
