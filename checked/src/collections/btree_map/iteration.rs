//! Iteration over the map, with std's iterators.

use alloc::collections::btree_map::{
    IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Range, RangeMut, Values, ValuesMut,
};
use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::BTreeMap;
use crate::collections::checks::tree;
use crate::print::Opaque;

impl<K, V> BTreeMap<K, V> {
    /// Iterates, in order, over the entries whose keys lie in `range`.
    ///
    /// Panics, as std does, if the range starts after it ends, or excludes one value at both ends.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.range('b'..).eq([(&'b', &2)]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range<T, R>(&self, range: R) -> Range<'_, K, V>
    where
        T: Ord + ?Sized,
        K: Borrow<T> + Ord,
        R: RangeBounds<T>,
    {
        tree::range::<Opaque, _, _>("range", &self.inner, &range);
        self.inner.range(range)
    }

    /// Like [`range`](Self::range), with values that can be changed.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// map.range_mut('b'..).for_each(|(_, n)| *n = 0);
    /// assert!(map.values().eq(&[1, 0]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range_mut<T, R>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        T: Ord + ?Sized,
        K: Borrow<T> + Ord,
        R: RangeBounds<T>,
    {
        tree::range::<Opaque, _, _>("range_mut", &self.inner, &range);
        self.inner.range_mut(range)
    }

    /// Moves out the entries in `range` that `pred` accepts, as the result is iterated. It needs Rust 1.91.
    ///
    #[doc = cost!(audited "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(BTreeMap::extract_if(&mut map, .., |_, n| *n > 1).eq([('b', 2)]));
    /// ```
    #[cfg(rust_1_91)]
    #[clippy::msrv = "1.91"]
    #[inline]
    #[track_caller]
    pub fn extract_if<F, R>(
        &mut self,
        range: R,
        pred: F,
    ) -> alloc::collections::btree_map::ExtractIf<'_, K, V, R, F>
    where
        K: Ord,
        R: RangeBounds<K>,
        F: FnMut(&K, &mut V) -> bool,
    {
        tree::range::<Opaque, _, _>("extract_if", &self.inner, &range);
        self.inner.extract_if(range, pred)
    }

    /// Iterates over the entries, in order of key.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.iter().next(), Some((&'a', &1)));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, K, V> {
        self.inner.iter()
    }

    /// Like [`iter`](Self::iter), with values that can be changed.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.iter_mut().next(), Some((&'a', &mut 1)));
    /// ```
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        self.inner.iter_mut()
    }

    /// Iterates over the keys, in order.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.keys().eq(&['a', 'b']));
    /// ```
    #[inline]
    pub fn keys(&self) -> Keys<'_, K, V> {
        self.inner.keys()
    }

    /// Iterates over the values, in order of key.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.values().eq(&[1, 2]));
    /// ```
    #[inline]
    pub fn values(&self) -> Values<'_, K, V> {
        self.inner.values()
    }

    /// Like [`values`](Self::values), with values that can be changed.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// map.values_mut().for_each(|n| *n *= 10);
    /// assert_eq!(map[&'b'], 20);
    /// ```
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        self.inner.values_mut()
    }

    /// Gives up the keys, in order.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.into_keys().eq(['a', 'b']));
    /// ```
    #[inline]
    pub fn into_keys(self) -> IntoKeys<K, V> {
        self.inner.into_keys()
    }

    /// Gives up the values, in order of key.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.into_values().eq([1, 2]));
    /// ```
    #[inline]
    pub fn into_values(self) -> IntoValues<K, V> {
        self.inner.into_values()
    }
}

impl<K, V> IntoIterator for BTreeMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.inner.into_iter()
    }
}

impl<'a, K, V> IntoIterator for &'a BTreeMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.inner.iter()
    }
}

impl<'a, K, V> IntoIterator for &'a mut BTreeMap<K, V> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.inner.iter_mut()
    }
}
