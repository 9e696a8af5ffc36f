//! The methods that add or remove keys.

use super::{Entry, OccupiedEntry, SortedMap, VacantEntry};
use crate::flat::costs::cost;
use crate::flat::extract;
use crate::flat::keys::Keys;
use crate::flat::storage::{self, Storage};
use crate::order::Order;
use alloc::vec::Vec;
use core::{borrow::Borrow, mem, ops::RangeBounds};

impl<K, V, O> SortedMap<K, V, O> {
    /// Sets the value of `key`, and returns the old one. A stored key that ties with `key` stays.
    ///
    #[doc = cost!(insert)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::new();
    /// assert_eq!((map.insert(1, 'a'), map.insert(1, 'b')), (None, Some('a')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        O: Order<K>,
    {
        match self.keys.place("insert", &key) {
            Ok(place) => Some(mem::replace(&mut self.values[place], value)),
            Err(place) => {
                self.insert_at(place, key, value);
                None
            }
        }
    }

    /// The place of `key`, to read, fill or empty with no further search.
    ///
    #[doc = cost!(search)]
    /// The key is checked against its neighbours on every call.
    ///
    /// ```
    /// let mut counts = ordcheck::SortedMap::new();
    /// "abb".chars().for_each(|letter| *counts.entry(letter).or_insert(0) += 1);
    /// assert_eq!(counts[&'b'], 2);
    /// ```
    #[inline]
    #[track_caller]
    pub fn entry(&mut self, key: K) -> Entry<'_, K, V, O>
    where
        O: Order<K>,
    {
        match self.keys.place("entry", &key) {
            Ok(place) => Entry::Occupied(OccupiedEntry { map: self, place }),
            Err(place) => Entry::Vacant(VacantEntry { map: self, place, key }),
        }
    }

