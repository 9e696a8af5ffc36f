//! A place in a map, found once.

use super::SortedMap;
use crate::flat::costs::cost;
use crate::order::Natural;
use core::{fmt, mem};

/// The result of [`SortedMap::entry`], which has made the search and the checks.
///
/// ```
/// use ordcheck::{SortedMap, sorted_map::Entry};
///
/// let mut map = SortedMap::from([(1, 'a')]);
/// assert!(matches!(map.entry(1), Entry::Occupied(_)));
/// ```
pub enum Entry<'a, K, V, O = Natural> {
    /// The key is absent.
    Vacant(VacantEntry<'a, K, V, O>),
    /// The key is present.
    Occupied(OccupiedEntry<'a, K, V, O>),
}

/// The place where an absent key belongs.
///
/// ```
/// use ordcheck::{SortedMap, sorted_map::Entry};
///
/// let mut map = SortedMap::new();
/// if let Entry::Vacant(entry) = map.entry(1) {
///     entry.insert('a');
/// }
/// assert_eq!(map[&1], 'a');
/// ```
pub struct VacantEntry<'a, K, V, O = Natural> {
    pub(super) map: &'a mut SortedMap<K, V, O>,
    pub(super) place: usize,
    pub(super) key: K,
}

/// The place of a key that is present.
///
/// ```
/// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
/// assert_eq!(map.first_entry().unwrap().remove_entry(), (1, 'a'));
/// ```
pub struct OccupiedEntry<'a, K, V, O = Natural> {
    pub(super) map: &'a mut SortedMap<K, V, O>,
    pub(super) place: usize,
}

impl<'a, K, V, O> Entry<'a, K, V, O> {
    /// The stored key if there is one, and otherwise the key that was asked for.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// assert_eq!(map.entry(2).key(), &2);
    /// ```
    pub fn key(&self) -> &K {
        match self {
            Self::Vacant(entry) => entry.key(),
            Self::Occupied(entry) => entry.key(),
        }
    }

    /// The value, which is `default` if the key was absent.
    ///
    #[doc = cost!(moves "O(n) if it inserts, and otherwise O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::new();
    /// assert_eq!(*map.entry(1).or_insert('a'), 'a');
    /// ```
    pub fn or_insert(self, default: V) -> &'a mut V {
        self.or_insert_with_key(|_| default)
    }

    /// The value, which `default` makes if the key was absent.
    ///
    #[doc = cost!(moves "O(n) if it inserts, and otherwise O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::new();
    /// map.entry(1).or_insert_with(Vec::new).push('a');
    /// assert_eq!(map[&1], ['a']);
    /// ```
    pub fn or_insert_with<F: FnOnce() -> V>(self, default: F) -> &'a mut V {
        self.or_insert_with_key(|_| default())
    }

    /// The value, which `default` makes from the key if that was absent.
    ///
    #[doc = cost!(moves "O(n) if it inserts, and otherwise O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::new();
    /// assert_eq!(*map.entry("eax").or_insert_with_key(|key| key.len()), 3);
    /// ```
    pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, default: F) -> &'a mut V {
        match self {
            Self::Vacant(entry) => {
                let value = default(entry.key());
                entry.insert(value)
            }
            Self::Occupied(entry) => entry.into_mut(),
        }
    }

    /// The value, which is `V::default()` if the key was absent.
    ///
    #[doc = cost!(moves "O(n) if it inserts, and otherwise O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::<u8, u8>::new();
    /// assert_eq!(*map.entry(1).or_default(), 0);
    /// ```
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Calls `change` on the value if the key is present.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// assert_eq!(*map.entry(1).and_modify(|value| *value = 'b').or_insert('c'), 'b');
    /// ```
    pub fn and_modify<F: FnOnce(&mut V)>(mut self, change: F) -> Self {
        if let Self::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }

    /// Sets the value, whether or not the key was present.
    ///
    #[doc = cost!(moves "O(n) if it inserts, and otherwise O(1)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// assert_eq!(map.entry(1).insert_entry('b').get(), &'b');
    /// ```
    pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V, O> {
        match self {
            Self::Vacant(entry) => entry.insert_entry(value),
            Self::Occupied(mut entry) => {
                entry.insert(value);
                entry
            }
        }
    }
}

