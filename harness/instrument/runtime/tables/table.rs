//! One view of std's map and set, so that the rest is written once.

use core::hash::{BuildHasher, Hash};
use std::collections::{HashMap, HashSet};

use super::kinds::Kind;
use super::seeded::Seeded;

/// Each method is std's.
pub trait Table: Sized {
    type Key;
    type Hasher;
    /// The facade's type.
    type Name;

    fn new(capacity: usize, hasher: Self::Hasher) -> Self;
    fn seeded(&self) -> &Seeded<Self::Hasher, Self::Key, Self::Name>;
    fn count(&self) -> usize;
    fn room(&self) -> usize;
    fn stored_keys(&self) -> impl Iterator<Item = &Self::Key>;
    fn find(&self, key: &Self::Key) -> Option<&Self::Key>
    where
        Self::Key: Eq + Hash,
        Self::Hasher: BuildHasher;
}

pub(super) const fn kind<T: Table>() -> &'static Kind {
    Seeded::<T::Hasher, T::Key, T::Name>::KIND
}

macro_rules! table {
    ($name:ident<K $(, $value:ident)?>, $keys:ident, |$table:ident, $key:ident| $find:expr) => {
        impl<K, $($value,)? S, N> Table for $name<K, $($value,)? Seeded<S, K, N>> {
            type Key = K;
            type Hasher = S;
            type Name = N;

            #[inline(always)]
            fn new(capacity: usize, hasher: S) -> Self {
                Self::with_capacity_and_hasher(capacity, Seeded::new(hasher))
            }

            #[inline(always)]
            fn seeded(&self) -> &Seeded<S, K, N> {
                self.hasher()
            }

            #[inline(always)]
            fn count(&self) -> usize {
                self.len()
            }

            #[inline(always)]
            fn room(&self) -> usize {
                self.capacity()
            }

            #[inline(always)]
            fn stored_keys(&self) -> impl Iterator<Item = &K> {
                self.$keys()
            }

            #[inline(always)]
            fn find(&self, $key: &K) -> Option<&K>
            where
                K: Eq + Hash,
                S: BuildHasher,
            {
                let $table = self;
                $find
            }
        }
    };
}

table!(HashMap<K, V>, keys, |map, key| Some(map.get_key_value(key)?.0));
table!(HashSet<K>, iter, |set, key| set.get(key));
