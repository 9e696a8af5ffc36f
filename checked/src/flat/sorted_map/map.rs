//! The map, and the methods that leave its keys alone.

use super::{Iter, IterMut};
use crate::flat::costs::cost;
use crate::flat::keys::Keys;
use crate::flat::{Sorted, UnsortedError};
use crate::order::{Natural, Order};
use alloc::{vec, vec::Vec};
use core::{borrow::Borrow, ops::RangeBounds, slice};

/// A map in two buffers, sorted keys and their values, with `BTreeMap`'s methods, rank and select.
///
/// A search reads only keys. Indexes, the [order](crate::order) `O`, checks and the cost of a single
/// change are as for [`SortedSet`](crate::SortedSet).
///
/// ```
/// let mut widths = ordcheck::SortedMap::from([("eax", 32), ("ax", 16)]);
/// *widths.entry("al").or_default() += 8;
/// assert_eq!(widths["ax"], 16);
/// assert!(widths.keys().eq(&["al", "ax", "eax"]));
/// ```
pub struct SortedMap<K, V, O = Natural> {
    pub(super) keys: Keys<Vec<K>, O, true>,
    /// As long as `keys` whenever the user's code runs.
    pub(super) values: Vec<V>,
}

impl<K, V> SortedMap<K, V> {
    /// An empty map in the natural order. For another order, see [`with_order`](Self::with_order).
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::<u8, char>::new().is_empty());
    /// ```
    pub const fn new() -> Self {
        Self::with_order()
    }

    /// An empty map in the natural order, with room for `capacity` entries.
    ///
    #[doc = cost!(allocates "two allocations")]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::<u8, char>::with_capacity(9).capacity() >= 9);
    /// ```
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            keys: Keys::from_proved(Vec::with_capacity(capacity)),
            values: Vec::with_capacity(capacity),
        }
    }
}

impl<K, V, O> SortedMap<K, V, O> {
    /// An empty map in the order `O`.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::<u8, char, ordcheck::order::Reversed>::with_order();
    /// map.extend([(1, 'a'), (2, 'b')]);
    /// assert!(map.keys().eq(&[2, 1]));
    /// ```
    pub const fn with_order() -> Self {
        Self { keys: Keys::from_proved(Vec::new()), values: Vec::new() }
    }

    /// Takes entries that are already in order, without sorting them.
    ///
    #[doc = cost!(prove)]
    ///
    /// # Errors
    ///
    /// The index of the first key that does not sort strictly after the one before it.
    ///
    /// ```
    /// let error = ordcheck::SortedMap::<u8, char>::from_sorted(vec![(1, 'a'), (1, 'b')]).unwrap_err();
    /// assert_eq!((error.index(), error.is_duplicate()), (1, true));
    /// ```
    #[track_caller]
    pub fn from_sorted(entries: Vec<(K, V)>) -> Result<Self, UnsortedError>
    where
        O: Order<K>,
    {
        let (keys, values) = entries.into_iter().unzip();
        Ok(Self { keys: Keys::prove("from_sorted", keys)?, values })
    }

    /// The number of entries.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a')]).len(), 1);
    /// ```
    pub const fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there are no entries.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert!(!ordcheck::SortedMap::from([(1, 'a')]).is_empty());
    /// ```
    pub const fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// How many entries fit before a buffer must grow. Removing entries may lower it.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::from([(1, 'a')]).capacity() >= 1);
    /// ```
    pub fn capacity(&self) -> usize {
        self.keys.items().capacity().min(self.values.capacity())
    }

