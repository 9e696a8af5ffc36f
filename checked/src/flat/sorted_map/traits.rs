//! The map's standard traits.

use super::{IntoIter, Iter, IterMut, SortedMap};
use crate::flat::bulk;
use crate::flat::costs::cost;
use crate::flat::keys::Keys;
use crate::order::Order;
use alloc::collections::BTreeMap;
use core::hash::{Hash, Hasher};
use core::{borrow::Borrow, cmp::Ordering, fmt, mem, ops};

/// Of several entries whose keys tie, the last stays, as in a `BTreeMap`.
///
#[doc = cost!(bulk "O(n log n), or O(n) for sorted input")]
impl<K, V, O: Order<K>> FromIterator<(K, V)> for SortedMap<K, V, O> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut entries = bulk::sorted_entries::<K, V, O>("collect", entries);
        bulk::dedup::<_, K, O>("collect", &mut entries, |entry| &entry.0, mem::swap);
        let (keys, values) = entries.into_iter().unzip();
        Self { keys: Keys::collected(keys), values }
    }
}

/// As if each entry were inserted in turn: of keys that tie, the first stays, with the last value.
///
#[doc = cost!(bulk "O(m log m + n) for m new entries")]
impl<K, V, O: Order<K>> Extend<(K, V)> for SortedMap<K, V, O> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        let mut entries = bulk::sorted_entries::<K, V, O>("extend", entries);
        let take_value =
            |kept: &mut (K, V), later: &mut (K, V)| mem::swap(&mut kept.1, &mut later.1);
        bulk::dedup::<_, K, O>("extend", &mut entries, |entry| &entry.0, take_value);
        let plan = self.keys.plan("extend", entries.iter().map(|entry| &entry.0));
        self.apply(&plan, entries);
        self.keys.checks().built("extend");
    }
}

impl<'a, K: Copy, V: Copy, O: Order<K>> Extend<(&'a K, &'a V)> for SortedMap<K, V, O> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}

/// As `collect`, in the natural order.
impl<K: Ord, V, const N: usize> From<[(K, V); N]> for SortedMap<K, V> {
    #[track_caller]
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> From<BTreeMap<K, V>> for SortedMap<K, V> {
    #[track_caller]
    fn from(entries: BTreeMap<K, V>) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> From<crate::collections::BTreeMap<K, V>> for SortedMap<K, V> {
    #[track_caller]
    fn from(entries: crate::collections::BTreeMap<K, V>) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> From<SortedMap<K, V>> for crate::collections::BTreeMap<K, V> {
    #[track_caller]
    fn from(entries: SortedMap<K, V>) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> From<SortedMap<K, V>> for BTreeMap<K, V> {
    fn from(entries: SortedMap<K, V>) -> Self {
        Self::from_iter(entries)
    }
}

/// As [`SortedMap::get`], but panics if the key is absent.
impl<K: Borrow<Q>, Q: ?Sized, V, O: Order<K> + Order<Q>> ops::Index<&Q> for SortedMap<K, V, O> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K, V, O> IntoIterator for SortedMap<K, V, O> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter { keys: self.keys.into_items().into_iter(), values: self.values.into_iter() }
    }
}

impl<'a, K, V, O> IntoIterator for &'a SortedMap<K, V, O> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Iter<'a, K, V> {
        self.iter()
    }
}

impl<'a, K, V, O> IntoIterator for &'a mut SortedMap<K, V, O> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    fn into_iter(self) -> IterMut<'a, K, V> {
        self.iter_mut()
    }
}

impl<K, V, O> Default for SortedMap<K, V, O> {
    fn default() -> Self {
        Self::with_order()
    }
}

impl<K: Clone, V: Clone, O> Clone for SortedMap<K, V, O> {
    fn clone(&self) -> Self {
        Self { keys: self.keys.clone(), values: self.values.clone() }
    }
}

impl<K: fmt::Debug, V: fmt::Debug, O> fmt::Debug for SortedMap<K, V, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K: PartialEq, V: PartialEq, O> PartialEq for SortedMap<K, V, O> {
    fn eq(&self, other: &Self) -> bool {
        self.keys.items() == other.keys.items() && self.values == other.values
    }
}

impl<K: Eq, V: Eq, O> Eq for SortedMap<K, V, O> {}

/// Lexicographic over the entries, by their own `PartialOrd`.
impl<K: PartialOrd, V: PartialOrd, O> PartialOrd for SortedMap<K, V, O> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other)
    }
}

/// Lexicographic over the entries, by their own `Ord`.
impl<K: Ord, V: Ord, O> Ord for SortedMap<K, V, O> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

impl<K: Hash, V: Hash, O> Hash for SortedMap<K, V, O> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.keys.items().hash(state);
        self.values.hash(state);
    }
}