impl<'a, K, V, O> VacantEntry<'a, K, V, O> {
    /// The key that was asked for.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// # use ordcheck::sorted_map::Entry;
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let Entry::Vacant(entry) = map.entry(2) else { unreachable!() };
    /// assert_eq!(entry.key(), &2);
    /// ```
    pub fn key(&self) -> &K {
        &self.key
    }

    /// Gives the key back, and leaves the map as it was.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// # use ordcheck::sorted_map::Entry;
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let Entry::Vacant(entry) = map.entry(2) else { unreachable!() };
    /// assert_eq!(entry.into_key(), 2);
    /// ```
    pub fn into_key(self) -> K {
        self.key
    }

    /// Adds the key with `value`, and returns the stored value.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// # use ordcheck::sorted_map::Entry;
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let Entry::Vacant(entry) = map.entry(2) else { unreachable!() };
    /// assert_eq!(*entry.insert('b'), 'b');
    /// ```
    pub fn insert(self, value: V) -> &'a mut V {
        self.insert_entry(value).into_mut()
    }

    /// Adds the key with `value`, and returns the filled place.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// # use ordcheck::sorted_map::Entry;
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let Entry::Vacant(entry) = map.entry(2) else { unreachable!() };
    /// assert_eq!(entry.insert_entry('b').key(), &2);
    /// ```
    pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V, O> {
        self.map.insert_at(self.place, self.key, value);
        OccupiedEntry { map: self.map, place: self.place }
    }
}

impl<'a, K, V, O> OccupiedEntry<'a, K, V, O> {
    /// The stored key.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let entry = map.first_entry().unwrap();
    /// assert_eq!(entry.key(), &1);
    /// ```
    pub fn key(&self) -> &K {
        &self.map.keys.items()[self.place]
    }

    /// The value.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let entry = map.first_entry().unwrap();
    /// assert_eq!(entry.get(), &'a');
    /// ```
    pub fn get(&self) -> &V {
        &self.map.values[self.place]
    }

    /// The value, to change.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let mut entry = map.first_entry().unwrap();
    /// *entry.get_mut() = 'b';
    /// assert_eq!(map[&1], 'b');
    /// ```
    pub fn get_mut(&mut self) -> &mut V {
        &mut self.map.values[self.place]
    }

    /// The value, to change for as long as the map is borrowed.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let entry = map.first_entry().unwrap();
    /// *entry.into_mut() = 'b';
    /// assert_eq!(map[&1], 'b');
    /// ```
    pub fn into_mut(self) -> &'a mut V {
        &mut self.map.values[self.place]
    }

    /// Sets the value, and returns the old one.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let mut entry = map.first_entry().unwrap();
    /// assert_eq!(entry.insert('b'), 'a');
    /// ```
    pub fn insert(&mut self, value: V) -> V {
        mem::replace(self.get_mut(), value)
    }

    /// Removes the entry, and returns its value.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let entry = map.first_entry().unwrap();
    /// assert_eq!(entry.remove(), 'a');
    /// ```
    pub fn remove(self) -> V {
        self.remove_entry().1
    }

    /// Removes the entry, and returns its key and value.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
    /// let entry = map.first_entry().unwrap();
    /// assert_eq!(entry.remove_entry(), (1, 'a'));
    /// ```
    pub fn remove_entry(self) -> (K, V) {
        self.map.remove_at(self.place)
    }
}

impl<K: fmt::Debug, V: fmt::Debug, O> fmt::Debug for Entry<'_, K, V, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vacant(entry) => f.debug_tuple("Entry").field(entry).finish(),
            Self::Occupied(entry) => f.debug_tuple("Entry").field(entry).finish(),
        }
    }
}

impl<K: fmt::Debug, V, O> fmt::Debug for VacantEntry<'_, K, V, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VacantEntry").field(self.key()).finish()
    }
}

impl<K: fmt::Debug, V: fmt::Debug, O> fmt::Debug for OccupiedEntry<'_, K, V, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OccupiedEntry").field("key", self.key()).field("value", self.get()).finish()
    }
}
