//! Extremes of iterators that may have their own version of the method, which must still run.
//! The checks then see only what passes through the caller's closure.

use core::cmp::Ordering;

use super::known::MaybeCopy;
use super::plain::MaybePlain;
use crate::extremes::{InOrder, Pick, Watch, chain, expected_len, is_due, total_order};
use crate::slice::{ByComparator, ByOrd, Rule};
use crate::{Opaque, Printer};

pub(super) const fn is_plain<T>() -> bool {
    T::IS_PLAIN
}

/// Nothing can tell whether a type overrides a method, so only the iterators of these crates are
/// taken not to. The library knows of std's own overrides.
pub(super) const fn may_override<I>() -> bool {
    const KNOWN: [&str; 7] =
        ["&mut ", "core::", "alloc::", "std::", "hashbrown::", "indexmap::", "itertools::"];
    let name = core::any::type_name::<I>().as_bytes();
    let (mut known, mut at) = (0, 0);
    while known < KNOWN.len() && at < KNOWN[known].len() {
        let is_same = at < name.len() && name[at] == KNOWN[known].as_bytes()[at];
        (known, at) = if is_same { (known, at + 1) } else { (known + 1, 0) };
    }
    known == KNOWN.len()
}

#[inline]
#[track_caller]
pub(super) fn by<I: Iterator, F: FnMut(&I::Item, &I::Item) -> Ordering>(
    operation: &'static str,
    pick: Pick,
    items: I,
    compare: F,
) -> Option<I::Item> {
    fn call<I: Iterator>(
        pick: Pick,
        items: I,
        compare: impl FnMut(&I::Item, &I::Item) -> Ordering,
    ) -> Option<I::Item> {
        match pick {
            Pick::Least => items.min_by(compare),
            Pick::Greatest => items.max_by(compare),
        }
    }

    let len = expected_len(&items);
    if !is_due::<F>(|| len) {
        return call(pick, items, compare);
    }
    let mut watch = Watch::new(operation, len, ByComparator(compare), &Opaque::print, total_order);
    let mut is_leader_first = true;
    pick.prefers_next(&true, &false, |first, _| {
        is_leader_first = *first;
        Ordering::Equal
    });
    let winner = call(pick, items, |a, b| {
        let answer = watch.rule.compare(a, b);
        let (leader, next) = if is_leader_first { (a, b) } else { (b, a) };
        overhear(&mut watch, leader, next, pick.prefers_next(a, b, |_, _| answer));
        answer
    });
    watch.finish_batch(None);
    winner
}

#[inline]
#[track_caller]
pub(super) fn by_key<I: Iterator, K: Ord>(
    operation: &'static str,
    pick: Pick,
    items: I,
    mut key: impl FnMut(&I::Item) -> K,
) -> Option<I::Item> {
    let len = expected_len(&items);
    let mut watch = None;
    if K::IS_COPY && is_due::<K>(|| len) {
        watch = Some(Watch::new(operation, len, ByOrd, &Opaque::print, total_order));
    }
    let key = |item: &I::Item| {
        let key = key(item);
        if let Some(watch) = &mut watch {
            watch.add(key.copy());
        }
        key
    };
    let winner = match pick {
        Pick::Least => items.min_by_key(key),
        Pick::Greatest => items.max_by_key(key),
    };
    if let Some(watch) = &mut watch {
        watch.finish_batch(None);
    }
    winner
}

#[inline]
#[track_caller]
pub(super) fn is_sorted_by<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool>(
    items: I,
    compare: F,
) -> bool {
    let len = expected_len(&items);
    if !is_due::<F>(|| len) {
        return items.is_sorted_by(compare);
    }
    let rule = InOrder::<_, false>(compare);
    let mut watch = Watch::new("is_sorted_by", len, rule, &Opaque::print, chain);
    let is_sorted = items.is_sorted_by(|last, next| {
        let is_in_order = (watch.rule.0)(last, next);
        if is_in_order {
            overhear(&mut watch, last, next, true);
        }
        is_in_order
    });
    watch.finish_batch(None);
    is_sorted
}

fn overhear<T, R: Rule<T>>(watch: &mut Watch<'_, T, R>, leader: &T, next: &T, next_wins: bool) {
    if !T::IS_COPY {
        return watch.meet(leader, next, next_wins);
    }
    if !watch.has_begun() {
        watch.add(leader.copy());
    }
    watch.add(next.copy());
}
