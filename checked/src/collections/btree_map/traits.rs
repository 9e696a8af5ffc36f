//! The map's conversions and indexing.

use core::borrow::Borrow;
use core::ops::Index;

use super::BTreeMap;
use crate::collections::checks::{bulk, tree};
use crate::print::Opaque;

wraps_std!(BTreeMap<K, V>);

/// Takes O(n log n) time. Checked as a sort of the keys is.
impl<K: Ord, V> FromIterator<(K, V)> for BTreeMap<K, V> {
    #[inline]
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        bulk::collect_map::<Opaque, _, _>("collect", entries).into()
    }
}

/// Takes O(n log n) time. Checked as a sort of the keys is.
impl<K: Ord, V, const N: usize> From<[(K, V); N]> for BTreeMap<K, V> {
    #[inline]
    #[track_caller]
    fn from(entries: [(K, V); N]) -> Self {
        bulk::map_from_array::<Opaque, _, _, N>(entries).into()
    }
}

/// Costs and checks as an [`insert`](BTreeMap::insert) of each entry.
impl<K: Ord, V> Extend<(K, V)> for BTreeMap<K, V> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        bulk::extend_map::<Opaque, _, _>(&mut self.inner, entries);
    }
}

impl<'a, K: Ord + Copy, V: Copy> Extend<(&'a K, &'a V)> for BTreeMap<K, V> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(key, value)| (*key, *value)));
    }
}

/// Costs and checks as [`get`](BTreeMap::get). Panics, as std does, if the key is absent.
impl<K: Borrow<Q> + Ord, Q: Ord + ?Sized, V> Index<&Q> for BTreeMap<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        tree::lookup::<Opaque, _, _>("index", &self.inner, key);
        &self.inner[key]
    }
}
