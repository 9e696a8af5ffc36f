//! Searches that need no index.

use core::cmp::Ordering;

/// As `binary_search_by`, but always the first of several matches.
#[inline]
pub(super) fn first<'a, T>(
    items: &'a [T],
    mut compare: impl FnMut(&'a T) -> Ordering,
) -> Result<usize, usize> {
    // Never `Equal`, so the search ends at the boundary.
    let below = |item| if compare(item).is_lt() { Ordering::Less } else { Ordering::Greater };
    let (Ok(place) | Err(place)) = items.binary_search_by(below);
    if place < items.len() && compare(&items[place]).is_eq() { Ok(place) } else { Err(place) }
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
