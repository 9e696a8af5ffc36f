//! `BTreeMap`.

use core::borrow::Borrow;
use core::ops::{Index, RangeBounds};

use ordcheck_runtime::runtime::trees;

use crate::real::collections::btree_map::{self as real, Entry, OccupiedEntry};

tree!(BTreeMap<K, V> of (K, V), by collect_map and extend_map);

impl<K, V> BTreeMap<K, V> {
    forward! {
        [iter](&self)() -> real::Iter<'_, K, V>;
        [iter_mut](&mut self)() -> real::IterMut<'_, K, V>;
        [keys](&self)() -> real::Keys<'_, K, V>;
        [values](&self)() -> real::Values<'_, K, V>;
        [values_mut](&mut self)() -> real::ValuesMut<'_, K, V>;
        [into_keys](self)() -> real::IntoKeys<K, V>;
        [into_values](self)() -> real::IntoValues<K, V>;
    }

    look_ups! {
        K;
        get(&self) -> Option<&V>;
        get_mut(&mut self) -> Option<&mut V>;
        get_key_value(&self) -> Option<(&K, &V)>;
        contains_key(&self) -> bool;
        remove(&mut self) -> Option<V>;
        remove_entry(&mut self) -> Option<(K, V)>;
    }

    checked! {
        [insert](&mut self)(key: K, value: V) -> Option<V> where [K: Ord] after store(&key);
        [entry](&mut self)(key: K) -> Entry<'_, K, V> where [K: Ord] after store(&key);
        [first_key_value](&self)() -> Option<(&K, &V)> where [K: Ord] after whole();
        [last_key_value](&self)() -> Option<(&K, &V)> where [K: Ord] after whole();
        [first_entry](&mut self)() -> Option<OccupiedEntry<'_, K, V>> where [K: Ord] after whole();
        [last_entry](&mut self)() -> Option<OccupiedEntry<'_, K, V>> where [K: Ord] after whole();
        [pop_first](&mut self)() -> Option<(K, V)> where [K: Ord] after whole();
        [pop_last](&mut self)() -> Option<(K, V)> where [K: Ord] after whole();
        [retain<F>](&mut self)(keep: F) where [K: Ord, F: FnMut(&K, &mut V) -> bool] after whole();
        [range<T, R>](&self)(range: R) -> real::Range<'_, K, V>
            where [T: Ord + ?Sized, K: Borrow<T> + Ord, R: RangeBounds<T>] after range(&range);
        [range_mut<T, R>](&mut self)(range: R) -> real::RangeMut<'_, K, V>
            where [T: Ord + ?Sized, K: Borrow<T> + Ord, R: RangeBounds<T>] after range(&range);
        #[cfg(since_1_91)]
        [extract_if<F, R>](&mut self)(range: R, pred: F) -> real::ExtractIf<'_, K, V, R, F>
            where [K: Ord, R: RangeBounds<K>, F: FnMut(&K, &mut V) -> bool] after range(&range);
    }
}

impl<'a, K: Ord + Copy, V: Copy> Extend<(&'a K, &'a V)> for BTreeMap<K, V> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}

impl<K: Borrow<Q> + Ord, Q: Ord + ?Sized, V> Index<&Q> for BTreeMap<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        trees::lookup("index", &self.base, key);
        &self.base[key]
    }
}

into_iterator! {
    ['a, K, V] &'a BTreeMap<K, V> => real::Iter<'a, K, V>, (&'a K, &'a V), by iter;
    ['a, K, V] &'a mut BTreeMap<K, V> => real::IterMut<'a, K, V>, (&'a K, &'a mut V), by iter_mut;
}
