//! Building and extending `BTreeSet` and `BTreeMap`.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::tree;
use crate::check::{Answers, Audit, Usage};
use crate::primitive::is_primitive;
use crate::print::Printer;
use crate::settings::{CHECKS_COMPILED_IN, Mode};
use crate::site;
use crate::slice::{Rule, Stability, sort_with};

#[inline(always)]
#[track_caller]
pub(crate) fn collect_set<P: Printer<T>, T: Ord>(
    operation: &'static str,
    elements: impl IntoIterator<Item = T>,
) -> BTreeSet<T> {
    if !CHECKS_COMPILED_IN {
        return BTreeSet::from_iter(elements);
    }
    let mut elements = Vec::from_iter(elements);
    presort::<P, T, T>(operation, &mut elements, |element| element, <[T]>::sort);
    BTreeSet::from_iter(elements)
}

#[inline(always)]
#[track_caller]
pub(crate) fn set_from_array<P: Printer<T>, T: Ord, const N: usize>(
    mut elements: [T; N],
) -> BTreeSet<T> {
    if CHECKS_COMPILED_IN {
        presort::<P, T, T>("from", &mut elements, |element| element, <[T]>::sort);
    }
    BTreeSet::from(elements)
}

#[inline(always)]
#[track_caller]
pub(crate) fn collect_map<P: Printer<K>, K: Ord, V>(
    operation: &'static str,
    entries: impl IntoIterator<Item = (K, V)>,
) -> BTreeMap<K, V> {
    if !CHECKS_COMPILED_IN {
        return BTreeMap::from_iter(entries);
    }
    let mut entries = Vec::from_iter(entries);
    presort::<P, _, K>(operation, &mut entries, |entry| &entry.0, sort_entries);
    BTreeMap::from_iter(entries)
}

#[inline(always)]
#[track_caller]
pub(crate) fn map_from_array<P: Printer<K>, K: Ord, V, const N: usize>(
    mut entries: [(K, V); N],
) -> BTreeMap<K, V> {
    if CHECKS_COMPILED_IN {
        presort::<P, _, K>("from", &mut entries, |entry| &entry.0, sort_entries);
    }
    BTreeMap::from(entries)
}

#[inline(always)]
#[track_caller]
pub(crate) fn extend_set<P: Printer<T>, T: Ord>(
    set: &mut BTreeSet<T>,
    elements: impl IntoIterator<Item = T>,
) {
    if !CHECKS_COMPILED_IN {
        return set.extend(elements);
    }
    for element in elements {
        tree::store::<P, _>("extend", set, &element);
        set.insert(element);
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn extend_map<P: Printer<K>, K: Ord, V>(
    map: &mut BTreeMap<K, V>,
    entries: impl IntoIterator<Item = (K, V)>,
) {
    if !CHECKS_COMPILED_IN {
        return map.extend(entries);
    }
    for (key, value) in entries {
        tree::store::<P, _>("extend", map, &key);
        map.insert(key, value);
    }
}

fn sort_entries<K: Ord, V>(entries: &mut [(K, V)]) {
    entries.sort_by(|a, b| K::cmp(&a.0, &b.0));
}

/// Makes, checked, the stable sort with which std starts. std's own then finds one run.
#[track_caller]
fn presort<P: Printer<K>, E, K: Ord>(
    operation: &'static str,
    entries: &mut [E],
    key: impl Fn(&E) -> &K + Copy,
    sort: impl FnOnce(&mut [E]),
) {
    if is_primitive::<K>() || site::mode() == Mode::Off {
        if !site::is_quiet(entries.len()) {
            site::idle_visit(operation, entries.len());
        }
        return;
    }
    let print = |entry: &E| P::print(key(entry));
    sort_with(operation, Stability::Stable, entries, ByUniqueKey(key), &print, |entries, _| {
        sort(entries)
    });
}

/// The order of a key inside each entry, where only one of a tie is meant to stay.
struct ByUniqueKey<F>(F);

impl<E, K: Ord, F: Fn(&E) -> &K> Rule<E> for ByUniqueKey<F> {
    const HAS_TRAITS: bool = true;
    const USAGE: Usage = Usage::Unique;

    #[inline(always)]
    fn compare(&mut self, a: &E, b: &E) -> Ordering {
        K::cmp(self.0(a), self.0(b))
    }

    #[inline(always)]
    fn answers(&mut self, a: &E, b: &E, audit: &Audit) -> Option<Answers> {
        Some(Answers::of(self.0(a), self.0(b), audit))
    }
}