    /// The first entry, to change or remove.
    ///
    #[doc = cost!(ends "O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// assert_eq!(map.first_entry().unwrap().remove(), 'a');
    /// ```
    #[inline]
    #[track_caller]
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V, O>>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("first_entry");
        (!self.is_empty()).then_some(OccupiedEntry { map: self, place: 0 })
    }

    /// The last entry, to change or remove.
    ///
    #[doc = cost!(ends "O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// assert_eq!(map.last_entry().unwrap().key(), &2);
    /// ```
    #[inline]
    #[track_caller]
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V, O>>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("last_entry");
        Some(OccupiedEntry { place: self.len().checked_sub(1)?, map: self })
    }

    /// Removes the first entry. To drain from the front, iterate by value instead.
    ///
    #[doc = cost!(ends "O(n)")]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]).pop_first(), Some((1, 'a')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_first(&mut self) -> Option<(K, V)>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("pop_first");
        self.remove_index(0)
    }

    /// Removes the last entry.
    ///
    #[doc = cost!(ends "O(1) amortised")]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]).pop_last(), Some((2, 'b')));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_last(&mut self) -> Option<(K, V)>
    where
        O: Order<K>,
    {
        self.keys.checks().ends("pop_last");
        self.remove_index(self.len().checked_sub(1)?)
    }

    /// Removes the entry that has `index` entries before it, or returns `None` past the end.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]).remove_index(1), Some((2, 'b')));
    /// ```
    pub fn remove_index(&mut self, index: usize) -> Option<(K, V)> {
        (index < self.len()).then(|| self.remove_at(index))
    }

    /// Removes `key`, and returns its value.
    ///
    #[doc = cost!(remove)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// assert_eq!((map.remove(&1), map.remove(&1)), (Some('a'), None));
    /// ```
    #[track_caller]
    pub fn remove<Q: ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.keys.search("remove", key).ok().map(|place| self.remove_at(place).1)
    }

    /// Removes `key`, and returns the stored key and its value.
    ///
    #[doc = cost!(remove)]
    ///
    /// ```
    /// assert_eq!(ordcheck::SortedMap::from([(1, 'a')]).remove_entry(&1), Some((1, 'a')));
    /// ```
    #[track_caller]
    pub fn remove_entry<Q: ?Sized>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        self.keys.search("remove_entry", key).ok().map(|place| self.remove_at(place))
    }

    /// Keeps the entries that `keep` accepts, asking in order. If it panics, those that it has not
    /// rejected stay.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// map.retain(|_, value| *value != 'a');
    /// assert!(map.keys().eq(&[2]));
    /// ```
    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        let all = 0..self.len();
        extract::entries(self.keys.items_mut(), &mut self.values, all, |key, value| {
            !keep(key, value)
        })
        .for_each(drop);
    }

    /// Removes and yields the entries within `range` that `wanted` accepts. Those that the iterator has
    /// not reached when it is dropped stay. Bounds that cross hold no entries.
    ///
    #[doc = cost!(search "O(n) in all")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'a'), (3, 'b')]);
    /// assert!(map.extract_if(2.., |_, value| *value == 'a').eq([(2, 'a')]));
    /// assert!(map.keys().eq(&[1, 3]));
    /// ```
    #[track_caller]
    pub fn extract_if<F, R>(&mut self, range: R, wanted: F) -> impl Iterator<Item = (K, V)>
    where
        O: Order<K>,
        R: RangeBounds<K>,
        F: FnMut(&K, &mut V) -> bool,
    {
        let places = self.keys.between("extract_if", range.start_bound(), range.end_bound());
        extract::entries(self.keys.items_mut(), &mut self.values, places, wanted)
    }

    /// Moves every entry out of `other`, as if each were inserted in turn. If a comparison panics, both
    /// maps keep what they had.
    ///
    #[doc = cost!(search "O(n + m)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// map.append(&mut ordcheck::SortedMap::from([(2, 'c'), (3, 'd')]));
    /// assert!(map.values().eq(&['a', 'c', 'd']));
    /// ```
    #[track_caller]
    pub fn append(&mut self, other: &mut Self)
    where
        O: Order<K>,
    {
        self.keys.checks().with("append", other.keys.checks());
        let plan = self.keys.plan("append", other.keys());
        self.apply(&plan, mem::take(other));
    }

    /// Moves the entries whose keys do not sort before `key` into a new map.
    ///
    #[doc = cost!(remove)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
    /// assert!(map.split_off(&2).keys().eq(&[2]));
    /// assert!(map.keys().eq(&[1]));
    /// ```
    #[track_caller]
    pub fn split_off<Q: ?Sized>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q>,
        O: Order<K> + Order<Q>,
    {
        let place = self.keys.rank("split_off", key);
        let keys = Keys::from_bulk(self.keys.shrink(|keys| keys.split_off(place)));
        let values = self.values.split_off(place);
        self.values.trim();
        Self { keys, values }
    }

    /// Removes every entry, and frees the buffers.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// map.clear();
    /// assert!(map.is_empty());
    /// ```
    pub fn clear(&mut self) {
        // Clearing one buffer at a time would leave them unequal if a destructor panicked.
        drop(mem::take(self));
    }

    /// Makes room for `additional` more entries.
    ///
    #[doc = cost!(allocates "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// map.reserve(9);
    /// assert!(map.capacity() >= 10);
    /// ```
    pub fn reserve(&mut self, additional: usize) {
        storage::make_room(self.keys.items_mut(), additional);
        storage::make_room(&mut self.values, additional);
    }

    /// Frees spare capacity and the index.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::<u8, char>::with_capacity(80);
    /// map.shrink_to_fit();
    /// assert!(map.capacity() < 80);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        self.keys.items_mut().shrink_to_fit();
        self.values.shrink_to_fit();
    }

    pub(super) fn insert_at(&mut self, place: usize, key: K, value: V) {
        // Growing can panic, so both buffers grow before either changes.
        self.reserve(1);
        self.keys.insert(place, key);
        self.values.insert(place, value);
    }

    pub(super) fn remove_at(&mut self, place: usize) -> (K, V) {
        (self.keys.remove(place), storage::remove(&mut self.values, place))
    }

    /// Carries out a plan that `Keys::plan` made for `incoming`.
    pub(super) fn apply(
        &mut self,
        plan: &[Result<usize, usize>],
        incoming: impl IntoIterator<Item = (K, V)>,
    ) {
        let (mut places, mut keys, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (&found, (key, value)) in plan.iter().zip(incoming) {
            match found {
                Ok(place) => self.values[place] = value,
                Err(place) => {
                    places.push(place);
                    keys.push(key);
                    values.push(value);
                }
            }
        }
        self.reserve(places.len());
        storage::interleave(self.keys.items_mut(), &places, keys);
        storage::interleave(&mut self.values, &places, values);
    }
}
