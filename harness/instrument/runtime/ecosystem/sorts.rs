//! Sorts that std does for another crate, and those that the crate has just done itself.

use core::cmp::Ordering;

use super::Name;
use super::entries::AsEntry;
use crate::runtime::plain::MaybePlain;
use crate::slice::{ByComparator, ByKey, ByOrd, Stability, sort_with};
use crate::{Checked, Printer};

pub(super) const fn stability(is_stable: bool) -> Stability {
    if is_stable { Stability::Stable } else { Stability::Unstable }
}

#[inline]
#[track_caller]
pub fn sort<const STABLE: bool, T: Ord>(name: Name<STABLE>, values: &mut [T]) {
    sort_with(name.0, stability(STABLE), values, ByOrd, &AsEntry::print, |values, _| {
        if STABLE { values.sort() } else { values.sort_unstable() }
    });
}

#[inline]
#[track_caller]
pub fn sort_by<const STABLE: bool, T>(
    name: Name<STABLE>,
    values: &mut [T],
    f: impl FnMut(&T, &T) -> Ordering,
) {
    sort_with(name.0, stability(STABLE), values, ByComparator(f), &AsEntry::print, |values, f| {
        if STABLE { values.sort_by(&mut f.0) } else { values.sort_unstable_by(&mut f.0) }
    });
}

#[inline]
#[track_caller]
pub fn sort_by_key<const STABLE: bool, T, K: Ord>(
    name: Name<STABLE>,
    values: &mut [T],
    f: impl FnMut(&T) -> K,
) {
    sort_with(name.0, stability(STABLE), values, ByKey(f), &AsEntry::print, |values, f| {
        if STABLE { values.sort_by_key(&mut f.0) } else { values.sort_unstable_by_key(&mut f.0) }
    });
}

#[inline]
#[track_caller]
pub fn sort_by_cached_key<T, K: Ord>(values: &mut [T], f: impl FnMut(&T) -> K) {
    Checked::<_, AsEntry>::from_mut(values).sort_by_cached_key(f);
}

pub fn has_plain_keys<T, K>(_: &impl Fn(&T) -> K) -> bool {
    K::IS_PLAIN
}

#[inline]
#[track_caller]
pub fn after_sort<const STABLE: bool, T: Ord>(name: Name<STABLE>, values: &mut [T]) {
    sort_with(name.0, stability(STABLE), values, ByOrd, &AsEntry::print, |_, _| ());
}

#[inline]
#[track_caller]
pub fn after_sort_by<const STABLE: bool, T>(
    name: Name<STABLE>,
    values: &mut [T],
    f: impl Fn(&T, &T) -> Ordering,
) {
    sort_with(name.0, stability(STABLE), values, ByComparator(f), &AsEntry::print, |_, _| ());
}

#[inline]
#[track_caller]
pub fn after_sort_by_key<const STABLE: bool, T, K: Ord>(
    name: Name<STABLE>,
    values: &mut [T],
    f: impl Fn(&T) -> K,
) {
    sort_with(name.0, stability(STABLE), values, ByKey(f), &AsEntry::print, |_, _| ());
}