    /// Whether a key ties with `key`.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::from([(1, 'a')]).contains_key(&1));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn contains_key<Q: ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.keys.contains("contains_key", key)
    }

    /// The value of `key`.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// let map = ordcheck::SortedMap::from([("eax".to_string(), 32)]);
    /// assert_eq!((map.get("eax"), map.get("rax")), (Some(&32), None));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn get<Q: ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        match self.keys.search("get", key) {
            Ok(place) => self.values.get(place),
            Err(_) => None,
        }
    }

    /// The value of `key`, to change. The index stays.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// *map.get_mut(&1).unwrap() = 'b';
    /// assert_eq!(map[&1], 'b');
    /// ```
    #[inline]
    #[track_caller]
    pub fn get_mut<Q: ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.values.get_mut(self.keys.search("get_mut", key).ok()?)
    }

    /// The stored key that ties with `key`, and its value.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a')]).get_key_value(&1), Some((&1, &'a')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get_key_value<Q: ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.select(self.keys.search("get_key_value", key).ok()?)
    }

    /// The number of keys that sort before `key`, whether or not it is present.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(10, 'a'), (20, 'b')]).rank(&15), 1);
    /// ```
    #[inline]
    #[track_caller]
    pub fn rank<Q: ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.keys.rank("rank", key)
    }

    /// The entry that has `rank` entries before it, or `None` past the end.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(10, 'a'), (20, 'b')]).select(1), Some((&20, &'b')));
    /// ```
    pub fn select(&self, rank: usize) -> Option<(&K, &V)> {
        self.keys.items().get(rank).zip(self.values.get(rank))
    }

    /// The first entry in the order.
    ///
    #[doc = cost!(ends "O(1)")]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).first_key_value(), Some((&1, &'a')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn first_key_value(&self) -> Option<(&K, &V)>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("first_key_value");
        self.select(0)
    }

    /// The last entry in the order.
    ///
    #[doc = cost!(ends "O(1)")]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).last_key_value(), Some((&2, &'b')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn last_key_value(&self) -> Option<(&K, &V)>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("last_key_value");
        self.select(self.len().checked_sub(1)?)
    }

    /// Iterates over the entries within `range`, whose bounds are read in the map's order.
    ///
    #[doc = cost!(search)]
    ///
    /// # Panics
    ///
    /// If the map has entries and the range starts after its end, or excludes one key at both ends.
    ///
    /// ```
    /// let map = ordcheck::SortedMap::from([(10, 'a'), (20, 'b')]);
    /// assert_eq!(map.range(..=15).next_back(), Some((&10, &'a')));
    /// ```
    #[track_caller]
    pub fn range<Q: ?Sized, R: RangeBounds<Q>>(&self, range: R) -> Iter<'_, K, V>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        let places = self.keys.range("range", range);
        Iter { keys: self.keys.items()[places.clone()].iter(), values: self.values[places].iter() }
    }

    /// As [`range`](Self::range), with values to change.
    ///
    #[doc = cost!(search)]
    ///
    /// # Panics
    ///
    /// As `range` does.
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(10, 1), (20, 1)]);
    /// map.range_mut(15..).for_each(|(_, count)| *count += 1);
    /// assert!(map.values().eq(&[1, 2]));
    /// ```
    #[track_caller]
    pub fn range_mut<Q: ?Sized, R: RangeBounds<Q>>(&mut self, range: R) -> IterMut<'_, K, V>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        let places = self.keys.range("range_mut", range);
        IterMut {
            keys: self.keys.items()[places.clone()].iter(),
            values: self.values[places].iter_mut(),
        }
    }

    /// Iterates over the entries in order.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).iter().eq([(&1, &'a'), (&2, &'b')]));
    /// ```
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter { keys: self.keys(), values: self.values() }
    }

    /// Iterates over the entries in order, with values to change.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(3, 1)]);
    /// map.iter_mut().for_each(|(key, value)| *value += key);
    /// assert_eq!(map[&3], 4);
    /// ```
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut { keys: self.keys.items().iter(), values: self.values.iter_mut() }
    }

    /// Iterates over the keys in order.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).keys().as_slice(), [1, 2]);
    /// ```
    pub fn keys(&self) -> slice::Iter<'_, K> {
        self.keys.items().iter()
    }

    /// A view of the keys that keeps the proof of their order, for set algebra.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let old = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// let new = ordcheck::SortedMap::from([(2, 'c')]);
    /// assert!(old.sorted_keys().difference(&new.sorted_keys()).eq(&[1]));
    /// ```
    pub const fn sorted_keys(&self) -> Sorted<'_, K, O> {
        Sorted::from_proved(self.keys.items().as_slice())
    }

    /// Iterates over the values in the order of their keys.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).values().as_slice(), ['a', 'b']);
    /// ```
    pub fn values(&self) -> slice::Iter<'_, V> {
        self.values.iter()
    }

    /// Iterates over the values in the order of their keys, to change them.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// map.values_mut().for_each(char::make_ascii_uppercase);
    /// assert_eq!(map[&1], 'A');
    /// ```
    pub fn values_mut(&mut self) -> slice::IterMut<'_, V> {
        self.values.iter_mut()
    }

    /// Drops the values, and iterates over the keys in order.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).into_keys().eq([1, 2]));
    /// ```
    pub fn into_keys(self) -> vec::IntoIter<K> {
        self.keys.into_items().into_iter()
    }

    /// Drops the keys, and iterates over the values in their order.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// assert!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).into_values().eq(['a', 'b']));
    /// ```
    pub fn into_values(self) -> vec::IntoIter<V> {
        self.values.into_iter()
    }
}
