//! The map, and its methods but for iteration.

use alloc::collections::btree_map::{Entry, OccupiedEntry};
use core::borrow::Borrow;

use crate::collections::checks::tree;
use crate::print::Opaque;

/// [`alloc::collections::BTreeMap`], with its keys' order checked.
///
/// The [module](crate::collections) says what the checks cost and what they report.
///
/// ```
/// use ordcheck::collections::BTreeMap;
///
/// let mut uses: BTreeMap<String, u32> = BTreeMap::new();
/// for word in "to be or not to be".split(' ') {
///     *uses.entry(word.to_owned()).or_default() += 1;
/// }
/// assert_eq!(uses["be"], 2);
/// ```
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct BTreeMap<K, V> {
    pub(super) inner: alloc::collections::BTreeMap<K, V>,
}

impl<K, V> BTreeMap<K, V> {
    /// Makes an empty map, without allocating.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// const NONE: BTreeMap<u8, u8> = BTreeMap::new();
    /// assert!(NONE.is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { inner: alloc::collections::BTreeMap::new() }
    }

    /// Counts the entries.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// assert_eq!(BTreeMap::from([('a', 1), ('a', 2)]).len(), 1);
    /// ```
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.inner.len()
    }

    /// Tells whether there are no entries.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// assert!(!BTreeMap::from([('a', 1)]).is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    /// Drops every entry.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// map.clear();
    /// assert!(map.is_empty());
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Finds the value under `key`.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.get(&'b'), Some(&2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get<Q>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("get", &self.inner, key);
        self.inner.get(key)
    }

    /// Finds the value under `key`, to change it.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.get_mut(&'b'), Some(&mut 2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("get_mut", &self.inner, key);
        self.inner.get_mut(key)
    }

    /// Finds the stored key that equals `key`, and its value.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.get_key_value(&'b'), Some((&'b', &2)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("get_key_value", &self.inner, key);
        self.inner.get_key_value(key)
    }

    /// Tells whether a stored key equals `key`.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.contains_key(&'b') && !map.contains_key(&'c'));
    /// ```
    #[inline]
    #[track_caller]
    pub fn contains_key<Q>(&self, key: &Q) -> bool
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("contains_key", &self.inner, key);
        self.inner.contains_key(key)
    }

    /// Moves out the value under `key`, and drops the stored key.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.remove(&'b'), Some(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn remove<Q>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("remove", &self.inner, key);
        self.inner.remove(key)
    }

    /// Moves out the stored key that equals `key`, and its value.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.remove_entry(&'b'), Some(('b', 2)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn remove_entry<Q>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("remove_entry", &self.inner, key);
        self.inner.remove_entry(key)
    }

    /// Puts `value` under `key`, and hands back the value that was there. A stored key stays.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.insert('b', 20), Some(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        K: Ord,
    {
        tree::store::<Opaque, _>("insert", &self.inner, &key);
        self.inner.insert(key, value)
    }

    /// Finds the place for `key`, filled or not. The entry is std's, and compares nothing more.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// *map.entry('c').or_insert(0) += 3;
    /// assert_eq!(map[&'c'], 3);
    /// ```
    #[inline]
    #[track_caller]
    pub fn entry(&mut self, key: K) -> Entry<'_, K, V>
    where
        K: Ord,
    {
        tree::store::<Opaque, _>("entry", &self.inner, &key);
        self.inner.entry(key)
    }

    /// Shows the least key and its value.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.first_key_value(), Some((&'a', &1)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn first_key_value(&self) -> Option<(&K, &V)>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("first_key_value", &self.inner);
        self.inner.first_key_value()
    }

    /// Finds the entry with the least key, to change or remove it.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.first_entry().map(|entry| entry.remove()), Some(1));
    /// ```
    #[inline]
    #[track_caller]
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("first_entry", &self.inner);
        self.inner.first_entry()
    }

    /// Moves out the least key and its value.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.pop_first(), Some(('a', 1)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_first(&mut self) -> Option<(K, V)>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("pop_first", &self.inner);
        self.inner.pop_first()
    }

    /// Shows the greatest key and its value.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.last_key_value(), Some((&'b', &2)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn last_key_value(&self) -> Option<(&K, &V)>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("last_key_value", &self.inner);
        self.inner.last_key_value()
    }

    /// Finds the entry with the greatest key, to change or remove it.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.last_entry().map(|entry| entry.remove()), Some(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("last_entry", &self.inner);
        self.inner.last_entry()
    }

    /// Moves out the greatest key and its value.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert_eq!(map.pop_last(), Some(('b', 2)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_last(&mut self) -> Option<(K, V)>
    where
        K: Ord,
    {
        tree::whole::<Opaque, _>("pop_last", &self.inner);
        self.inner.pop_last()
    }

    /// Drops the entries that `keep` rejects, asking in order of key.
    ///
    #[doc = cost!(audited under full "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// map.retain(|_, n| *n > 1);
    /// assert!(map.keys().eq(&['b']));
    /// ```
    #[inline]
    #[track_caller]
    pub fn retain<F>(&mut self, keep: F)
    where
        K: Ord,
        F: FnMut(&K, &mut V) -> bool,
    {
        tree::whole::<Opaque, _>("retain", &self.inner);
        self.inner.retain(keep);
    }

    /// Moves all of `other` into this map. Under a key that both have, `other`'s value wins.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// map.append(&mut BTreeMap::from([('b', 20)]));
    /// assert_eq!(map[&'b'], 20);
    /// ```
    #[inline]
    #[track_caller]
    pub fn append(&mut self, other: &mut Self)
    where
        K: Ord,
    {
        tree::pair::<Opaque, _>("append", &self.inner, &other.inner);
        self.inner.append(&mut other.inner);
    }

    /// Moves the entries from `key` upward into a new map.
    ///
    #[doc = cost!(audited "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeMap;
    /// let mut map = BTreeMap::from([('a', 1), ('b', 2)]);
    /// assert!(map.split_off(&'b').keys().eq(&['b']));
    /// ```
    #[inline]
    #[track_caller]
    pub fn split_off<Q>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::split::<Opaque, _, _>("split_off", &self.inner, key);
        self.inner.split_off(key).into()
    }
}
